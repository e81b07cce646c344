package io.sparkudf.internal.direct;

import io.sparkudf.internal.conversion.Primitive;
import io.sparkudf.internal.conversion.Sink;
import io.sparkudf.internal.conversion.SqlTypes;
import java.util.Arrays;
import org.apache.spark.sql.catalyst.expressions.UnsafeArrayData;
import org.apache.spark.sql.catalyst.expressions.UnsafeMapData;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeGenerator;
import org.apache.spark.sql.catalyst.expressions.codegen.UnsafeArrayWriter;
import org.apache.spark.sql.catalyst.expressions.codegen.UnsafeRowWriter;
import org.apache.spark.sql.catalyst.expressions.codegen.UnsafeWriter;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/**
 * Writes structs, arrays and maps in Spark's binary format. The containers of one result nest in
 * one reused buffer, and the outermost is copied out of it, so no member is boxed or copied twice.
 *
 * <p>Spark groups and joins by these bytes, so they must be exactly what its own writer would make.
 */
abstract class UnsafeSink extends CatalystSink implements Sink.Container {
  static final int WORD = 8;
  private static final int BASE = Platform.BYTE_ARRAY_OFFSET;

  final CatalystSink[] children;
  final UnsafeWriter buffer;
  private final boolean outermost;
  int start;

  private UnsafeSink(DataType type, Kind kind, UnsafeWriter buffer, boolean outermost) {
    super(type, kind);
    this.buffer = buffer;
    this.outermost = outermost;
    this.children =
        SqlTypes.children(type).stream()
            .map(child -> of(child, buffer, false))
            .toArray(CatalystSink[]::new);
  }

  @Override
  public final Sink child(int index) {
    return children[index];
  }

  final void begin() {
    if (outermost) {
      buffer.reset();
    }
    start = buffer.cursor();
  }

  /** A nested container is in place already, and stands for itself. */
  @Override
  public final Object close() {
    return outermost
        ? pointTo(Arrays.copyOfRange(buffer.getBuffer(), start - BASE, buffer.cursor() - BASE))
        : this;
  }

  abstract Object pointTo(byte[] bytes);

  final void write(UnsafeWriter writer, int index, CatalystSink child, Object sqlValue) {
    if (sqlValue == child) {
      writer.setOffsetAndSizeFromPreviousCursor(index, ((UnsafeSink) child).start);
    } else if (child.kind == Kind.STRING) {
      writer.write(index, (UTF8String) sqlValue);
    } else {
      writeOther(writer, index, child, sqlValue);
    }
  }

  private void writeOther(UnsafeWriter writer, int index, CatalystSink child, Object sqlValue) {
    Primitive boxed = Primitive.ofBox(sqlValue);
    if (boxed != null) {
      setBits(index, boxed, boxed.bits(sqlValue));
    } else if (child.kind == Kind.DECIMAL) {
      writeDecimal(writer, index, (Decimal) sqlValue, (DecimalType) child.type);
    } else if (child.kind == Kind.BINARY) {
      writer.write(index, (byte[]) sqlValue);
    } else if (child.kind == Kind.ARRAY) {
      int arrayStart = writer.cursor();
      writer.write((UnsafeArrayData) sqlValue);
      writer.setOffsetAndSizeFromPreviousCursor(index, arrayStart);
    } else {
      writer.write(index, (UnsafeRow) sqlValue);
    }
  }

  static void writeDecimal(
      UnsafeWriter writer, int index, @Nullable Decimal value, DecimalType type) {
    writer.write(index, value, type.precision(), type.scale());
  }

  /** No switch: the JIT folds these tests where the caller's kind is a constant. */
  static void writeBits(UnsafeWriter writer, int index, Primitive kind, long bits) {
    if (kind == Primitive.LONG || kind == Primitive.DOUBLE) {
      writer.write(index, bits);
    } else if (kind == Primitive.INT) {
      writer.write(index, (int) bits);
    } else if (kind == Primitive.FLOAT) {
      writer.write(index, (float) Double.longBitsToDouble(bits));
    } else if (kind == Primitive.SHORT) {
      writer.write(index, (short) bits);
    } else {
      writer.write(index, (byte) bits);
    }
  }

