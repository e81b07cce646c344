package io.sparkudf.internal.types;

import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;

/** The SQL types, as far as their values are held differently. */
@SuppressWarnings("ImmutableEnumChecker") // Spark's types are immutable.
public enum SqlKind {
  BOOLEAN(DataTypes.BooleanType, Boolean.class),
  BYTE(DataTypes.ByteType, Byte.class),
  SHORT(DataTypes.ShortType, Short.class),
  INT(DataTypes.IntegerType, Integer.class),
  LONG(DataTypes.LongType, Long.class),
  FLOAT(DataTypes.FloatType, Float.class),
  DOUBLE(DataTypes.DoubleType, Double.class),
  DECIMAL(DataTypes.createDecimalType(38, 18), BigDecimal.class),
  STRING(DataTypes.StringType, String.class),
  BINARY(DataTypes.BinaryType, byte[].class),
  DATE(DataTypes.DateType, LocalDate.class),
  TIMESTAMP(DataTypes.TimestampType, Instant.class),
  TIMESTAMP_NTZ(DataTypes.TimestampNTZType, LocalDateTime.class),
  DURATION(DataTypes.createDayTimeIntervalType(), Duration.class),
  PERIOD(DataTypes.createYearMonthIntervalType(), Period.class),
  ARRAY(DataTypes.createArrayType(DataTypes.NullType), List.class),
  MAP(DataTypes.createMapType(DataTypes.NullType, DataTypes.NullType), Map.class),
  STRUCT(new StructType(), Row.class),
  /** A user-defined type, the type of an untyped NULL, or one that Spark has added since. */
  OTHER(DataTypes.NullType, Object.class);

  private static final SqlKind[] ALL = values();

  private final DataType sqlType;
  private final Class<?> valueClass;

  SqlKind(DataType sqlType, Class<?> valueClass) {
    this.sqlType = sqlType;
    this.valueClass = valueClass;
  }

  public static SqlKind of(DataType type) {
    if (type instanceof StringType) {
      return STRING; // Its collations have subclasses.
    }
    for (SqlKind kind : ALL) {
      if (kind.sqlType.getClass() == type.getClass()) {
        return kind;
      }
    }
    return OTHER;
  }

  /** The kind whose standard values have exactly this class. */
  public static SqlKind ofClass(Class<?> valueClass) {
    for (SqlKind kind : ALL) {
      if (kind.valueClass == valueClass) {
        return kind;
      }
    }
    return OTHER;
  }

  /** The SQL type that a result of this kind has by default. */
  public DataType sqlType() {
    return sqlType;
  }

  public Class<?> valueClass() {
    return valueClass;
  }

  public boolean isInteger() {
    return this == LONG || this == INT || this == SHORT || this == BYTE;
  }

  public boolean isFloating() {
    return this == DOUBLE || this == FLOAT;
  }

  public boolean isPrimitive() {
    return this == BOOLEAN || isInteger() || isFloating();
  }

  public boolean isTime() {
    return this == DATE || this == TIMESTAMP || this == TIMESTAMP_NTZ;
  }

  boolean isInterval() {
    return this == DURATION || this == PERIOD;
  }

  public boolean isScalar() {
    return compareTo(ARRAY) < 0;
  }
}
