package io.sparkudf.internal.types;

import java.math.BigDecimal;
import java.nio.ByteBuffer;

/**
 * Gives each scalar a key that equals another exactly where GROUP BY groups their values. Each path
 * makes the key of a container from those of its members, since the paths hold containers
 * differently.
 */
public final class SqlEquality {
  private SqlEquality() {}

  /** Returns the key of a scalar among others of its own SQL type. */
  public static Object keyOf(Object scalar) {
    if (scalar instanceof Double || scalar instanceof Float) {
      // Adding zero turns -0.0 into 0.0.
      return ((Number) scalar).doubleValue() + 0.0;
    }
    if (scalar instanceof BigDecimal) {
      return ((BigDecimal) scalar).stripTrailingZeros();
    }
    return scalar instanceof byte[] ? ByteBuffer.wrap((byte[]) scalar) : scalar;
  }

  /** Returns the key of a scalar that no analysis has widened, so that 1 equals 1.0. */
  public static Object keyAmongAnyNumbers(Object scalar) {
    if (scalar instanceof Double || scalar instanceof Float) {
      double number = ((Number) scalar).doubleValue();
      return keyOf(Double.isFinite(number) ? new BigDecimal(number) : scalar);
    }
    boolean isInteger = scalar instanceof Number && !(scalar instanceof BigDecimal);
    return keyOf(isInteger ? BigDecimal.valueOf(((Number) scalar).longValue()) : scalar);
  }
}
