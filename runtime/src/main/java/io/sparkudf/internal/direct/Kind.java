package io.sparkudf.internal.direct;

import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.ByteType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.DayTimeIntervalType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.DoubleType;
import org.apache.spark.sql.types.FloatType;
import org.apache.spark.sql.types.IntegerType;
import org.apache.spark.sql.types.LongType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.ShortType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;
import org.apache.spark.sql.types.YearMonthIntervalType;

/** The SQL types, as far as Catalyst holds them differently. */
enum Kind {
  BOOLEAN,
  BYTE,
  SHORT,
  INT,
  LONG,
  FLOAT,
  DOUBLE,
  STRING,
  BINARY,
  DECIMAL,
  DATE,
  TIMESTAMP,
  TIMESTAMP_NTZ,
  DURATION,
  PERIOD,
  ARRAY,
  MAP,
  STRUCT,
  OTHER;

  private static final Map<Class<?>, Kind> BY_CLASS = new LinkedHashMap<>();

  static {
    BY_CLASS.put(BooleanType.class, BOOLEAN);
    BY_CLASS.put(ByteType.class, BYTE);
    BY_CLASS.put(ShortType.class, SHORT);
    BY_CLASS.put(IntegerType.class, INT);
    BY_CLASS.put(LongType.class, LONG);
    BY_CLASS.put(FloatType.class, FLOAT);
    BY_CLASS.put(DoubleType.class, DOUBLE);
    BY_CLASS.put(StringType.class, STRING);
    BY_CLASS.put(BinaryType.class, BINARY);
    BY_CLASS.put(DecimalType.class, DECIMAL);
    BY_CLASS.put(DateType.class, DATE);
    BY_CLASS.put(TimestampType.class, TIMESTAMP);
    BY_CLASS.put(TimestampNTZType.class, TIMESTAMP_NTZ);
    BY_CLASS.put(DayTimeIntervalType.class, DURATION);
    BY_CLASS.put(YearMonthIntervalType.class, PERIOD);
    BY_CLASS.put(ArrayType.class, ARRAY);
    BY_CLASS.put(MapType.class, MAP);
    BY_CLASS.put(StructType.class, STRUCT);
  }

  static Kind of(DataType type) {
    return BY_CLASS.entrySet().stream()
        .filter(entry -> entry.getKey().isInstance(type))
        .map(Map.Entry::getValue)
        .findFirst()
        .orElse(OTHER);
  }
}
