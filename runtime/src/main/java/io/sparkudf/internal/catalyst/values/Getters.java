package io.sparkudf.internal.catalyst.values;

import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeArrayData;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.vectorized.ColumnarArray;
import org.apache.spark.sql.vectorized.ColumnarRow;

/**
 * The commonest reads of a row or an array. All functions share the cursors, so the JIT sees every
 * class of container there, and inlines a read only behind a test of the class.
 */
final class Getters {
  private Getters() {}

  static boolean isNull(InternalRow from, int index) {
    if (from instanceof ColumnarRow) {
      return ((ColumnarRow) from).isNullAt(index);
    }
    return from instanceof UnsafeRow ? ((UnsafeRow) from).isNullAt(index) : from.isNullAt(index);
  }

  static int getInt(InternalRow from, int index) {
    if (from instanceof ColumnarRow) {
      return ((ColumnarRow) from).getInt(index);
    }
    return from instanceof UnsafeRow ? ((UnsafeRow) from).getInt(index) : from.getInt(index);
  }

  static long getLong(InternalRow from, int index) {
    if (from instanceof ColumnarRow) {
      return ((ColumnarRow) from).getLong(index);
    }
    return from instanceof UnsafeRow ? ((UnsafeRow) from).getLong(index) : from.getLong(index);
  }

  static double getDouble(InternalRow from, int index) {
    if (from instanceof ColumnarRow) {
      return ((ColumnarRow) from).getDouble(index);
    }
    return from instanceof UnsafeRow ? ((UnsafeRow) from).getDouble(index) : from.getDouble(index);
  }

  static boolean isNull(ArrayData from, int index) {
    if (from instanceof ColumnarArray) {
      return ((ColumnarArray) from).isNullAt(index);
    }
    return from instanceof UnsafeArrayData
        ? ((UnsafeArrayData) from).isNullAt(index)
        : from.isNullAt(index);
  }

  static int getInt(ArrayData from, int index) {
    if (from instanceof ColumnarArray) {
      return ((ColumnarArray) from).getInt(index);
    }
    return from instanceof UnsafeArrayData
        ? ((UnsafeArrayData) from).getInt(index)
        : from.getInt(index);
  }

  static long getLong(ArrayData from, int index) {
    if (from instanceof ColumnarArray) {
      return ((ColumnarArray) from).getLong(index);
    }
    return from instanceof UnsafeArrayData
        ? ((UnsafeArrayData) from).getLong(index)
        : from.getLong(index);
  }

  static double getDouble(ArrayData from, int index) {
    if (from instanceof ColumnarArray) {
      return ((ColumnarArray) from).getDouble(index);
    }
    return from instanceof UnsafeArrayData
        ? ((UnsafeArrayData) from).getDouble(index)
        : from.getDouble(index);
  }
}
