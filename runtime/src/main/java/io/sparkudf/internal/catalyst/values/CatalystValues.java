package io.sparkudf.internal.catalyst.values;

import static java.util.Objects.requireNonNull;

import io.sparkudf.internal.types.Slot;
import io.sparkudf.internal.types.SqlKind;
import io.sparkudf.internal.types.SqlTimes;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.expressions.SpecializedGettersReader;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.UserDefinedType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Converts between standard values and Catalyst's. */
public final class CatalystValues {
  private CatalystValues() {}

  /** A member of a row or an array, which is not NULL; for one that SQL left out, its default. */
  static Object read(SpecializedGetters container, int ordinal, Slot slot) {
    return ordinal == Slot.NOWHERE
        ? requireNonNull(slot.defaultValue())
        : read(container, ordinal, slot.kind(), slot.sqlType());
  }

  /** Returns a member of a row or an array, or null for a NULL. */
  static @Nullable Object readOrNull(SpecializedGetters container, int ordinal, DataType type) {
    return container.isNullAt(ordinal) ? null : read(container, ordinal, SqlKind.of(type), type);
  }

  static Object read(SpecializedGetters container, int ordinal, SqlKind kind, DataType type) {
    switch (kind) {
      case STRING:
        return container.getUTF8String(ordinal);
      case INT:
      case DATE:
        return container.getInt(ordinal);
      case LONG:
      case TIMESTAMP:
      case TIMESTAMP_NTZ:
        return container.getLong(ordinal);
      case FLOAT:
        return container.getFloat(ordinal);
      case DOUBLE:
        return container.getDouble(ordinal);
      case ARRAY:
        return container.getArray(ordinal);
      case STRUCT:
        return container.getStruct(ordinal, ((StructType) type).fields().length);
      case OTHER:
        // The general getter of a column vector's row lacks some types, such as TIME.
        return SpecializedGettersReader.read(container, ordinal, type, false, true);
      default:
        return container.get(ordinal, type);
    }
  }

  /** Analysis has checked that the slot takes values of its SQL type. */
  static Object toJava(Object value, Slot slot) {
    if (slot.isStandard()) {
      return toStandard(value, slot.kind());
    }
    if (slot.isEnum()) {
      return slot.converter(EnumsByBytes::new).apply(value);
    }
    if (slot.isOpaque()) {
      return OpaqueType.wrap(value, slot);
    }
    Object standard =
        slot.defaultValue() != null
            ? value
            : slot.kind().isScalar()
                ? toStandard(value, slot.kind())
                : slot.converter(JavaValues::of).apply(value);
    return requireNonNull(slot.toJava(standard));
  }

  /**
   * A scalar as a standard value that the caller owns. What one of our calls has handed to the next
   * is one already.
   */
  public static Object toStandard(Object value, SqlKind kind) {
    switch (kind) {
      case STRING:
        return value instanceof UTF8String ? Utf8.decode((UTF8String) value) : value;
      case BINARY:
        return ((byte[]) value).clone();
      case DECIMAL:
        return value instanceof Decimal ? ((Decimal) value).toJavaBigDecimal() : value;
      case DATE:
        return EpochDays.toDate((Integer) value);
      case TIMESTAMP:
        return SqlTimes.instant((Long) value);
      case TIMESTAMP_NTZ:
        return SqlTimes.localDateTime((Long) value);
      case DURATION:
        return SqlTimes.duration((Long) value);
      case PERIOD:
        return Period.ofMonths((Integer) value).normalized();
      default:
        return value;
    }
  }

  public static Object fromStandard(Object standard, SqlKind kind, DataType type) {
    switch (kind) {
      case STRING:
        return UTF8String.fromString((String) standard);
      case DECIMAL:
        return decimal((BigDecimal) standard, (DecimalType) type);
      case DATE:
        return EpochDays.of((LocalDate) standard);
      case TIMESTAMP:
        return SqlTimes.micros((Instant) standard);
      case TIMESTAMP_NTZ:
        return SqlTimes.micros((LocalDateTime) standard);
      case DURATION:
        return SqlTimes.micros((Duration) standard);
      case PERIOD:
        return (int) ((Period) standard).toTotalMonths();
      default:
        return standard;
    }
  }

  static Decimal decimal(BigDecimal value, DecimalType type) {
    return type.precision() <= Decimal.MAX_LONG_DIGITS()
        ? Decimal.createUnsafe(
            value.scaleByPowerOfTen(type.scale()).longValue(), type.precision(), type.scale())
        : Decimal.apply(value, type.precision(), type.scale());
  }

  /** A column vector's row knows a user-defined type only by the type that stores it. */
  public static DataType storedAs(DataType type) {
    return type instanceof UserDefinedType ? ((UserDefinedType<?>) type).sqlType() : type;
  }
}
