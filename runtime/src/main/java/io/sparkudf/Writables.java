package io.sparkudf;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.charset.CharacterCodingException;
import org.apache.hadoop.io.BooleanWritable;
import org.apache.hadoop.io.ByteWritable;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.io.DoubleWritable;
import org.apache.hadoop.io.FloatWritable;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.ShortWritable;
import org.apache.hadoop.io.Text;

/**
 * Adapters for Hadoop's writables, so that a Hive function's {@code evaluate} can be annotated
 * where it stands. Name this class in {@link SqlAdapters}. Each argument is a new object, and a
 * result is copied at once, so the method may reuse it.
 *
 * @see HiveWritables
 */
public final class Writables {
  private static final char REPLACEMENT = 0xFFFD;

  private Writables() {}

  /** Converts an argument. */
  @FromSql
  public static Text toText(String value) {
    return new Text(value.getBytes(UTF_8));
  }

  /**
   * Converts a result.
   *
   * @throws CharacterCodingException if its bytes are not UTF-8
   */
  @ToSql
  public static String fromText(Text value) throws CharacterCodingException {
    String text = new String(value.getBytes(), 0, value.getLength(), UTF_8);
    // Only the slower decoder tells bad bytes from a replacement character that was there before.
    return text.indexOf(REPLACEMENT) < 0
        ? text
        : Text.decode(value.getBytes(), 0, value.getLength(), /* replace= */ false);
  }

  /** Converts an argument. */
  @FromSql
  public static BytesWritable toBytesWritable(byte[] value) {
    return new BytesWritable(value);
  }

  /** Converts a result. */
  @ToSql
  public static byte[] fromBytesWritable(BytesWritable value) {
    return value.copyBytes();
  }

  /** Converts an argument. */
  @FromSql
  public static BooleanWritable toBooleanWritable(boolean value) {
    return new BooleanWritable(value);
  }

  /** Converts a result. */
  @ToSql
  public static boolean fromBooleanWritable(BooleanWritable value) {
    return value.get();
  }

  /** Converts an argument. */
  @FromSql
  public static ByteWritable toByteWritable(byte value) {
    return new ByteWritable(value);
  }

  /** Converts a result. */
  @ToSql
  public static byte fromByteWritable(ByteWritable value) {
    return value.get();
  }

  /** Converts an argument. */
  @FromSql
  public static ShortWritable toShortWritable(short value) {
    return new ShortWritable(value);
  }

  /** Converts a result. */
  @ToSql
  public static short fromShortWritable(ShortWritable value) {
    return value.get();
  }

  /** Converts an argument. */
  @FromSql
  public static IntWritable toIntWritable(int value) {
    return new IntWritable(value);
  }

  /** Converts a result. */
  @ToSql
  public static int fromIntWritable(IntWritable value) {
    return value.get();
  }

  /** Converts an argument. */
  @FromSql
  public static LongWritable toLongWritable(long value) {
    return new LongWritable(value);
  }

  /** Converts a result. */
  @ToSql
  public static long fromLongWritable(LongWritable value) {
    return value.get();
  }

  /** Converts an argument. */
  @FromSql
  public static FloatWritable toFloatWritable(float value) {
    return new FloatWritable(value);
  }

  /** Converts a result. */
  @ToSql
  public static float fromFloatWritable(FloatWritable value) {
    return value.get();
  }

  /** Converts an argument. */
  @FromSql
  public static DoubleWritable toDoubleWritable(double value) {
    return new DoubleWritable(value);
  }

  /** Converts a result. */
  @ToSql
  public static double fromDoubleWritable(DoubleWritable value) {
    return value.get();
  }
}
