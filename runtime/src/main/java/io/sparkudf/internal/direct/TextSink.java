package io.sparkudf.internal.direct;

import org.apache.spark.sql.types.DataType;

/**
 * Encodes text. Many functions answer with one of a few constants, or an enum's names: each such
 * object is encoded once, and Spark gets the same value again, as it does from a literal.
 */
final class TextSink extends CatalystSink {
  private static final int SLOTS = 64;
  private static final int MAX_LENGTH = 256;

  /**
   * Only one text in so many is remembered, so those that never come again cost next to nothing.
   */
  private static final int SAMPLE = 61;

  private final String[] texts = new String[SLOTS];
  private final Object[] encoded = new Object[SLOTS];
  private int misses;

  TextSink(DataType type) {
    super(type, Kind.STRING);
  }

  @Override
  @SuppressWarnings({"ReferenceEquality", "StringEquality"})
  public Object scalar(Object plain) {
    String text = (String) plain;
    int slot = text.isEmpty() ? 0 : (5 * text.length() + text.charAt(0)) & (SLOTS - 1);
    if (texts[slot] == text) {
      return encoded[slot];
    }
    Object bytes = Kind.STRING.toSql(text, type);
    if (++misses == SAMPLE) {
      misses = 0;
      if (text.length() <= MAX_LENGTH) {
        texts[slot] = text;
        encoded[slot] = bytes;
      }
    }
    return bytes;
  }
}
