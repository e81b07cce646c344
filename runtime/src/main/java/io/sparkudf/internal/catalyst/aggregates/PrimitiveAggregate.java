package io.sparkudf.internal.catalyst.aggregates;

import io.sparkudf.internal.catalyst.compat.Reflection;
import io.sparkudf.internal.catalyst.compat.Seqs;
import io.sparkudf.internal.spi.PrimitiveAggregateBody;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.AttributeReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.DeclarativeAggregate;
import org.apache.spark.sql.catalyst.trees.TreeNode;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Metadata;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.Tuple2;

/**
 * An aggregate whose state lies in Spark's own buffer, so that it takes part in whole-stage code
 * generation. The buffer has a BIGINT for each field, and then the stamp of the class.
 */
final class PrimitiveAggregate extends DeclarativeAggregate implements AggregateNode {
  private static final long serialVersionUID = 1L;
  private static final Constructor<?> ATTRIBUTE =
      Reflection.constructor(AttributeReference.class, 6);
  private static final Method INPUT_BUFFER =
      Reflection.method(DeclarativeAggregate.class, "inputAggBufferAttributes", 0);

  private final AggregateContent content;

  @SuppressWarnings("serial")
  private final List<AttributeReference> buffer = new ArrayList<>();

  PrimitiveAggregate(AggregateContent content) {
    this.content = content;
    // Spark shows these names when a checkpoint has other columns.
    String owner = body().signature().owner().getSimpleName();
    for (String field : body().fields().split(",", -1)) {
      buffer.add(column(owner + "_" + field.substring(0, field.indexOf(':'))));
    }
    buffer.add(column(owner));
  }

  private static AttributeReference column(String name) {
    return Reflection.invoke(
        ATTRIBUTE,
        null,
        name,
        DataTypes.LongType,
        false,
        Metadata.empty(),
        NamedExpression.newExprId(),
        Seqs.empty());
  }

  private PrimitiveAggregate with(AggregateContent newContent) {
    return new PrimitiveAggregate(newContent);
  }

  private PrimitiveAggregateBody body() {
    return (PrimitiveAggregateBody) content.binding().callee().body();
  }

  private List<AttributeReference> fields() {
    return buffer.subList(0, buffer.size() - 1);
  }

  @Override
  public scala.collection.immutable.Seq<AttributeReference> aggBufferAttributes() {
    return Seqs.toScala(buffer);
  }

  @Override
  public scala.collection.immutable.Seq<Expression> initialValues() {
    return columns(BufferOperation.Kind.CREATE, Collections.emptyList(), Collections.emptyList());
  }

  @Override
  public scala.collection.immutable.Seq<Expression> updateExpressions() {
    return columns(BufferOperation.Kind.ADD, fields(), content.children);
  }

  @Override
  public scala.collection.immutable.Seq<Expression> mergeExpressions() {
    List<Expression> both = new ArrayList<>(fields());
    both.addAll(Reflection.list(INPUT_BUFFER, this));
    return columns(BufferOperation.Kind.MERGE, both, Collections.emptyList());
  }

  private scala.collection.immutable.Seq<Expression> columns(
      BufferOperation.Kind kind, List<? extends Expression> loaded, List<Expression> row) {
    BufferOperation operation = new BufferOperation(kind, content, fields().size(), loaded.size());
    List<Expression> inputs = new ArrayList<>(loaded);
    inputs.addAll(row);
    List<Expression> columns = new ArrayList<>();
    for (int i = 0; i < fields().size(); i++) {
      columns.add(new BufferColumn(operation, i, i == 0 ? inputs : Collections.emptyList()));
    }
    // Each task stamps its own groups, since its final fields may not be those of another.
    columns.add(
        kind == BufferOperation.Kind.CREATE
            ? new BufferColumn(operation, fields().size(), Collections.emptyList())
            : buffer.get(fields().size()));
    return Seqs.toScala(columns);
  }

  @Override
  public Expression evaluateExpression() {
    int count = fields().size();
    return new BufferResult(
        new BufferOperation(BufferOperation.Kind.RESULT, content, count, count),
        new ArrayList<>(fields()));
  }

  @Override
  public Option<Literal> defaultResult() {
    return EmptyResults.of(content);
  }

  @Override
  public boolean nullable() {
    return content.isNullable();
  }

  /** Spark names a generated method after this. */
  @Override
  public String prettyName() {
    return "udaf";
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

  @Override
  public boolean equals(@Nullable Object other) {
    return isSameCall(other);
  }

  @Override
  public int hashCode() {
    return content.hashCode();
  }
}
