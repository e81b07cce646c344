package io.sparkudf.internal.catalyst.values;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.function.IntFunction;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Strings that are still UTF-8, end to end in one array. */
final class EncodedStrings implements IntFunction<@Nullable String> {
  static final EncodedStrings NONE = new EncodedStrings(new byte[0], new int[0]);

  private static final int USUAL_BYTES = 12;

  private final byte[] bytes;
  private final int[] ends;

  /** Each string ends where {@code ends} says; a NULL has the complement of its offset there. */
  private EncodedStrings(byte[] bytes, int[] ends) {
    this.bytes = bytes;
    this.ends = ends;
  }

  static EncodedStrings copyOf(ArrayData array) {
    int[] ends = new int[array.numElements()];
    byte[] bytes = new byte[Math.multiplyExact(ends.length, USUAL_BYTES)];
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
        // This is much quicker than a raw memory copy, for a short string.
        int offset = (int) text.getBaseOffset() - Platform.BYTE_ARRAY_OFFSET;
        System.arraycopy(text.getBaseObject(), offset, bytes, start, end - start);
      } else {
        text.writeToMemory(bytes, Platform.BYTE_ARRAY_OFFSET + (long) start);
      }
      ends[i] = end;
    }
    return new EncodedStrings(bytes, ends);
  }

  int size() {
    return ends.length;
  }

  @Override
  public @Nullable String apply(int index) {
    int start = start(index);
    return ends[index] < 0 ? null : new String(bytes, start, ends[index] - start, UTF_8);
  }

  private int start(int index) {
    int previousEnd = index == 0 ? 0 : ends[index - 1];
    return previousEnd < 0 ? ~previousEnd : previousEnd;
  }

  /** Whether comparing a text's bytes gives the same answer as comparing decoded strings. */
  static boolean canSearchFor(String text) {
    for (int i = 0; i < text.length(); i++) {
      // Surrogates may be unpaired, and malformed bytes decode to U+FFFD.
      if (text.charAt(i) >= Character.MIN_SURROGATE) {
        return false;
      }
    }
    return true;
  }

  int lastIndexOf(String text) {
    byte[] wanted = text.getBytes(UTF_8);
    for (int i = ends.length - 1; i >= 0; i--) {
      int start = start(i);
      if (ends[i] == start + wanted.length && matchesAt(start, wanted)) {
        return i;
      }
    }
    return -1;
  }

  private boolean matchesAt(int start, byte[] wanted) {
    // The loop starts from the end, where similar keys usually differ.
    for (int i = wanted.length - 1; i >= 0; i--) {
      if (bytes[start + i] != wanted[i]) {
        return false;
      }
    }
    return true;
  }
}
