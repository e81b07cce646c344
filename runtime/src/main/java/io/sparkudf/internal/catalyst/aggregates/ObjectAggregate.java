package io.sparkudf.internal.catalyst.aggregates;

import io.sparkudf.internal.catalyst.compat.JavaExpression;
import io.sparkudf.internal.catalyst.compat.Nodes;
import io.sparkudf.internal.catalyst.compat.Seqs;
import io.sparkudf.internal.catalyst.expressions.ArgumentCode;
import io.sparkudf.internal.catalyst.expressions.BoundMethodCall;
import io.sparkudf.internal.exec.TaskLocal;
import io.sparkudf.internal.types.Slot;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.aggregate.ImperativeAggregate;
import org.apache.spark.sql.catalyst.expressions.aggregate.TypedImperativeAggregate;
import org.apache.spark.sql.catalyst.trees.TreeNode;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.Tuple2;

/** An aggregate whose buffer is the user's instance, until Spark shuffles, spills or stores it. */
class ObjectAggregate extends TypedImperativeAggregate<Object>
    implements AggregateNode, Serializable {
  private static final long serialVersionUID = 1L;

  final AggregateContent content;
  private final int bufferOffset;
  private final int inputOffset;
  private final TaskLocal<AggregateInvoker> invoker = new TaskLocal<>();

  /**
   * If the arguments are plain columns, this finds them in Spark's own row, which needs no copy.
   */
  private final @Nullable Slot inPlace;

  ObjectAggregate(AggregateContent content, int bufferOffset, int inputOffset) {
    this.content = content;
    this.bufferOffset = bufferOffset;
    this.inputOffset = inputOffset;
    this.inPlace = inPlace(content);
  }

  private static @Nullable Slot inPlace(AggregateContent call) {
    List<Expression> inputs = Nodes.children(call.call);
    if (!(call.call instanceof BoundMethodCall)
        || !call.getsOnlyItsOwnRows()
        || !ArgumentCode.canPassOneByOne(call.binding())
        || !inputs.stream().allMatch(BoundReference.class::isInstance)) {
      return null;
    }
    Slot arguments = call.binding().arguments();
    List<Slot> moved = new ArrayList<>();
    for (Slot slot : arguments.children()) {
      int ordinal = ((BoundReference) inputs.get(slot.ordinal())).ordinal();
      moved.add(slot.moved(ordinal, slot.sqlType(), slot.children()));
    }
    return arguments.moved(arguments.ordinal(), arguments.sqlType(), moved);
  }

  ObjectAggregate with(AggregateContent newContent) {
    return new ObjectAggregate(newContent, bufferOffset, inputOffset);
  }

  private AggregateInvoker invoker() {
    AggregateInvoker known = invoker.get();
    return known != null ? known : invoker.set(new AggregateInvoker(content));
  }

  @Override
  public Object createAggregationBuffer() {
    return invoker().groups.create();
  }

  @Override
  public Object update(Object group, InternalRow input) {
    if (inPlace != null) {
      invoker().add(group, inPlace, input);
    } else if (content.realRow().eval(input) != null) {
      invoker()
          .add(
              group, JavaExpression.evaluate(content.children, content.children.size() - 1, input));
    }
    return group;
  }

  @Override
  public Object merge(Object group, Object other) {
    invoker().groups.merge(group, other);
    return group;
  }

  @Override
  public @Nullable Object eval(Object group) {
    return content.givesState ? serialize(group) : invoker().result(group);
  }

  @Override
  public byte[] serialize(Object group) {
    return invoker().groups.toBytes(group);
  }

  @Override
  public Object deserialize(byte[] bytes) {
    return invoker().groups.fromBytes(bytes);
  }

  @Override
  public Option<Literal> defaultResult() {
    // Without a state, a GroupResult gives the result of no rows.
    return content.givesState ? Option.empty() : EmptyResults.of(content);
  }

  @Override
  public boolean nullable() {
    return content.isNullable();
  }

  @Override
  public String prettyName() {
    return name();
  }

  @Override
  public int mutableAggBufferOffset() {
    return bufferOffset;
  }

  @Override
  public ImperativeAggregate withNewMutableAggBufferOffset(int offset) {
    return new ObjectAggregate(content, offset, inputOffset);
  }

  @Override
  public int inputAggBufferOffset() {
    return inputOffset;
  }

  @Override
  public ImperativeAggregate withNewInputAggBufferOffset(int offset) {
    return new ObjectAggregate(content, bufferOffset, offset);
  }

  // The rest is what Scala's compiler writes for a case class. See JavaExpression.

  @Override
  public AggregateContent content() {
    return content;
  }

  @Override
  public DataType dataType() {
    return content.dataType();
  }

  @Override
  public scala.collection.immutable.Seq<Expression> children() {
    return Seqs.toScala(content.children);
  }

  @Override
  public Expression withNewChildrenInternal(scala.collection.IndexedSeq<Expression> children) {
    return with(content.with(children));
  }

  public TreeNode<Expression> withNewChildrenInternal(
      scala.collection.immutable.IndexedSeq<Expression> children) {
    return with(content.with(children));
  }

  @Override
  public Expression makeCopy(Object[] productElements) {
    return with(content.with(productElements[0]));
  }

  @Override
  public Expression clone() {
    return with(content.deepCopy());
  }

  @Override
  public scala.collection.immutable.List<Tuple2<String, org.json4s.JsonAST.JValue>> jsonFields() {
    return Seqs.toScala(Collections.emptyList());
  }

  @Override
  public String sql() {
    return content.sql(false);
  }

  @Override
  public String sql(boolean distinct) {
    return content.sql(distinct);
  }

  @Override
  public String toAggString(boolean distinct) {
    return content.text(distinct);
  }

  @Override
  public String toString() {
    return content.text(false);
  }

  /** A window's results for two filters differ only in where their buffers lie. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ObjectAggregate
        && isSameCall(other)
        && bufferOffset == ((ObjectAggregate) other).bufferOffset
        && inputOffset == ((ObjectAggregate) other).inputOffset;
  }

  @Override
  public int hashCode() {
    return content.hashCode();
  }
}
