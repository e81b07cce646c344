package io.sparkudf.internal.conversion;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.function.Function;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DecimalType;
import org.jspecify.annotations.Nullable;

/** A primitive or its box. */
@SuppressWarnings("EnumOrdinal") // The kinds are declared from narrow to wide.
public final class PrimitiveConversion extends ScalarConversion {
  private static final int FROM_DECIMAL = 10;

  private final Primitive kind;
  private final boolean boxed;

  PrimitiveConversion(Primitive kind, boolean boxed) {
    super(kind.sqlType());
    this.kind = kind;
    this.boxed = boxed;
  }

  @Override
  public @Nullable Primitive primitive() {
    return boxed ? null : kind;
  }

  @Override
  int distanceOfTyped(DataType given, Settings settings) {
    Primitive from = Primitive.ofType(given);
    boolean decimal = given instanceof DecimalType;
    if (from != null && kind.includes(from)) {
      return kind.ordinal() - from.ordinal();
    }
    if (kind.isFloating() && (decimal || (from != null && from.isInteger()))) {
      return widestFirst(Distance.ROUNDED);
    }
    if (kind.isInteger() && from != null && from.isInteger()) {
      return widestFirst(Distance.CHECKED);
    }
    if (kind.isInteger() && decimal && ((DecimalType) given).scale() == 0) {
      return ((DecimalType) given).precision() <= kind.digits()
          ? FROM_DECIMAL + kind.ordinal()
          : widestFirst(Distance.CHECKED);
    }
    throw wrongType(given);
  }

  private int widestFirst(int distance) {
    return distance + Primitive.DOUBLE.ordinal() - kind.ordinal();
  }

  /** Converts the bits of an accepted kind to the bits of this kind. */
  public long convert(Primitive from, long bits) {
    if (kind.isInteger()) {
      if (!kind.holds(bits)) {
        throw outOfRange(from.sqlType(), bits);
      }
      return bits;
    }
    if (!from.isInteger()) {
      return bits;
    }
    return Double.doubleToRawLongBits(
        kind == Primitive.FLOAT ? (double) (float) bits : (double) bits);
  }

  @Override
  public Function<Object, @Nullable Object> fromPlain(Settings settings) {
    return this::box;
  }

  private @Nullable Object box(Object plain) {
    Primitive from = Primitive.ofBox(plain);
    if (from == kind) {
      return plain;
    }
    if (from != null) {
      boolean accepted = kind.includes(from) || (from.isInteger() && kind != Primitive.BOOLEAN);
      return accepted ? kind.box(convert(from, from.bits(plain))) : null;
    }
    return plain instanceof BigDecimal ? fromDecimal((BigDecimal) plain) : null;
  }

  private @Nullable Object fromDecimal(BigDecimal decimal) {
    if (kind == Primitive.DOUBLE) {
      return decimal.doubleValue();
    }
    if (kind == Primitive.FLOAT) {
      return decimal.floatValue();
    }
    if (!kind.isInteger() || decimal.scale() > 0) {
      return null;
    }
    BigInteger integer = decimal.toBigInteger();
    if (integer.bitLength() >= Long.SIZE || !kind.holds(integer.longValue())) {
      throw outOfRange(DecimalConversion.typeOf(decimal), decimal);
    }
    return kind.box(integer.longValue());
  }

  private ConversionException outOfRange(DataType given, Object value) {
    return ConversionException.badArgument(wanted(), given, "is out of its range", value);
  }

  @Override
  public boolean isPlainValueOf(DataType given) {
    return given.equals(sqlType());
  }

  @Override
  public Object toPlain(Object value) {
    return value;
  }

  @Override
  boolean keepsValuesApart() {
    return !kind.isFloating();
  }
}
