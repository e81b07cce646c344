package io.sparkudf.internal.conversion;

import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/** A type that converts by way of another. */
final class AdaptedConversion extends ScalarConversion {
  private final ScalarConversion base;
  private final UnaryOperator<Object> fromBase;
  private final UnaryOperator<Object> toBase;

  AdaptedConversion(
      ScalarConversion base, UnaryOperator<Object> fromBase, UnaryOperator<Object> toBase) {
    super(base.sqlType());
    this.base = base;
    this.fromBase = fromBase;
    this.toBase = toBase;
  }

  @Override
  int distanceOfTyped(DataType given, Settings settings) {
    return base.distanceOfTyped(given, settings);
  }

  @Override
  public Function<Object, @Nullable Object> fromPlain(Settings settings) {
    return base.fromPlain(settings).andThen(value -> value == null ? null : fromBase.apply(value));
  }

  @Override
  public Object toPlain(Object value) {
    return base.toPlain(toBase.apply(value));
  }
}
