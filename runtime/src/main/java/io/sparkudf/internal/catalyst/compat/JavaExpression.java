package io.sparkudf.internal.catalyst.compat;

import static java.util.stream.Collectors.toList;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.trees.TreeNode;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * What Scala's compiler writes for an expression that is a case class, in a form that links against
 * both Scala 2.12 and 2.13. Subclasses are immutable but for what they derive lazily.
 */
public abstract class JavaExpression extends Expression implements Serializable {
  private static final long serialVersionUID = 1L;

  @SuppressWarnings("serial")
  protected final List<Expression> arguments;

  private transient scala.collection.immutable.@Nullable Seq<Expression> children;
  private transient int hash;

  protected JavaExpression(List<Expression> arguments) {
    this.arguments = new ArrayList<>(arguments);
  }

  /** The values of the first expressions of a list. */
  public static InternalRow evaluate(List<Expression> inputs, int count, InternalRow row) {
    Object[] values = new Object[count];
    for (int i = 0; i < count; i++) {
      values[i] = inputs.get(i).eval(row);
    }
    return new GenericInternalRow(values);
  }

  protected abstract Expression with(List<Expression> newArguments);

  /** What tells two nodes of this class apart, besides their children. */
  protected abstract List<?> fields();

  /** The arguments as they are printed, given a way to print each child. */
  protected List<String> shownArguments(Function<Expression, String> show) {
    return arguments.stream().map(show).collect(toList());
  }

  // With this return type javac emits both Scala versions' signatures.
  @Override
  public final scala.collection.immutable.Seq<Expression> children() {
    if (children == null) {
      children = Seqs.toScala(arguments);
    }
    return children;
  }

  @Override
  public final Expression withNewChildrenInternal(
      scala.collection.IndexedSeq<Expression> newChildren) {
    return with(Seqs.toJava(newChildren));
  }

  /** Scala 2.13 calls this in place of the method above. */
  public final TreeNode<Expression> withNewChildrenInternal(
      scala.collection.immutable.IndexedSeq<Expression> newChildren) {
    return with(Seqs.toJava(newChildren));
  }

  @Override
  public final Expression makeCopy(Object[] productElements) {
    return with(Seqs.toJava(productElements[0]));
  }

  @Override
  public final Expression clone() {
    Expression copy = with(arguments.stream().map(Expression::clone).collect(toList()));
    copy.copyTagsFrom(this);
    return copy;
  }

  @Override
  public final int productArity() {
    return 1;
  }

  @Override
  public final Object productElement(int index) {
    return children();
  }

  @Override
  public final scala.collection.Iterator<Object> productIterator() {
    return Seqs.iterator(Collections.singletonList(children()));
  }

  @Override
  public final scala.collection.immutable.List<Tuple2<String, org.json4s.JsonAST.JValue>>
      jsonFields() {
    return Seqs.toScala(Collections.emptyList());
  }

  @Override
  public final String sql() {
    return prettyName() + "(" + String.join(", ", shownArguments(Expression::sql)) + ")";
  }

  @Override
  public final scala.collection.Iterator<Object> flatArguments() {
    return Seqs.iterator(shownArguments(Expression::toString));
  }

  @Override
  public final boolean canEqual(Object other) {
    return other.getClass() == getClass();
  }

  @Override
  public final boolean equals(@Nullable Object other) {
    return other == this
        || (other instanceof JavaExpression
            && canEqual(other)
            && fields().equals(((JavaExpression) other).fields())
            && arguments.equals(((JavaExpression) other).arguments));
  }

  @Override
  public final int hashCode() {
    if (hash == 0) {
      hash = 31 * fields().hashCode() + arguments.hashCode();
    }
    return hash;
  }
}
