package io.sparkudf.internal.catalyst.values;

import io.sparkudf.internal.types.Slot;
import org.apache.spark.unsafe.types.UTF8String;

/**
 * Many functions answer with one of a few constant strings. Each such object is encoded once, and
 * Spark gets the same value again, as it does from a literal. For one thread.
 */
final class EncodedConstants {
  private static final int SLOTS = 64;
  private static final int MAX_LENGTH = 256;

  /**
   * Only one text in so many is remembered, so those that never come again cost next to nothing.
   */
  private static final int SAMPLE = 61;

  private final String[] texts = new String[SLOTS];
  private final UTF8String[] encoded = new UTF8String[SLOTS];
  private int misses;

  @SuppressWarnings({"ReferenceEquality", "StringEquality"})
  UTF8String encode(String text, Slot result) {
    int slot = text.isEmpty() ? 0 : (5 * text.length() + text.charAt(0)) & (SLOTS - 1);
    if (texts[slot] == text) {
      return encoded[slot];
    }
    UTF8String bytes = Utf8.encode(text, result);
    if (++misses == SAMPLE) {
      misses = 0;
      if (text.length() <= MAX_LENGTH) {
        texts[slot] = text;
        encoded[slot] = Utf8.shareable(bytes);
      }
    }
    return bytes;
  }
}
