package io.sparkudf.internal.types;

import java.math.BigDecimal;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DecimalType;
import org.jspecify.annotations.Nullable;

/** Java's numeric primitives. An integer is checked, and only floating point is ever rounded. */
@SuppressWarnings("EnumOrdinal") // The kinds are declared from narrow to wide.
public final class Numbers {
  private static final int FROM_DECIMAL = 10;

  private Numbers() {}

  static Scalar primitive(SqlKind kind) {
    return new Scalar(
        kind.sqlType(),
        given -> distance(kind, given),
        (value, slot) -> convert(value, kind, slot),
        (value, slot) -> value,
        kind.isInteger());
  }

  /** A {@code Number} parameter. Any overload for one class of number is nearer. */
  static Scalar any() {
    return new Scalar(
        SqlKind.DECIMAL.sqlType(),
        given ->
            distance(SqlKind.DOUBLE, given) == Distance.NONE ? Distance.NONE : Distance.ANY_NUMBER,
        (value, slot) -> value instanceof Number ? value : null,
        (value, slot) -> value,
        false);
  }

  private static int distance(SqlKind to, DataType given) {
    SqlKind from = SqlKind.of(given);
    int widestFirst = SqlKind.DOUBLE.ordinal() - to.ordinal();
    if (to.isFloating() ? from.isFloating() : from.isInteger()) {
      int steps = to.ordinal() - from.ordinal();
      return steps >= 0 ? steps : to.isInteger() ? Distance.CHECKED + widestFirst : Distance.NONE;
    }
    if (to.isFloating()) {
      return from.isInteger() || from == SqlKind.DECIMAL
          ? Distance.ROUNDED + widestFirst
          : Distance.NONE;
    }
    if (from != SqlKind.DECIMAL || ((DecimalType) given).scale() != 0) {
      return Distance.NONE;
    }
    return ((DecimalType) given).precision() < digits(to)
        ? FROM_DECIMAL + to.ordinal()
        : Distance.CHECKED + widestFirst;
  }

  /** The number of decimal digits of the largest value of an integer kind. */
  static int digits(SqlKind kind) {
    return Long.toString(max(kind)).length();
  }

  private static long max(SqlKind kind) {
    return kind == SqlKind.INT
        ? Integer.MAX_VALUE
        : kind == SqlKind.LONG
            ? Long.MAX_VALUE
            : kind == SqlKind.SHORT ? Short.MAX_VALUE : Byte.MAX_VALUE;
  }

  private static @Nullable Object convert(Object value, SqlKind to, Slot slot) {
    SqlKind from = SqlKind.ofClass(value.getClass());
    if (from == to) {
      return value;
    }
    if (to.isFloating()) {
      if (!from.isInteger() && from != SqlKind.DECIMAL && from != SqlKind.FLOAT) {
        return null;
      }
      return to == SqlKind.DOUBLE
          ? (Object) ((Number) value).doubleValue()
          : (Object) ((Number) value).floatValue();
    }
    if (!from.isInteger() && (from != SqlKind.DECIMAL || ((BigDecimal) value).scale() > 0)) {
      return null;
    }
    long integer = ((Number) value).longValue();
    if (integer > max(to)
        || integer < ~max(to)
        || (from == SqlKind.DECIMAL
            && ((BigDecimal) value).toBigInteger().bitLength() >= Long.SIZE)) {
      throw outOfRange(value, slot);
    }
    switch (to) {
      case LONG:
        return integer;
      case INT:
        return (int) integer;
      case SHORT:
        return (short) integer;
      default:
        return (byte) integer;
    }
  }

  /** The failure of an integer argument that its parameter cannot hold. */
  public static ConversionException outOfRange(Object value, Slot slot) {
    return slot.badArgument("is out of its range", value);
  }
}
