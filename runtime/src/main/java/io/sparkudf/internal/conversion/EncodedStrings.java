package io.sparkudf.internal.conversion;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Strings that are still UTF-8, end to end in one array. */
public final class EncodedStrings implements IntFunction<@Nullable String> {
  private final byte[] bytes;
  private final int[] ends;

  /** Each string ends where {@code ends} says; a NULL has the complement of its offset there. */
  public EncodedStrings(byte[] bytes, int[] ends) {
    this.bytes = bytes;
    this.ends = ends;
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
    // From the end, where similar keys usually differ.
    for (int i = wanted.length - 1; i >= 0; i--) {
      if (bytes[start + i] != wanted[i]) {
        return false;
      }
    }
    return true;
  }
}
