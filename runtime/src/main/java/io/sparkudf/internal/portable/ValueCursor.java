package io.sparkudf.internal.portable;

import static java.util.Objects.requireNonNull;

import io.sparkudf.internal.cursors.Cursor;
import io.sparkudf.internal.cursors.RowBinaries;
import io.sparkudf.internal.spi.In;
import io.sparkudf.internal.types.LegacyTimes;
import io.sparkudf.internal.types.Slot;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.spark.sql.Row;
import org.jspecify.annotations.Nullable;

/**
 * Reads the objects that Spark gives a {@code UDFn}. Their classes tell their SQL types. Every slow
 * path is a static method, since a cursor that is passed on must be allocated on the heap.
 */
abstract class ValueCursor extends Cursor {
  private ValueCursor(Slot container) {
    super(container);
  }

  abstract @Nullable Object at(int index);

  @Override
  public final boolean isNull(int index) {
    return at(index) == null;
  }

  @Override
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  public final <T> T get(int index) {
    return (T) toJava(at(index), container.child(index));
  }

  private static Object toJava(@Nullable Object value, Slot slot) {
    Object converted = convert(requireNonNull(value), slot);
    if (converted == null) {
      throw slot.wrongType(SparkValues.typeOf(value));
    }
    return converted;
  }

  private static @Nullable Object convert(Object value, Slot slot) {
    Class<?> wanted = slot.type().javaClass();
    if (slot.isOpaque()) {
      return UntypedValues.opaque(value, wanted);
    }
    if (wanted == Row.class && value instanceof Row) {
      // The method's row must share no byte array with another column.
      Row row = (Row) value;
      return slot.rowShapes().hasBinary(SparkValues.schemaOf(row)) ? RowBinaries.unshare(row) : row;
    }
    return wanted == Object.class && slot.type().sqlType() == null
        ? UntypedValues.natural(value)
        : slot.toJava(SparkValues.standard(value));
  }

  private static OfRow cursorOver(Row row, Slot unbound) {
    return new OfRow(unbound.rowShapes().slotFor(SparkValues.schemaOf(row)), row);
  }

  @Override
  public final boolean getBoolean(int index) {
    Object value = at(index);
    return (Boolean) (value instanceof Boolean ? value : toJava(value, container.child(index)));
  }

  @Override
  public final int getInt(int index) {
    Object value = at(index);
    return (Integer) (value instanceof Integer ? value : toJava(value, container.child(index)));
  }

  @Override
  public final long getLong(int index) {
    Object value = at(index);
    return value instanceof Integer
        ? (Integer) value
        : (Long) (value instanceof Long ? value : toJava(value, container.child(index)));
  }

  @Override
  public final float getFloat(int index) {
    Object value = at(index);
    return (Float) (value instanceof Float ? value : toJava(value, container.child(index)));
  }

  @Override
  public final double getDouble(int index) {
    Object value = at(index);
    return (Double) (value instanceof Double ? value : toJava(value, container.child(index)));
  }

  @Override
  public final String getString(int index) {
    Object value = at(index);
    return (String) (value instanceof String ? value : toJava(value, container.child(index)));
  }

  @Override
  public final BigDecimal getDecimal(int index) {
    Object value = at(index);
    return (BigDecimal)
        (value instanceof BigDecimal ? value : toJava(value, container.child(index)));
  }

  @Override
  public final LocalDate getDate(int index) {
    Object value = at(index);
    if (value instanceof LocalDate) {
      return (LocalDate) value;
    }
    return value instanceof java.sql.Date
        ? LegacyTimes.toLocalDate((java.sql.Date) value)
        : (LocalDate) toJava(value, container.child(index));
  }

  @Override
  public final In getStruct(int index) {
    Object value = at(index);
    Slot slot = container.child(index);
    if (!(value instanceof Row)) {
      throw slot.wrongType(SparkValues.typeOf(value));
    }
    return cursorOver((Row) value, slot);
  }

  @Override
  public final In getArray(int index) {
    Object value = requireNonNull(at(index));
    Slot slot = container.child(index);
    if (value instanceof PackedVarargs) {
      Row columns = ((PackedVarargs) value).columns;
      return cursorOver(columns, slot);
    }
    return new OfArray(slot, require(SparkValues.elements(value), value, slot));
  }

  @Override
  public final In getKeys(int index) {
    return entries(requireNonNull(at(index)), container.child(index), 0);
  }

  @Override
  public final In getValues(int index) {
    return entries(requireNonNull(at(index)), container.child(index), 1);
  }

  private static Cursor entries(Object map, Slot slot, int side) {
    return new OfArray(slot.side(side), require(SparkValues.entries(map, side), map, slot));
  }

  private static Object[] require(Object @Nullable [] members, Object value, Slot slot) {
    if (members == null) {
      throw slot.wrongType(SparkValues.typeOf(value));
    }
    return members;
  }

  @Override
  @SuppressWarnings("unchecked") // The slot of the values has that type.
  public final <V> Map<String, @Nullable V> getTextMap(int index) {
    return (Map<String, @Nullable V>)
        (Map<?, ?>) textMap(requireNonNull(at(index)), container.child(index));
  }

  private static Map<Object, @Nullable Object> textMap(Object given, Slot slot) {
    Map<Object, @Nullable Object> map = new LinkedHashMap<>(2 * SparkValues.sizeOfMap(given));
    Class<?> valueClass = slot.child(1).type().javaClass();
    boolean isMap =
        SparkValues.forEachEntry(
            given,
            (key, value) ->
                map.put(
                    key instanceof String ? key : toJava(key, slot.child(0)),
                    value == null
                            || (value.getClass() == valueClass
                                && (value instanceof String || value instanceof Number))
                        ? value
                        : toJava(value, slot.child(1))));
    if (!isMap) {
      throw slot.wrongType(SparkValues.typeOf(given));
    }
    return map;
  }

  /** A call's arguments, an array's elements, or a map's keys or values. */
  static final class OfArray extends ValueCursor {
    private @Nullable Object[] values;

    OfArray(Slot container, @Nullable Object[] values) {
      super(container);
      this.values = values;
    }

    @Override
    @Nullable Object at(int index) {
      return values[index];
    }

    @Override
    public int size() {
      return values.length;
    }
  }

  private static final class OfRow extends ValueCursor {
    private Row row;

    OfRow(Slot container, Row row) {
      super(container);
      this.row = row;
    }

    @Override
    @Nullable Object at(int index) {
      Slot field = container.child(index);
      return field.ordinal() == Slot.NOWHERE ? field.defaultValue() : row.get(field.ordinal());
    }

    @Override
    public int size() {
      return container.childCount();
    }
  }
}
