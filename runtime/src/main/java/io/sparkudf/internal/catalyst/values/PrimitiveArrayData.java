package io.sparkudf.internal.catalyst.values;

import java.lang.reflect.Array;
import java.util.Arrays;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.jspecify.annotations.Nullable;

/**
 * An array of primitives that is boxed only on demand. Spark compares some values as objects, and
 * an {@code UnsafeArrayData} never equals the generic array that a hand-written UDF gives.
 */
final class PrimitiveArrayData extends GenericArrayData {
  private static final long serialVersionUID = 1L;

  @SuppressWarnings("serial") // It is an array of primitives.
  private final Object values;

  private final int size;

  /** What the superclass reads. Threads may race to set it. */
  private transient volatile @Nullable Object @Nullable [] boxes;

  /** Copies the array. */
  @SuppressWarnings("SuspiciousSystemArraycopy")
  PrimitiveArrayData(Object primitives) {
    super((Object[]) null);
    size = Array.getLength(primitives);
    values = Array.newInstance(primitives.getClass().getComponentType(), size);
    System.arraycopy(primitives, 0, values, 0, size);
  }

  @Override
  public @Nullable Object[] array() {
    @Nullable Object[] known = boxes;
    if (known == null) {
      known = new Object[size];
      Arrays.setAll(known, i -> BulkCopies.box(values, i));
      boxes = known;
    }
    return known;
  }

  @Override
  public void setNullAt(int index) {
    update(index, null);
  }

  @Override
  public void update(int index, @Nullable Object value) {
    throw new UnsupportedOperationException("Spark changes only a copy of a result.");
  }

  @Override
  public int numElements() {
    return size;
  }

  @Override
  public boolean isNullAt(int index) {
    return false;
  }

  @Override
  public int getInt(int index) {
    return ((int[]) values)[index];
  }

  @Override
  public long getLong(int index) {
    return ((long[]) values)[index];
  }

  @Override
  public float getFloat(int index) {
    return ((float[]) values)[index];
  }

  @Override
  public double getDouble(int index) {
    return ((double[]) values)[index];
  }

  @Override
  public int[] toIntArray() {
    return ((int[]) values).clone();
  }

  @Override
  public long[] toLongArray() {
    return ((long[]) values).clone();
  }

  @Override
  public float[] toFloatArray() {
    return ((float[]) values).clone();
  }

  @Override
  public double[] toDoubleArray() {
    return ((double[]) values).clone();
  }
}
