package io.sparkudf.internal.types;

import io.sparkudf.internal.spi.ValueType;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.types.StructType;

/** A varargs parameter takes many columns, or one array, or one struct of columns. */
public final class Varargs {
  private Varargs() {}

  public static ValueType element(ValueType array) {
    return array.members().get(0).type();
  }

  /** Whether a struct can be one element, and so cannot stand for all of them. */
  public static boolean hasStructElements(ValueType array) {
    DataType element = SqlTypes.of(element(array));
    return element instanceof StructType || element instanceof NullType;
  }

  /** Whether a lone column of this type stands for all the elements, not for one of them. */
  public static boolean takesWhole(ValueType array, DataType given, Binder binder) {
    if (given instanceof ArrayType) {
      return binder.accepts(array, given) || !binder.accepts(element(array), given);
    }
    return given instanceof StructType && !hasStructElements(array);
  }

  public static Slot bindWhole(
      String path, ValueType array, DataType given, int ordinal, Binder binder) {
    return given instanceof StructType
        ? binder.varargs(path, array, SqlTypes.children(given), ordinal, 0)
        : binder.bind(path, array, given, ordinal);
  }
}
