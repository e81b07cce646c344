package io.sparkudf.internal.direct;

import io.sparkudf.internal.conversion.EncodedStrings;
import java.util.Arrays;
import org.apache.spark.sql.catalyst.expressions.UnsafeArrayData;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Copies whole Catalyst arrays. */
final class BulkCopies {
  private static final int USUAL_STRING_BYTES = 12;

  private BulkCopies() {}

  /** A Java array of the elements, or null if one is NULL. */
  static @Nullable Object primitives(ArrayData array, Kind kind) {
    int size = array.numElements();
    for (int i = 0; i < size; i++) {
      if (array.isNullAt(i)) {
        return null;
      }
    }
    // Before Spark 3.5.2 the bulk getters of a column vector ignore its dictionary.
    boolean bulk = array instanceof UnsafeArrayData;
    switch (kind) {
      case DOUBLE:
        return bulk ? array.toDoubleArray() : doubles(array, new double[size]);
      case FLOAT:
        return bulk ? array.toFloatArray() : floats(array, new float[size]);
      case LONG:
        return bulk ? array.toLongArray() : longs(array, new long[size]);
      case INT:
        return bulk ? array.toIntArray() : ints(array, new int[size]);
      default:
        return null;
    }
  }

  private static double[] doubles(ArrayData from, double[] into) {
    for (int i = 0; i < into.length; i++) {
      into[i] = from.getDouble(i);
    }
    return into;
  }

  private static float[] floats(ArrayData from, float[] into) {
    for (int i = 0; i < into.length; i++) {
      into[i] = from.getFloat(i);
    }
    return into;
  }

  private static long[] longs(ArrayData from, long[] into) {
    for (int i = 0; i < into.length; i++) {
      into[i] = from.getLong(i);
    }
    return into;
  }

  private static int[] ints(ArrayData from, int[] into) {
    for (int i = 0; i < into.length; i++) {
      into[i] = from.getInt(i);
    }
    return into;
  }

  static EncodedStrings strings(ArrayData array) {
    int[] ends = new int[array.numElements()];
    byte[] bytes = new byte[Math.multiplyExact(ends.length, USUAL_STRING_BYTES)];
    int end = 0;
    for (int i = 0; i < ends.length; i++) {
      if (array.isNullAt(i)) {
        ends[i] = ~end;
        continue;
      }
      UTF8String text = array.getUTF8String(i);
      int start = end;
      end = Math.addExact(start, text.numBytes());
      if (end > bytes.length) {
        bytes = Arrays.copyOf(bytes, Math.max(end, 2 * bytes.length));
      }
      if (text.getBaseObject() instanceof byte[]) {
        // Much quicker than a raw memory copy, for a short string.
        int offset = (int) text.getBaseOffset() - Platform.BYTE_ARRAY_OFFSET;
        System.arraycopy(text.getBaseObject(), offset, bytes, start, end - start);
      } else {
        text.writeToMemory(bytes, Platform.BYTE_ARRAY_OFFSET + (long) start);
      }
      ends[i] = end;
    }
    return new EncodedStrings(bytes, ends);
  }
}