  static final class OfStruct extends UnsafeSink {
    private final UnsafeRowWriter writer;

    OfStruct(DataType type, UnsafeWriter buffer, boolean outermost) {
      super(type, Kind.STRUCT, buffer, outermost);
      writer = new UnsafeRowWriter(buffer, children.length);
    }

    @Override
    public Container open(int size) {
      begin();
      writer.resetRowWriter();
      return this;
    }

    @Override
    public void set(int index, @Nullable Object sqlValue) {
      CatalystSink child = children[index];
      if (sqlValue != null) {
        write(writer, index, child, sqlValue);
      } else if (child.kind == Kind.DECIMAL
          && ((DecimalType) child.type).precision() > Decimal.MAX_LONG_DIGITS()) {
        // A row keeps room for a wide decimal even when it is NULL.
        writeDecimal(writer, index, null, (DecimalType) child.type);
      } else {
        writer.setNullAt(index);
      }
    }

    @Override
    public void setBits(int index, Primitive member, long bits) {
      writeBits(writer, index, member, bits);
    }

    @Override
    Object pointTo(byte[] bytes) {
      UnsafeRow row = new UnsafeRow(children.length);
      row.pointTo(bytes, bytes.length);
      return row;
    }
  }

  static final class OfArray extends UnsafeSink {
    private final UnsafeArrayWriter writer;
    private final CatalystSink element;
    private final int elementBytes;

    OfArray(DataType type, UnsafeWriter buffer, boolean outermost) {
      super(type, Kind.ARRAY, buffer, outermost);
      element = children[0];
      elementBytes =
          CodeGenerator.isPrimitiveType(element.type) ? element.type.defaultSize() : WORD;
      writer = new UnsafeArrayWriter(buffer, elementBytes);
    }

    @Override
    public Container open(int size) {
      begin();
      writer.initialize(size);
      return this;
    }

    @Override
    public void set(int index, @Nullable Object sqlValue) {
      if (sqlValue != null) {
        write(writer, index, element, sqlValue);
      } else if (elementBytes == WORD) {
        writer.setNull8Bytes(index);
      } else if (elementBytes == Integer.BYTES) {
        writer.setNull4Bytes(index);
      } else if (elementBytes == Short.BYTES) {
        writer.setNull2Bytes(index);
      } else {
        writer.setNull1Bytes(index);
      }
    }

    @Override
    public void setBits(int index, Primitive member, long bits) {
      writeBits(writer, index, member, bits);
    }

    @Override
    Object pointTo(byte[] bytes) {
      UnsafeArrayData array = new UnsafeArrayData();
      array.pointTo(bytes, BASE, bytes.length);
      return array;
    }
  }

  /** The size of the array of keys, that array, and the array of values. */
  static final class OfMap extends UnsafeSink {
    OfMap(DataType type, UnsafeWriter buffer, boolean outermost) {
      super(type, Kind.MAP, buffer, outermost);
    }

    @Override
    public Container open(int size) {
      begin();
      buffer.grow(WORD);
      buffer.increaseCursor(WORD);
      return this;
    }

    @Override
    public void set(int index, @Nullable Object array) {
      if (index == 0) {
        Platform.putLong(buffer.getBuffer(), start, (long) buffer.cursor() - start - WORD);
      }
    }

    @Override
    public void setBits(int index, Primitive member, long bits) {
      throw new UnsupportedOperationException("A map is two arrays");
    }

    @Override
    Object pointTo(byte[] bytes) {
      UnsafeMapData map = new UnsafeMapData();
      map.pointTo(bytes, BASE, bytes.length);
      return map;
    }
  }
}
