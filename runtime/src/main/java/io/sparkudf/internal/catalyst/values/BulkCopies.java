package io.sparkudf.internal.catalyst.values;

import io.sparkudf.internal.types.SqlKind;
import java.lang.reflect.Array;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.vectorized.ColumnarArray;
import org.jspecify.annotations.Nullable;

/**
 * Works on whole arrays of primitives. Each loop knows the class of its array, so its calls are
 * inlined whatever other classes have come this way.
 */
final class BulkCopies {
  private BulkCopies() {}

  static boolean hasNull(ArrayData array) {
    int size = array.numElements();
    if (array instanceof ColumnarArray) {
      for (int i = 0; i < size; i++) {
        if (((ColumnarArray) array).isNullAt(i)) {
          return true;
        }
      }
      return false;
    }
    for (int i = 0; i < size; i++) {
      if (array.isNullAt(i)) {
        return true;
      }
    }
    return false;
  }

  /** A Java array of the elements, none of which is NULL; or null for a kind that is rare. */
  static @Nullable Object primitives(ArrayData array, SqlKind kind) {
    if (array instanceof ColumnarArray) {
      return columnar((ColumnarArray) array, kind);
    }
    switch (kind) {
      case DOUBLE:
        return array.toDoubleArray();
      case FLOAT:
        return array.toFloatArray();
      case LONG:
        return array.toLongArray();
      case INT:
        return array.toIntArray();
      default:
        return null;
    }
  }

  /** Before Spark 3.5.2 the bulk getters of a column vector ignore its dictionary. */
  private static @Nullable Object columnar(ColumnarArray array, SqlKind kind) {
    int size = array.numElements();
    switch (kind) {
      case DOUBLE:
        double[] doubles = new double[size];
        for (int i = 0; i < size; i++) {
          doubles[i] = array.getDouble(i);
        }
        return doubles;
      case FLOAT:
        float[] floats = new float[size];
        for (int i = 0; i < size; i++) {
          floats[i] = array.getFloat(i);
        }
        return floats;
      case LONG:
        long[] longs = new long[size];
        for (int i = 0; i < size; i++) {
          longs[i] = array.getLong(i);
        }
        return longs;
      case INT:
        int[] ints = new int[size];
        for (int i = 0; i < size; i++) {
          ints[i] = array.getInt(i);
        }
        return ints;
      default:
        return null;
    }
  }

  /** An element of an array of primitives. */
  static Object box(Object primitives, int index) {
    if (primitives instanceof long[]) {
      return ((long[]) primitives)[index];
    }
    if (primitives instanceof double[]) {
      return ((double[]) primitives)[index];
    }
    if (primitives instanceof int[]) {
      return ((int[]) primitives)[index];
    }
    return primitives instanceof float[]
        ? (Object) ((float[]) primitives)[index]
        : Array.get(primitives, index);
  }
}
