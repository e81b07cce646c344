package io.sparkudf.internal.direct;

import io.sparkudf.internal.conversion.Primitive;
import io.sparkudf.internal.conversion.Sink;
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
final class UnsafeSink extends CatalystSink implements Sink.Container {
  private static final int WORD = 8;

  private final UnsafeWriter writer;
  private final CatalystSink[] children;
  private final boolean outermost;
  private final int elementBytes;
  private int start;

  UnsafeSink(DataType type, Kind kind, UnsafeWriter buffer, boolean outermost) {
    super(type, kind);
    this.outermost = outermost;
    this.children =
        Sink.childTypes(type).stream()
            .map(child -> of(child, buffer, false))
            .toArray(CatalystSink[]::new);
    this.elementBytes =
        kind == Kind.ARRAY && CodeGenerator.isPrimitiveType(children[0].type)
            ? children[0].type.defaultSize()
            : WORD;
    this.writer =
        kind == Kind.ARRAY
            ? new UnsafeArrayWriter(buffer, elementBytes)
            : new UnsafeRowWriter(buffer, children.length);
  }

  @Override
  public Sink child(int index) {
    return children[index];
  }

  @Override
  public Container open(int size) {
    if (outermost) {
      writer.reset();
    }
    start = writer.cursor();
    if (kind == Kind.ARRAY) {
      ((UnsafeArrayWriter) writer).initialize(size);
    } else if (kind == Kind.STRUCT) {
      ((UnsafeRowWriter) writer).resetRowWriter();
    } else {
      // A map starts with the size of its keys.
      writer.grow(WORD);
      writer.increaseCursor(WORD);
    }
    return this;
  }

  @Override
  public void set(int index, @Nullable Object sqlValue) {
    if (kind == Kind.MAP) {
      if (index == 0) {
        Platform.putLong(writer.getBuffer(), start, (long) writer.cursor() - start - WORD);
      }
      return;
    }
    CatalystSink child = children[kind == Kind.ARRAY ? 0 : index];
    if (sqlValue == child) {
      writer.setOffsetAndSizeFromPreviousCursor(index, ((UnsafeSink) child).start);
    } else if (sqlValue == null) {
      setNull(index, child);
    } else if (sqlValue instanceof UTF8String) {
      writer.write(index, (UTF8String) sqlValue);
    } else {
      setOther(index, child, sqlValue);
    }
  }

  private void setOther(int index, CatalystSink child, Object sqlValue) {
    Primitive boxed = Primitive.ofBox(sqlValue);
    if (boxed != null) {
      setBits(index, boxed, boxed.bits(sqlValue));
    } else if (child.kind == Kind.DECIMAL) {
      setDecimal(index, (Decimal) sqlValue, (DecimalType) child.type);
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

  private void setDecimal(int index, @Nullable Decimal value, DecimalType type) {
    writer.write(index, value, type.precision(), type.scale());
  }

  private void setNull(int index, CatalystSink child) {
    if (kind == Kind.STRUCT
        && child.kind == Kind.DECIMAL
        && ((DecimalType) child.type).precision() > Decimal.MAX_LONG_DIGITS()) {
      // A row keeps room for a wide decimal even when it is NULL.
      setDecimal(index, null, (DecimalType) child.type);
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
    switch (member) {
      case BOOLEAN:
      case BYTE:
        writer.write(index, (byte) bits);
        break;
      case SHORT:
        writer.write(index, (short) bits);
        break;
      case INT:
        writer.write(index, (int) bits);
        break;
      case FLOAT:
        writer.write(index, (float) Double.longBitsToDouble(bits));
        break;
      default:
        writer.write(index, bits);
    }
  }

  /** A nested container is in place already, and stands for itself. */
  @Override
  public Object close() {
    return outermost ? copyOut() : this;
  }

  private Object copyOut() {
    int base = Platform.BYTE_ARRAY_OFFSET;
    byte[] bytes = Arrays.copyOfRange(writer.getBuffer(), start - base, writer.cursor() - base);
    if (kind == Kind.STRUCT) {
      UnsafeRow row = new UnsafeRow(children.length);
      row.pointTo(bytes, bytes.length);
      return row;
    }
    if (kind == Kind.ARRAY) {
      UnsafeArrayData array = new UnsafeArrayData();
      array.pointTo(bytes, base, bytes.length);
      return array;
    }
    UnsafeMapData map = new UnsafeMapData();
    map.pointTo(bytes, base, bytes.length);
    return map;
  }
}
