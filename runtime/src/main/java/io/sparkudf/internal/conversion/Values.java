package io.sparkudf.internal.conversion;

import org.jspecify.annotations.Nullable;

/** The arguments of a user's method or constructor, as generated code takes them, by position. */
@SuppressWarnings("TypeParameterUnusedInFormals") // Generated code always names the type.
public class Values {
  private static final Object PRIMITIVE_RESULT = new Object();

  // Not final, which on Arm would cost each new object a memory barrier.
  private long[] primitives;
  private @Nullable Object[] references;

  private long resultBits;

  Values(long[] primitives, @Nullable Object[] references) {
    this.primitives = primitives;
    this.references = references;
  }

  /** Values in which each box also serves as a primitive. */
  public static Values ofBoxes(@Nullable Object[] boxes) {
    long[] primitives = new long[boxes.length];
    for (int i = 0; i < boxes.length; i++) {
      Object box = boxes[i];
      Primitive kind = Primitive.ofBox(box);
      primitives[i] = box == null || kind == null ? 0 : kind.bits(box);
    }
    return new Values(primitives, boxes);
  }

  public long[] primitives() {
    return primitives;
  }

  public long resultBits() {
    return resultBits;
  }

  public @Nullable Object[] references() {
    return references;
  }

  public boolean getBoolean(int index) {
    return primitives[index] != 0;
  }

  public byte getByte(int index) {
    return (byte) primitives[index];
  }

  public short getShort(int index) {
    return (short) primitives[index];
  }

  public int getInt(int index) {
    return (int) primitives[index];
  }

  public long getLong(int index) {
    return primitives[index];
  }

  public float getFloat(int index) {
    return (float) getDouble(index);
  }

  public double getDouble(int index) {
    return Double.longBitsToDouble(primitives[index]);
  }

  @SuppressWarnings("unchecked") // The processor chose the conversion from the same type.
  public <T> @Nullable T get(int index) {
    return (T) references[index];
  }

  /** Keeps a primitive result without a box, and returns a token that is not null. */
  public Object result(long value) {
    resultBits = value;
    return PRIMITIVE_RESULT;
  }

  public Object result(double value) {
    return result(Double.doubleToRawLongBits(value));
  }

  public Object result(boolean value) {
    return result(value ? 1L : 0L);
  }
}
