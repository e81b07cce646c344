package io.sparkudf.internal.direct;

import static java.nio.charset.StandardCharsets.UTF_8;

import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.types.UTF8String;

/** Spark's text as a {@code String}, in one copy: {@code toString} first copies a slice. */
final class Utf8 {
  private static final long HIGH_BITS = 0x8080808080808080L;

  /** Past this, the JDK's own search for bytes that are not ASCII is worth its call. */
  private static final int SHORT = 64;

  private Utf8() {}

  @SuppressWarnings("deprecation") // Exact for ASCII, and the one constructor that the JIT inlines.
  static String decode(UTF8String text) {
    if (!(text.getBaseObject() instanceof byte[])) {
      return text.toString();
    }
    byte[] bytes = (byte[]) text.getBaseObject();
    int start = (int) (text.getBaseOffset() - Platform.BYTE_ARRAY_OFFSET);
    int length = text.numBytes();
    return length <= SHORT && isAscii(bytes, start, length)
        ? new String(bytes, 0, start, length)
        : new String(bytes, start, length, UTF_8);
  }

  private static boolean isAscii(byte[] bytes, int start, int length) {
    long seen = 0;
    if (length < Long.BYTES) {
      for (int i = 0; i < length; i++) {
        seen |= bytes[start + i];
      }
    } else {
      long first = (long) Platform.BYTE_ARRAY_OFFSET + start;
      long last = first + length - Long.BYTES;
      for (long word = first; word < last; word += Long.BYTES) {
        seen |= Platform.getLong(bytes, word);
      }
      seen |= Platform.getLong(bytes, last);
    }
    return (seen & HIGH_BITS) == 0;
  }
}
