package io.sparkudf.internal.conversion;

import java.util.function.BiFunction;
import java.util.function.Function;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/** A type that is its own plain value, and takes no SQL type but its own. */
final class SameValueConversion<T> extends ScalarConversion {
  private final Class<T> type;
  private final BiFunction<Conversion, T, T> fit;

  /** {@code fit} gives the value that SQL will hold for a result. */
  SameValueConversion(Class<T> type, DataType sqlType, BiFunction<Conversion, T, T> fit) {
    super(sqlType);
    this.type = type;
    this.fit = fit;
  }

  @Override
  int distanceOfTyped(DataType given, Settings settings) {
    // By class, since intervals of any fields are held alike.
    if (given.getClass() != sqlType().getClass()) {
      throw wrongType(given);
    }
    return Distance.EXACT;
  }

  @Override
  public Function<Object, @Nullable Object> fromPlain(Settings settings) {
    return plain -> type.isInstance(plain) ? plain : null;
  }

  @Override
  public boolean isPlainValueOf(DataType given) {
    return given.getClass() == sqlType().getClass();
  }

  @Override
  public Object toPlain(Object value) {
    return fit.apply(this, type.cast(value));
  }
}
