package io.sparkudf.internal.catalyst.values;

import io.sparkudf.internal.state.VariableValue;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/** A value of a type variable, still in Catalyst's form. Immutable. */
// A HashMap orders colliding keys whose class is comparable to itself, and not every type has an
// order.
@SuppressWarnings("ComparableType")
class OpaqueValue implements Comparable<Object>, VariableValue {
  final OpaqueType type;
  final Object value;
  private @Nullable Object key;

  OpaqueValue(OpaqueType type, Object value) {
    this.type = type;
    this.value = value;
  }

  private Object key() {
    Object known = key;
    if (known == null) {
      known = type.keyOf(value);
      key = known;
    }
    return known;
  }

  @Override
  public final int compareTo(Object other) {
    return type.compare(value, ((OpaqueValue) other).value);
  }

  @Override
  public final boolean isOf(DataType sqlType) {
    return type.isOf(sqlType);
  }

  @Override
  public final boolean equals(@Nullable Object other) {
    return other instanceof OpaqueValue
        && key().equals(((OpaqueValue) other).key())
        && type.isOf(((OpaqueValue) other).type.sqlType());
  }

  @Override
  public final int hashCode() {
    return key().hashCode();
  }

  @Override
  public final String toString() {
    return type.show(value);
  }
}
