package io.sparkudf.internal.catalyst.expressions;

import java.io.Serializable;
import java.util.Collections;
import java.util.Objects;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedArgumentExpression;
import org.jspecify.annotations.Nullable;

/** What a call says of an argument besides its value: its name, and whether it may be shown. */
final class ArgumentLabel implements Serializable {
  private static final long serialVersionUID = 1L;

  /** The alias that the Python module gives to a constant, which it must send as a literal. */
  private static final String HIDDEN = "_sparkudf_constant";

  private final @Nullable String name;
  private final boolean hidden;

  private ArgumentLabel(@Nullable String name, boolean hidden) {
    this.name = name;
    this.hidden = hidden;
  }

  static ArgumentLabel[] positional(int count) {
    return Collections.nCopies(count, new ArgumentLabel(null, false)).toArray(new ArgumentLabel[0]);
  }

  static ArgumentLabel of(Expression written) {
    return new ArgumentLabel(
        written instanceof NamedArgumentExpression
            ? ((NamedArgumentExpression) written).key()
            : null,
        hides(withoutName(written)));
  }

  static Expression removeFrom(Expression written) {
    Expression value = withoutName(written);
    return hides(value) ? ((Alias) value).child() : value;
  }

  private static Expression withoutName(Expression written) {
    return written instanceof NamedArgumentExpression
        ? ((NamedArgumentExpression) written).value()
        : written;
  }

  private static boolean hides(Expression value) {
    return value instanceof Alias && ((Alias) value).name().equals(HIDDEN);
  }

  /** The parameter that the argument names, or null if it is positional. */
  @Nullable String name() {
    return name;
  }

  boolean isHidden() {
    return hidden;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ArgumentLabel
        && Objects.equals(name, ((ArgumentLabel) other).name)
        && hidden == ((ArgumentLabel) other).hidden;
  }

  @Override
  public int hashCode() {
    return Objects.hash(name, hidden);
  }
}
