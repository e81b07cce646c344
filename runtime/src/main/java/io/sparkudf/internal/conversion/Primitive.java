package io.sparkudf.internal.conversion;

import java.lang.reflect.Array;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/**
 * Java's primitives as SQL knows them. Each travels without a box as the <em>bits</em> of a long:
 * an integer's value, 0 or 1 for a boolean, and a double's raw bits for both floating-point types.
 */
public enum Primitive {
  BOOLEAN(DataTypes.BooleanType, 0),
  BYTE(DataTypes.ByteType, Byte.MAX_VALUE),
  SHORT(DataTypes.ShortType, Short.MAX_VALUE),
  INT(DataTypes.IntegerType, Integer.MAX_VALUE),
  LONG(DataTypes.LongType, Long.MAX_VALUE),
  FLOAT(DataTypes.FloatType, 0),
  DOUBLE(DataTypes.DoubleType, 0);

  @SuppressWarnings("ImmutableEnumChecker") // Spark's atomic types are singletons.
  private final DataType sqlType;

  private final long max;

  Primitive(DataType sqlType, long max) {
    this.sqlType = sqlType;
    this.max = max;
  }

  public static @Nullable Primitive ofType(DataType type) {
    for (Primitive kind : values()) {
      if (kind.sqlType.equals(type)) {
        return kind;
      }
    }
    return null;
  }

  public static @Nullable Primitive ofBox(@Nullable Object value) {
    if (value instanceof Long) {
      return LONG;
    } else if (value instanceof Double) {
      return DOUBLE;
    } else if (value instanceof Integer) {
      return INT;
    } else if (value instanceof Boolean) {
      return BOOLEAN;
    } else if (value instanceof Float) {
      return FLOAT;
    } else if (value instanceof Short) {
      return SHORT;
    }
    return value instanceof Byte ? BYTE : null;
  }

  public DataType sqlType() {
    return sqlType;
  }

  public boolean isInteger() {
    return max != 0;
  }

  public boolean isFloating() {
    return this == DOUBLE || this == FLOAT;
  }

  /** Whether every value of the other kind is one of this kind, with the same bits. */
  public boolean includes(Primitive other) {
    return this == other
        || (this == DOUBLE && other == FLOAT)
        || (other.isInteger() && other.max < max);
  }

  /** Whether an integer kind can hold a value. */
  boolean holds(long value) {
    return value <= max && value >= ~max;
  }

  /** The number of decimal digits that an integer kind can always hold. */
  int digits() {
    return Long.toString(max).length() - 1;
  }

  public long bits(Object box) {
    if (this == LONG) {
      return (Long) box;
    } else if (this == DOUBLE) {
      return Double.doubleToRawLongBits((Double) box);
    } else if (this == BOOLEAN) {
      return (Boolean) box ? 1 : 0;
    }
    Number number = (Number) box;
    return isInteger() ? number.longValue() : Double.doubleToRawLongBits(number.doubleValue());
  }

  public Object box(long bits) {
    if (this == LONG) {
      return bits;
    } else if (this == DOUBLE) {
      return Double.longBitsToDouble(bits);
    } else if (this == INT) {
      return (int) bits;
    } else if (this == BOOLEAN) {
      return bits != 0;
    } else if (this == FLOAT) {
      return (float) Double.longBitsToDouble(bits);
    }
    return this == SHORT ? (Object) (short) bits : (Object) (byte) bits;
  }

  /** An element of a Java array of this kind, boxed. */
  Object load(Object array, int index) {
    if (this == LONG) {
      return ((long[]) array)[index];
    } else if (this == DOUBLE) {
      return ((double[]) array)[index];
    }
    return this == INT ? ((int[]) array)[index] : Array.get(array, index);
  }

  /** Sets an element of a Java array of this kind. */
  void store(Object array, int index, long bits) {
    switch (this) {
      case BOOLEAN:
        ((boolean[]) array)[index] = bits != 0;
        break;
      case BYTE:
        ((byte[]) array)[index] = (byte) bits;
        break;
      case SHORT:
        ((short[]) array)[index] = (short) bits;
        break;
      case INT:
        ((int[]) array)[index] = (int) bits;
        break;
      case LONG:
        ((long[]) array)[index] = bits;
        break;
      case FLOAT:
        ((float[]) array)[index] = (float) Double.longBitsToDouble(bits);
        break;
      default:
        ((double[]) array)[index] = Double.longBitsToDouble(bits);
    }
  }
}
