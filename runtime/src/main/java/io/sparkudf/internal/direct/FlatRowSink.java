package io.sparkudf.internal.direct;

import io.sparkudf.internal.conversion.Primitive;
import io.sparkudf.internal.conversion.Sink;
import java.util.Arrays;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.Platform;
import org.jspecify.annotations.Nullable;

/** Writes a result that is a struct of primitives: a row of known size, in which none is NULL. */
final class FlatRowSink extends CatalystSink implements Sink.Container {
  private final int fields;
  private final long firstField;

  /** Each row overwrites the same bytes, so the rest stay zero. */
  private final byte[] bytes;

  FlatRowSink(StructType type) {
    super(type, Kind.STRUCT);
    fields = type.fields().length;
    int nullBytes = UnsafeRow.calculateBitSetWidthInBytes(fields);
    firstField = (long) Platform.BYTE_ARRAY_OFFSET + nullBytes;
    bytes = new byte[nullBytes + UnsafeSink.WORD * fields];
  }

  /** In a result's type, only a Java primitive is not nullable. */
  static boolean canWrite(DataType type) {
    return type instanceof StructType
        && Arrays.stream(((StructType) type).fields()).noneMatch(StructField::nullable);
  }

  @Override
  public Container open(int size) {
    return this;
  }

  @Override
  public void set(int index, @Nullable Object sqlValue) {
    throw new UnsupportedOperationException("Every field is a primitive");
  }

  @Override
  public void setBits(int index, Primitive kind, long bits) {
    long field = firstField + (long) UnsafeSink.WORD * index;
    if (kind == Primitive.LONG || kind == Primitive.DOUBLE) {
      Platform.putLong(bytes, field, bits);
    } else if (kind == Primitive.INT) {
      Platform.putInt(bytes, field, (int) bits);
    } else if (kind == Primitive.FLOAT) {
      Platform.putFloat(bytes, field, (float) Double.longBitsToDouble(bits));
    } else if (kind == Primitive.SHORT) {
      Platform.putShort(bytes, field, (short) bits);
    } else {
      Platform.putByte(bytes, field, (byte) bits);
    }
  }

  @Override
  public Object close() {
    byte[] copy = Arrays.copyOf(bytes, bytes.length);
    UnsafeRow row = new UnsafeRow(fields);
    row.pointTo(copy, copy.length);
    return row;
  }
}
