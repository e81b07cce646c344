package io.sparkudf.internal.catalyst.expressions;

import static java.util.Objects.requireNonNull;

import io.sparkudf.internal.bind.Argument;
import io.sparkudf.internal.catalyst.compat.Nodes;
import java.util.Objects;
import org.apache.spark.sql.catalyst.expressions.CreateArray;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/** An expression, as the choice of an overload sees it. It is evaluated at most once. */
final class ExpressionArgument implements Argument {
  private final ArgumentLabel label;
  private final Expression expression;
  private boolean evaluated;
  private @Nullable Literal value;

  ExpressionArgument(ArgumentLabel label, Expression expression) {
    this.label = label;
    this.expression = expression;
  }

  /** Its value, if that has been asked for and it has one. */
  @Nullable Literal knownValue() {
    return value;
  }

  @Override
  public @Nullable String name() {
    return label.name();
  }

  boolean isHidden() {
    return label.isHidden();
  }

  @Override
  public DataType type() {
    return expression.dataType();
  }

  @Override
  public boolean isConstant() {
    if (!evaluated) {
      value = ConstantExpressions.valueOf(expression);
      evaluated = true;
    }
    return value != null;
  }

  @Override
  public @Nullable String text() {
    return Objects.toString(requireNonNull(value).value(), null);
  }

  @Override
  public int knownLength() {
    return expression instanceof CreateArray ? Nodes.children(expression).size() : -1;
  }

  @Override
  public String sql() {
    return expression.sql();
  }
}
