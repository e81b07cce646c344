package io.sparkudf.internal.catalyst.values;

import io.sparkudf.internal.types.Slot;
import io.sparkudf.internal.types.SqlKind;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.jspecify.annotations.Nullable;

/**
 * A value in a long, as it passes between Spark's generated code and a cursor. An integer, a day or
 * a microsecond is its value, a boolean 0 or 1, floating point a double's raw bits, and a decimal
 * its unscaled value.
 */
public final class Bits {
  private Bits() {}

  /**
   * The kind in whose form an argument is stored, if a cast of Java's and at most a check of its
   * range convert it; otherwise null.
   */
  public static @Nullable SqlKind kindOf(Slot argument) {
    Class<?> javaClass = argument.type().javaClass();
    boolean isZoned = javaClass == ZonedDateTime.class || javaClass == OffsetDateTime.class;
    SqlKind wanted = isZoned ? SqlKind.TIMESTAMP : SqlKind.ofClass(javaClass);
    SqlKind given = argument.kind();
    if (wanted == given) {
      return given.isPrimitive() || given == SqlKind.DATE || given == SqlKind.TIMESTAMP
          ? given
          : null;
    }
    if (!given.isPrimitive()) {
      return null;
    }
    return wanted.isInteger() ? given : wanted == SqlKind.DOUBLE ? wanted : null;
  }

  /** Returns the bits of a boxed primitive, in the form of a kind. */
  public static long of(Object box, SqlKind kind) {
    if (kind.isFloating()) {
      return Double.doubleToRawLongBits(((Number) box).doubleValue());
    }
    return kind == SqlKind.BOOLEAN ? ((Boolean) box ? 1 : 0) : ((Number) box).longValue();
  }

  /** The value as Catalyst holds it in an object. */
  public static Object box(long bits, SqlKind kind, DataType type) {
    switch (kind) {
      case BOOLEAN:
        return bits != 0;
      case BYTE:
        return (byte) bits;
      case SHORT:
        return (short) bits;
      case INT:
      case DATE:
      case PERIOD:
        return (int) bits;
      case FLOAT:
        return (float) Double.longBitsToDouble(bits);
      case DOUBLE:
        return Double.longBitsToDouble(bits);
      case DECIMAL:
        return Decimal.createUnsafe(
            bits, ((DecimalType) type).precision(), ((DecimalType) type).scale());
      default:
        return bits;
    }
  }
}
