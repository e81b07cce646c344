package io.sparkudf.internal.direct;

import io.sparkudf.internal.conversion.SqlTimes;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.util.Arrays;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.ByteType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.DayTimeIntervalType;
import org.apache.spark.sql.types.Decimal;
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
import org.apache.spark.unsafe.types.UTF8String;

/**
 * The SQL types, as far as Catalyst holds them differently, and the way to and from plain values.
 */
public enum Kind {
  BOOLEAN(BooleanType.class),
  BYTE(ByteType.class),
  SHORT(ShortType.class),
  INT(IntegerType.class),
  LONG(LongType.class),
  FLOAT(FloatType.class),
  DOUBLE(DoubleType.class),
  STRING(StringType.class) {
    @Override
    public Object toPlain(Object sqlValue) {
      return Utf8.decode((UTF8String) sqlValue);
    }

    @Override
    public Object toSql(Object plain, DataType type) {
      return UTF8String.fromString((String) plain);
    }
  },
  BINARY(BinaryType.class) {
    @Override
    public Object toPlain(Object sqlValue) {
      return ((byte[]) sqlValue).clone();
    }
  },
  DECIMAL(DecimalType.class) {
    @Override
    public Object toPlain(Object sqlValue) {
      return ((Decimal) sqlValue).toJavaBigDecimal();
    }

    @Override
    public Object toSql(Object plain, DataType type) {
      BigDecimal value = (BigDecimal) plain;
      int precision = ((DecimalType) type).precision();
      int scale = ((DecimalType) type).scale();
      return precision <= Decimal.MAX_LONG_DIGITS()
          ? Decimal.createUnsafe(value.scaleByPowerOfTen(scale).longValue(), precision, scale)
          : Decimal.apply(value, precision, scale);
    }
  },
  DATE(DateType.class) {
    @Override
    public Object toPlain(Object sqlValue) {
      return EpochDays.toDate((Integer) sqlValue);
    }

    @Override
    public Object toSql(Object plain, DataType type) {
      return EpochDays.of((LocalDate) plain);
    }
  },
  TIMESTAMP(TimestampType.class) {
    @Override
    public Object toPlain(Object sqlValue) {
      return SqlTimes.instant((Long) sqlValue);
    }

    @Override
    public Object toSql(Object plain, DataType type) {
      return SqlTimes.micros((Instant) plain);
    }
  },
  TIMESTAMP_NTZ(TimestampNTZType.class) {
    @Override
    public Object toPlain(Object sqlValue) {
      return SqlTimes.localDateTime((Long) sqlValue);
    }

    @Override
    public Object toSql(Object plain, DataType type) {
      return SqlTimes.micros((LocalDateTime) plain);
    }
  },
  DURATION(DayTimeIntervalType.class) {
    @Override
    public Object toPlain(Object sqlValue) {
      return SqlTimes.duration((Long) sqlValue);
    }

    @Override
    public Object toSql(Object plain, DataType type) {
      return SqlTimes.micros((Duration) plain);
    }
  },
  PERIOD(YearMonthIntervalType.class) {
    @Override
    public Object toPlain(Object sqlValue) {
      return Period.ofMonths((Integer) sqlValue).normalized();
    }

    @Override
    public Object toSql(Object plain, DataType type) {
      return (int) ((Period) plain).toTotalMonths();
    }
  },
  ARRAY(ArrayType.class),
  MAP(MapType.class),
  STRUCT(StructType.class),
  OTHER(DataType.class);

  private final Class<? extends DataType> typeClass;

  Kind(Class<? extends DataType> typeClass) {
    this.typeClass = typeClass;
  }

  static Kind of(DataType type) {
    return Arrays.stream(values())
        .filter(kind -> kind.typeClass.isInstance(type))
        .findFirst()
        .orElse(OTHER);
  }

  /** A scalar as a plain value that the caller owns; anything else as it is. */
  public Object toPlain(Object sqlValue) {
    return sqlValue;
  }

  public Object toSql(Object plain, DataType type) {
    return plain;
  }

  /** This constant in generated code, where the JIT binds a call on it at no cost. */
  String inCode() {
    return Kind.class.getName() + "." + name();
  }
}
