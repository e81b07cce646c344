package io.sparkudf.internal.catalyst.values;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sparkudf.internal.types.Slot;
import io.sparkudf.internal.types.Texts;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.types.UTF8String;

/** Between Spark's text and {@code String}. */
final class Utf8 {
  private static final long LOW_BITS = 0x0101010101010101L;
  private static final long QUESTION_MARKS = LOW_BITS * '?';
  private static final long HIGH_BITS = 0x8080808080808080L;

  /** Past this, the JDK's own search for bytes that are not ASCII is worth its call. */
  private static final int SHORT = 64;

  private Utf8() {}

  /** In one copy: {@code toString} first copies a slice. */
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

  /** Encoding turns half a surrogate pair into a question mark, so only such text is suspect. */
  static UTF8String encode(String text, Slot slot) {
    byte[] bytes = text.getBytes(UTF_8);
    if (hasQuestionMark(bytes)) {
      Texts.requireWhole(text, slot);
    }
    return UTF8String.fromBytes(bytes);
  }

  /**
   * A copy that many rows may share. A cast to BINARY hands out a text's own array if the text
   * fills it, and a UDF may then change that array, so this one has a byte to spare.
   */
  static UTF8String shareable(UTF8String text) {
    byte[] bytes = new byte[text.numBytes() + 1];
    text.writeToMemory(bytes, Platform.BYTE_ARRAY_OFFSET);
    return UTF8String.fromBytes(bytes, 0, text.numBytes());
  }

  private static boolean hasQuestionMark(byte[] bytes) {
    if (bytes.length < Long.BYTES) {
      for (byte each : bytes) {
        if (each == '?') {
          return true;
        }
      }
      return false;
    }
    long last = (long) Platform.BYTE_ARRAY_OFFSET + bytes.length - Long.BYTES;
    long found = zeroBytes(Platform.getLong(bytes, last) ^ QUESTION_MARKS);
    for (int at = 0; at < bytes.length - Long.BYTES; at += Long.BYTES) {
      found |=
          zeroBytes(
              Platform.getLong(bytes, (long) Platform.BYTE_ARRAY_OFFSET + at) ^ QUESTION_MARKS);
    }
    return (found & HIGH_BITS) != 0;
  }

  /** A word in which some byte has its high bit set, exactly if one of these is zero. */
  private static long zeroBytes(long word) {
    return (word - LOW_BITS) & ~word;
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
