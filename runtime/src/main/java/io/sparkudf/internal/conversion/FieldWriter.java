package io.sparkudf.internal.conversion;

import org.jspecify.annotations.Nullable;

/** Takes the fields of a record or a bean from generated code, in order. */
public final class FieldWriter {
  private final Member[] fields;
  private final Sink sink;
  private final Sink.Container struct;

  FieldWriter(Member[] fields, Sink sink, Sink.Container struct) {
    this.fields = fields;
    this.sink = sink;
    this.struct = struct;
  }

  public void put(int index, boolean value) {
    struct.setBits(index, Primitive.BOOLEAN, value ? 1 : 0);
  }

  public void put(int index, byte value) {
    struct.setBits(index, Primitive.BYTE, value);
  }

  public void put(int index, short value) {
    struct.setBits(index, Primitive.SHORT, value);
  }

  public void put(int index, int value) {
    struct.setBits(index, Primitive.INT, value);
  }

  public void put(int index, long value) {
    struct.setBits(index, Primitive.LONG, value);
  }

  public void put(int index, float value) {
    struct.setBits(index, Primitive.FLOAT, Double.doubleToRawLongBits(value));
  }

  public void put(int index, double value) {
    struct.setBits(index, Primitive.DOUBLE, Double.doubleToRawLongBits(value));
  }

  public void put(int index, @Nullable Object value) throws Throwable {
    Member field = fields[index];
    try {
      struct.set(index, value == null ? null : field.conversion().write(value, sink.child(index)));
    } catch (ConversionException e) {
      throw e.within("." + field.name());
    }
  }
}
