package io.sparkudf.internal.catalyst.values;

import io.sparkudf.internal.spi.In;
import io.sparkudf.internal.types.Slot;
import io.sparkudf.internal.types.SqlKind;
import org.apache.spark.sql.catalyst.InternalRow;

/**
 * Reads a struct's fields, or a call's arguments. Where they lie as Java declares them, a getter
 * looks at no slot, and is small enough for the JIT to inline.
 */
public final class RowCursor extends CatalystCursor {
  private InternalRow row;
  private boolean aligned;

  public RowCursor(Slot container, InternalRow row) {
    super(container);
    this.row = row;
    this.aligned = container.isAligned();
  }

  @Override
  public int size() {
    return container.childCount();
  }

  @Override
  public boolean isNull(int index) {
    return aligned ? row.isNullAt(index) : isNull(row, container.child(index));
  }

  private static boolean isNull(InternalRow row, Slot slot) {
    return slot.ordinal() != Slot.NOWHERE
        ? row.isNullAt(slot.ordinal())
        : slot.defaultValue() == null && !slot.isSpread();
  }

  @Override
  Object value(int index) {
    Slot slot = container.child(index);
    return CatalystValues.read(row, slot.ordinal(), slot);
  }

  private static Object convert(InternalRow row, Slot slot) {
    return CatalystValues.toJava(CatalystValues.read(row, slot.ordinal(), slot), slot);
  }

  @Override
  public boolean getBoolean(int index) {
    return aligned ? row.getBoolean(index) : (Boolean) convert(row, container.child(index));
  }

  @Override
  public int getInt(int index) {
    return aligned ? row.getInt(index) : getInt(row, container.child(index));
  }

  private static int getInt(InternalRow row, Slot slot) {
    return slot.kind() == SqlKind.INT ? row.getInt(slot.ordinal()) : (Integer) convert(row, slot);
  }

  @Override
  public long getLong(int index) {
    return aligned ? row.getLong(index) : getLong(row, container.child(index));
  }

  private static long getLong(InternalRow row, Slot slot) {
    return slot.kind() == SqlKind.LONG ? row.getLong(slot.ordinal()) : (Long) convert(row, slot);
  }

  @Override
  public double getDouble(int index) {
    return aligned ? row.getDouble(index) : getDouble(row, container.child(index));
  }

  private static double getDouble(InternalRow row, Slot slot) {
    return slot.kind() == SqlKind.DOUBLE
        ? row.getDouble(slot.ordinal())
        : (Double) convert(row, slot);
  }

  @Override
  public String getString(int index) {
    return aligned
        ? Utf8.decode(row.getUTF8String(index))
        : (String) convert(row, container.child(index));
  }

  @Override
  public In getArray(int index) {
    Slot slot = container.child(index);
    if (slot.kind() == SqlKind.ARRAY) {
      return new ArrayCursor(slot, row.getArray(slot.ordinal()));
    }
    return slot.isSpread() ? new RowCursor(slot, row) : getStruct(index);
  }
}
