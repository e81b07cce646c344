package io.sparkudf.internal.types;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.jspecify.annotations.Nullable;

/** Decimals. An argument keeps every digit; only a result takes a precision and a scale. */
public final class Decimals {
  static final int MAX_PRECISION = 38;

  /** Further than any integer is from {@code long}. */
  private static final int FROM_INTEGER = 6;

  private Decimals() {}

  static Scalar bigDecimal(DataType sqlType) {
    return new Scalar(
        sqlType,
        Decimals::distance,
        (value, slot) -> widen(value),
        (value, slot) -> fit((BigDecimal) value, slot),
        false);
  }

  static Scalar bigInteger() {
    return new Scalar(
        DataTypes.createDecimalType(MAX_PRECISION, 0),
        // It is one step nearer than BigDecimal is to the same whole number.
        given -> distance(given) > Distance.EXACT ? distance(given) - 1 : Distance.NONE,
        (value, slot) -> {
          BigDecimal decimal = widen(value);
          return decimal == null || decimal.scale() > 0 ? null : decimal.toBigInteger();
        },
        (value, slot) -> fit(new BigDecimal((BigInteger) value), slot),
        true);
  }

  private static int distance(DataType given) {
    if (given instanceof DecimalType) {
      return ((DecimalType) given).scale() == 0 ? Distance.LOSSLESS : Distance.EXACT;
    }
    return SqlKind.of(given).isInteger() ? FROM_INTEGER : Distance.NONE;
  }

  private static @Nullable BigDecimal widen(Object value) {
    if (value instanceof BigDecimal) {
      return (BigDecimal) value;
    }
    return SqlKind.ofClass(value.getClass()).isInteger()
        ? BigDecimal.valueOf(((Number) value).longValue())
        : null;
  }

  /** The narrowest SQL type of a decimal. */
  static DataType typeOf(BigDecimal value) {
    int scale = Math.min(Math.max(value.scale(), 0), MAX_PRECISION);
    return DataTypes.createDecimalType(
        Math.min(Math.max(value.precision(), scale), MAX_PRECISION), scale);
  }

  /**
   * The decimal must have at most 18 digits. Unlike {@code unscaledValue}, it makes no BigInteger.
   */
  public static long unscaled(BigDecimal value) {
    return value.scaleByPowerOfTen(value.scale()).longValue();
  }

  /** A result, rounded half up to the scale of its slot. */
  public static BigDecimal fit(BigDecimal value, Slot slot) {
    int precision = ((DecimalType) slot.sqlType()).precision();
    int scale = ((DecimalType) slot.sqlType()).scale();
    // Rounding 1E+999999999 or 1E-999999999 would take all memory, so look at the magnitude first.
    long digitsBeforePoint = (long) value.precision() - value.scale();
    if (value.signum() == 0 || digitsBeforePoint < -scale) {
      return BigDecimal.valueOf(0, scale);
    }
    if (digitsBeforePoint <= precision - scale) {
      BigDecimal rounded = value.setScale(scale, RoundingMode.HALF_UP);
      if (rounded.precision() <= precision) {
        return rounded;
      }
    }
    throw slot.badResult("has too many digits before the point", value);
  }
}
