package io.sparkudf.internal.portable;

import io.sparkudf.internal.conversion.DecimalConversion;
import io.sparkudf.internal.conversion.Primitive;
import io.sparkudf.internal.conversion.Source;
import java.math.BigDecimal;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.ObjectType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Tells a value's SQL type from the value, for messages. */
final class ValueTypes {
  private static final Map<Class<?>, DataType> SCALARS = new HashMap<>();

  static {
    SCALARS.put(String.class, DataTypes.StringType);
    SCALARS.put(byte[].class, DataTypes.BinaryType);
    SCALARS.put(java.sql.Date.class, DataTypes.DateType);
    SCALARS.put(LocalDate.class, DataTypes.DateType);
    SCALARS.put(Timestamp.class, DataTypes.TimestampType);
    SCALARS.put(Instant.class, DataTypes.TimestampType);
    SCALARS.put(LocalDateTime.class, DataTypes.TimestampNTZType);
    SCALARS.put(Duration.class, DataTypes.createDayTimeIntervalType());
    SCALARS.put(Period.class, DataTypes.createYearMonthIntervalType());
  }

  private ValueTypes() {}

  static DataType of(@Nullable Object value) {
    if (value == null) {
      return DataTypes.NullType;
    }
    Primitive kind = Primitive.ofBox(value);
    if (kind != null) {
      return kind.sqlType();
    }
    if (value instanceof BigDecimal) {
      return DecimalConversion.typeOf((BigDecimal) value);
    }
    if (value instanceof Row) {
      return schemaOf((Row) value);
    }
    Object elements = RowSource.INSTANCE.elements(value);
    if (elements != null) {
      return DataTypes.createArrayType(ofFirst(elements));
    }
    Object[] entries = RowSource.INSTANCE.entries(value);
    if (entries != null) {
      return DataTypes.createMapType(ofFirst(entries[0]), ofFirst(entries[1]));
    }
    return SCALARS.getOrDefault(value.getClass(), new ObjectType(value.getClass()));
  }

  /** A row that Java code built has no schema; its fields are named as Spark would name them. */
  static StructType schemaOf(Row row) {
    StructType schema = row.schema();
    if (schema != null) {
      return schema;
    }
    StructField[] fields = new StructField[row.length()];
    Arrays.setAll(fields, i -> DataTypes.createStructField("col" + (i + 1), of(row.get(i)), true));
    return new StructType(fields);
  }

  private static DataType ofFirst(Object container) {
    Source source = RowSource.INSTANCE;
    for (int i = 0; i < source.size(container); i++) {
      if (!source.isNull(container, i)) {
        return of(source.get(container, i));
      }
    }
    return DataTypes.NullType;
  }
}
