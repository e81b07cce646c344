package io.sparkudf.internal.conversion;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.function.Function;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;
import org.jspecify.annotations.Nullable;

/** {@code BigDecimal}. Arguments keep every digit; only results take the precision and scale. */
public class DecimalConversion extends ScalarConversion {
  static final int MAX_PRECISION = 38;

  /** Further than any integer is from {@code long}. */
  private static final int FROM_INTEGER = 6;

  private final int precision;
  private final int scale;

  DecimalConversion(int precision, int scale) {
    super(DataTypes.createDecimalType(precision, scale));
    this.precision = precision;
    this.scale = scale;
  }

  /** The narrowest SQL type of a decimal. */
  public static DataType typeOf(BigDecimal value) {
    int scale = Math.min(Math.max(value.scale(), 0), MAX_PRECISION);
    return DataTypes.createDecimalType(
        Math.min(Math.max(value.precision(), scale), MAX_PRECISION), scale);
  }

  @Override
  int distanceOfTyped(DataType given, Settings settings) {
    if (given instanceof DecimalType) {
      return ((DecimalType) given).scale() == 0 ? Distance.LOSSLESS : Distance.EXACT;
    }
    Primitive from = Primitive.ofType(given);
    if (from == null || !from.isInteger()) {
      throw wrongType(given);
    }
    return FROM_INTEGER;
  }

  @Override
  public Function<Object, @Nullable Object> fromPlain(Settings settings) {
    return DecimalConversion::decimal;
  }

  @Override
  public boolean isPlainValueOf(DataType given) {
    return given instanceof DecimalType;
  }

  private static @Nullable BigDecimal decimal(Object plain) {
    if (plain instanceof BigDecimal) {
      return (BigDecimal) plain;
    }
    Primitive from = Primitive.ofBox(plain);
    return from != null && from.isInteger() ? BigDecimal.valueOf(from.bits(plain)) : null;
  }

  @Override
  public Object toPlain(Object value) {
    BigDecimal decimal = (BigDecimal) value;
    // Rounding 1E+999999999 or 1E-999999999 would take all memory, so look at the magnitude first.
    long digitsBeforePoint = (long) decimal.precision() - decimal.scale();
    if (decimal.signum() == 0 || digitsBeforePoint < -scale) {
      return BigDecimal.valueOf(0, scale);
    }
    if (digitsBeforePoint <= precision - scale) {
      BigDecimal rounded = decimal.setScale(scale, RoundingMode.HALF_UP);
      if (rounded.precision() <= precision) {
        return rounded;
      }
    }
    throw ConversionException.badResult(this, "has too many digits before the point", value);
  }

  /** {@code BigInteger}: a decimal without a fraction. */
  static final class Whole extends DecimalConversion {
    Whole() {
      super(MAX_PRECISION, 0);
    }

    @Override
    public boolean isPlainValueOf(DataType given) {
      return false;
    }

    @Override
    int distanceOfTyped(DataType given, Settings settings) {
      if (given instanceof DecimalType && ((DecimalType) given).scale() != 0) {
        throw wrongType(given);
      }
      return super.distanceOfTyped(given, settings) - 1;
    }

    @Override
    public Function<Object, @Nullable Object> fromPlain(Settings settings) {
      return plain -> {
        BigDecimal decimal = decimal(plain);
        return decimal == null || decimal.scale() > 0 ? null : decimal.toBigInteger();
      };
    }

    @Override
    public Object toPlain(Object value) {
      return super.toPlain(new BigDecimal((BigInteger) value));
    }
  }
}
