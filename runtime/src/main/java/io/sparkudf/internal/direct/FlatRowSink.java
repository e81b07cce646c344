package io.sparkudf.internal.direct;

import io.sparkudf.internal.conversion.Primitive;
import java.util.Arrays;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Writes a result that is a struct of primitives straight into its own row, of known size. */
final class FlatRowSink extends CatalystSink {
  private final int fields;
  private final int bytes;

  FlatRowSink(StructType type) {
    super(type, Kind.STRUCT);
    fields = type.fields().length;
    bytes = UnsafeRow.calculateBitSetWidthInBytes(fields) + UnsafeSink.WORD * fields;
  }

  /** In a result's type, only a Java primitive is not nullable. */
  static boolean canWrite(DataType type) {
    return type instanceof StructType
        && Arrays.stream(((StructType) type).fields()).noneMatch(StructField::nullable);
  }

  @Override
  public Container open(int size) {
    return new OpenRow(UnsafeRow.createFromByteArray(bytes, fields));
  }

  private static final class OpenRow implements Container {
    private final UnsafeRow row;

    OpenRow(UnsafeRow row) {
      this.row = row;
    }

    @Override
    public void set(int index, @Nullable Object sqlValue) {
      throw new UnsupportedOperationException("Every field is a primitive");
    }

    @Override
    public void setBits(int index, Primitive kind, long bits) {
      if (kind == Primitive.LONG || kind == Primitive.DOUBLE) {
        row.setLong(index, bits);
      } else if (kind == Primitive.INT) {
        row.setInt(index, (int) bits);
      } else if (kind == Primitive.FLOAT) {
        row.setFloat(index, (float) Double.longBitsToDouble(bits));
      } else if (kind == Primitive.SHORT) {
        row.setShort(index, (short) bits);
      } else {
        row.setByte(index, (byte) bits);
      }
    }

    @Override
    public Object close() {
      return row;
    }
  }
}
