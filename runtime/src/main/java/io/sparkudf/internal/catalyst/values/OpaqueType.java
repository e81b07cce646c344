package io.sparkudf.internal.catalyst.values;

import static java.util.stream.Collectors.toList;

import io.sparkudf.internal.types.Slot;
import io.sparkudf.internal.types.SqlEquality;
import io.sparkudf.internal.types.SqlKind;
import io.sparkudf.internal.types.SqlTypes;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.catalyst.util.TypeUtils;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * The SQL type for which a type variable stands in one call. Its values are copied, never
 * converted, and compare as GROUP BY and ORDER BY compare them. For any thread.
 */
final class OpaqueType {
  private final Slot slot;
  private final DataType type;
  private final SqlKind kind;
  private final Copier copier;

  // Threads may race to set these, which most functions never need.
  private @Nullable Comparator<Object> order;
  private @Nullable List<UnaryOperator<Object>> fieldConverters;

  private OpaqueType(Slot slot) {
    this.slot = slot;
    this.type = SqlTypes.of(slot.type());
    this.kind = SqlKind.of(type);
    this.copier = new Copier(slot.sqlType(), type);
  }

  /** What the method gets for a value of Catalyst's. */
  static Object wrap(Object value, Slot slot) {
    return slot.converter(place -> new OpaqueType(place)::wrapCopy).apply(value);
  }

  private Object wrapCopy(Object value) {
    Object copy = copier.copy(value);
    if (isItsOwnBox()) {
      return copy;
    }
    if (slot.type().javaClass() == Number.class) {
      return copy instanceof Decimal
          ? ((Decimal) copy)
              .toJavaBigDecimal()
              .setScale(((DecimalType) type).scale(), RoundingMode.HALF_UP)
          : copy;
    }
    return slot.type().javaClass() == Row.class
        ? new OpaqueRow(this, copy)
        : new OpaqueValue(this, copy);
  }

  /** The value of Catalyst's that the method has handed back. */
  static Object unwrap(Object returned, Slot slot) {
    if (returned instanceof OpaqueValue && ((OpaqueValue) returned).type.isOf(slot.sqlType())) {
      return ((OpaqueValue) returned).value;
    }
    if (returned.getClass() == slot.kind().valueClass() && slot.kind().isPrimitive()) {
      return returned;
    }
    if (returned instanceof BigDecimal && slot.kind() == SqlKind.DECIMAL) {
      BigDecimal number = (BigDecimal) returned;
      DecimalType type = (DecimalType) slot.sqlType();
      if (number.scale() == type.scale() && number.precision() <= type.precision()) {
        return Decimal.apply(number, type.precision(), type.scale());
      }
    }
    throw slot.badResult("is not of the type that the arguments gave its type variable", returned);
  }

  /** Java compares these boxes as SQL does. It does not take -0.0 for 0.0. */
  private boolean isItsOwnBox() {
    return kind.isInteger() || kind == SqlKind.BOOLEAN;
  }

  @SuppressWarnings("ReferenceEquality")
  boolean isOf(DataType other) {
    return type == other || type.equals(other);
  }

  DataType sqlType() {
    return type;
  }

  int compare(Object one, Object other) {
    Comparator<Object> known = order;
    if (known == null) {
      known = TypeUtils.getInterpretedOrdering(type);
      order = known;
    }
    return known.compare(one, other);
  }

  /** An object that equals another exactly where GROUP BY groups their values. */
  Object keyOf(Object value) {
    return kind == SqlKind.STRING ? value : keyOf(value, type);
  }

  static Object keyOf(Object value, DataType declared) {
    DataType type = CatalystValues.storedAs(declared);
    if (value instanceof InternalRow) {
      StructField[] fields = ((StructType) type).fields();
      return keysOf((InternalRow) value, fields.length, i -> fields[i].dataType());
    }
    if (value instanceof ArrayData) {
      return keysOf((ArrayData) value, ((ArrayType) type).elementType());
    }
    if (value instanceof MapData) {
      return JavaValues.zip(
          keysOf(((MapData) value).keyArray(), ((MapType) type).keyType()),
          keysOf(((MapData) value).valueArray(), ((MapType) type).valueType()));
    }
    return SqlEquality.keyOf(
        value instanceof Decimal ? ((Decimal) value).toJavaBigDecimal() : value);
  }

  private static List<@Nullable Object> keysOf(ArrayData array, DataType element) {
    return keysOf(array, array.numElements(), i -> element);
  }

  private static List<@Nullable Object> keysOf(
      SpecializedGetters members, int size, IntFunction<DataType> typeAt) {
    List<@Nullable Object> keys = new ArrayList<>(size);
    for (int i = 0; i < size; i++) {
      DataType type = CatalystValues.storedAs(typeAt.apply(i));
      Object member = CatalystValues.readOrNull(members, i, type);
      keys.add(member == null ? null : keyOf(member, type));
    }
    return keys;
  }

  String show(Object value) {
    Object natural = JavaValues.natural(type, slot.settings()).apply(value);
    return natural instanceof byte[] ? Arrays.toString((byte[]) natural) : natural.toString();
  }

  /** A struct's field, as Spark would give it to a UDF. */
  @Nullable Object field(InternalRow struct, int ordinal) {
    List<UnaryOperator<Object>> converters = fieldConverters;
    if (converters == null) {
      converters =
          Collections.unmodifiableList(
              SqlTypes.children(type).stream()
                  .map(field -> JavaValues.asForAUdf(field, slot.settings()))
                  .collect(toList()));
      fieldConverters = converters;
    }
    Object field =
        CatalystValues.readOrNull(
            struct, ordinal, ((StructType) type).fields()[ordinal].dataType());
    return field == null ? null : converters.get(ordinal).apply(field);
  }
}
