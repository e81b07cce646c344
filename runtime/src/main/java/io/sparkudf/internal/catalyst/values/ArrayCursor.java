package io.sparkudf.internal.catalyst.values;

import io.sparkudf.internal.spi.In;
import io.sparkudf.internal.types.Slot;
import io.sparkudf.internal.types.SqlKind;
import java.util.Arrays;
import java.util.function.IntFunction;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Reads an array's elements, or a map's keys or values. */
final class ArrayCursor extends CatalystCursor {
  private ArrayData array;
  private Slot element;
  private int size;

  ArrayCursor(Slot container, ArrayData array) {
    super(container);
    this.array = array;
    this.element = container.child(0);
    this.size = array.numElements();
  }

  @Override
  Object value(int index) {
    return CatalystValues.read(array, index, element);
  }

  private static Object convert(ArrayData array, int index, Slot element) {
    return CatalystValues.toJava(CatalystValues.read(array, index, element), element);
  }

  @Override
  public int getInt(int index) {
    return element.kind() == SqlKind.INT
        ? array.getInt(index)
        : (Integer) convert(array, index, element);
  }

  @Override
  public long getLong(int index) {
    return element.kind() == SqlKind.LONG
        ? array.getLong(index)
        : (Long) convert(array, index, element);
  }

  @Override
  public double getDouble(int index) {
    return element.kind() == SqlKind.DOUBLE
        ? array.getDouble(index)
        : (Double) convert(array, index, element);
  }

  @Override
  public String getString(int index) {
    return element.kind() == SqlKind.STRING
        ? Utf8.decode(array.getUTF8String(index))
        : (String) convert(array, index, element);
  }

  @Override
  public In getStruct(int index) {
    return new RowCursor(
        element, array.getStruct(index, ((StructType) element.sqlType()).fields().length));
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public boolean isNull(int index) {
    return array.isNullAt(index);
  }

  @Override
  public boolean hasNull() {
    return BulkCopies.hasNull(array);
  }

  @Override
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  public <A> A toPrimitives() {
    Object copy =
        element.kind().valueClass() == element.type().javaClass()
            ? BulkCopies.primitives(array, element.kind())
            : null;
    return copy != null ? (A) copy : super.toPrimitives();
  }

  /** The scalar elements, for a caller that may ask for them after Spark has reused its buffers. */
  IntFunction<@Nullable Object> detach() {
    if (element.type().javaClass() == String.class && element.kind() == SqlKind.STRING) {
      return EncodedStrings.copyOf(array)::apply;
    }
    Object primitives =
        element.kind().valueClass() == element.type().javaClass() && !hasNull()
            ? BulkCopies.primitives(array, element.kind())
            : null;
    if (primitives != null) {
      return index -> BulkCopies.box(primitives, index);
    }
    Object[] values = new Object[size];
    Arrays.setAll(values, i -> isNull(i) ? null : get(i));
    return index -> values[index];
  }
}
