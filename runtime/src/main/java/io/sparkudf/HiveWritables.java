package io.sparkudf;

import org.apache.hadoop.hive.serde2.io.ByteWritable;
import org.apache.hadoop.hive.serde2.io.DoubleWritable;
import org.apache.hadoop.hive.serde2.io.ShortWritable;

/**
 * Adapters for the writables that Hive declares in {@code org.apache.hadoop.hive.serde2.io}, and
 * that Hive functions mostly use in place of Hadoop's of the same names. Name this class in {@link
 * SqlAdapters}, beside {@link Writables}. It is the only part of sparkudf that needs Hive.
 */
public final class HiveWritables {
  private HiveWritables() {}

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
  public static DoubleWritable toDoubleWritable(double value) {
    return new DoubleWritable(value);
  }

  /** Converts a result. */
  @ToSql
  public static double fromDoubleWritable(DoubleWritable value) {
    return value.get();
  }
}
