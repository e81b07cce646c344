package io.sparkudf.internal.conversion;

import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.function.Function;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DateType;
import org.apache.spark.sql.types.TimestampNTZType;
import org.apache.spark.sql.types.TimestampType;
import org.jspecify.annotations.Nullable;

/**
 * {@code Instant} or {@code LocalDateTime}; either takes a date or a timestamp as Spark casts it.
 */
final class TimestampConversion extends ScalarConversion {
  private final boolean zoned;

  TimestampConversion(boolean zoned) {
    super(zoned ? DataTypes.TimestampType : DataTypes.TimestampNTZType);
    this.zoned = zoned;
  }

  @Override
  int distanceOfTyped(DataType given, Settings settings) {
    if (given instanceof DateType) {
      return zoned ? Distance.LOSSLESS + 1 : Distance.LOSSLESS;
    }
    if (given instanceof TimestampType || given instanceof TimestampNTZType) {
      return given.equals(sqlType()) ? Distance.EXACT : Distance.LOSSLESS;
    }
    throw wrongType(given);
  }

  @Override
  public Function<Object, @Nullable Object> fromPlain(Settings settings) {
    ZoneId zone = settings.zone();
    return zoned ? plain -> instant(plain, zone) : plain -> localDateTime(plain, zone);
  }

  private static @Nullable Object instant(Object plain, ZoneId zone) {
    if (plain instanceof LocalDate) {
      return ((LocalDate) plain).atStartOfDay(zone).toInstant();
    }
    if (plain instanceof LocalDateTime) {
      return ((LocalDateTime) plain).atZone(zone).toInstant();
    }
    return plain instanceof Instant ? plain : null;
  }

  private static @Nullable Object localDateTime(Object plain, ZoneId zone) {
    if (plain instanceof LocalDate) {
      return ((LocalDate) plain).atStartOfDay();
    }
    if (plain instanceof Instant) {
      return LocalDateTime.ofInstant((Instant) plain, zone);
    }
    return plain instanceof LocalDateTime ? plain : null;
  }

  @Override
  public boolean isPlainValueOf(DataType given) {
    return given.equals(sqlType());
  }

  @Override
  public Object toPlain(Object value) {
    return zoned ? SqlTimes.fit(this, (Instant) value) : SqlTimes.fit(this, (LocalDateTime) value);
  }
}
