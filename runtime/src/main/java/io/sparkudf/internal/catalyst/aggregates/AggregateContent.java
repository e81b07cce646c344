package io.sparkudf.internal.catalyst.aggregates;

import io.sparkudf.internal.bind.Binding;
import io.sparkudf.internal.catalyst.compat.Nodes;
import io.sparkudf.internal.catalyst.compat.Seqs;
import io.sparkudf.internal.catalyst.expressions.BoundMethodCall;
import java.io.Serializable;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/**
 * The content of an aggregate function's node: a scalar call, which binds and shows the arguments
 * and is never evaluated, and a {@link RealRow}. Spark's kinds of aggregate are classes, so the
 * nodes can share no superclass of ours and forward to this. Immutable.
 */
final class AggregateContent implements Serializable {
  private static final long serialVersionUID = 1L;

  @SuppressWarnings("serial")
  final Expression call;

  /** The call's arguments, and then what Spark has made of the real row. */
  @SuppressWarnings("serial")
  final List<Expression> children;

  /** Whether the function gives a group's stored state in place of its result. */
  final boolean givesState;

  AggregateContent(Expression call) {
    this(call, new RealRow(), false);
  }

  private AggregateContent(Expression call, Expression realRow, boolean givesState) {
    this.call = call;
    this.givesState = givesState;
    this.children = Nodes.children(call);
    children.add(realRow);
  }

  Expression realRow() {
    return children.get(children.size() - 1);
  }

  /** Returns a copy with other children, which come as a Scala sequence. */
  AggregateContent with(Object newChildren) {
    List<Expression> arguments = Seqs.toJava(newChildren);
    Expression realRow = arguments.remove(arguments.size() - 1);
    return new AggregateContent(
        call.makeCopy(new Object[] {Seqs.toScala(arguments)}), realRow, givesState);
  }

  AggregateContent withCall(Expression newCall) {
    return new AggregateContent(newCall, realRow(), givesState);
  }

  /**
   * Returns a copy that holds the bound call. A NULL argument that skips the row does the work of a
   * {@link RealRow}, which would make a DISTINCT call a group of its own beside {@code
   * count(DISTINCT x)}.
   */
  AggregateContent bound(BoundMethodCall bound) {
    boolean skipsNulls =
        !bound.binding().isPacked()
            && bound.binding().arguments().children().stream()
                .noneMatch(slot -> slot.isSpread() || slot.type().acceptsNull())
            && !bound.inputs().stream().allMatch(Expression::foldable);
    return new AggregateContent(
        bound,
        skipsNulls && realRow() instanceof RealRow ? Literal.TrueLiteral() : realRow(),
        givesState);
  }

  boolean getsOnlyItsOwnRows() {
    return realRow() instanceof RealRow || realRow().equals(Literal.TrueLiteral());
  }

  AggregateContent givingState() {
    return new AggregateContent(call, realRow(), true);
  }

  AggregateContent deepCopy() {
    return new AggregateContent(call.clone(), realRow().clone(), givesState);
  }

  /** The call must have been bound. */
  Binding binding() {
    return ((BoundMethodCall) call).binding();
  }

  DataType dataType() {
    return givesState ? DataTypes.BinaryType : call.dataType();
  }

  boolean isNullable() {
    return binding().result().type().acceptsNull();
  }

  String name() {
    return call.prettyName();
  }

  String sql(boolean distinct) {
    return shown(call.sql(), distinct ? "DISTINCT " : "");
  }

  String text(boolean distinct) {
    return shown(call.toString(), distinct ? "distinct " : "");
  }

  private String shown(String text, String modifier) {
    return new StringBuilder(text).insert(name().length() + 1, modifier).toString();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof AggregateContent
        && call.equals(((AggregateContent) other).call)
        && givesState == ((AggregateContent) other).givesState
        && realRow().equals(((AggregateContent) other).realRow());
  }

  @Override
  public int hashCode() {
    return call.hashCode();
  }
}
