package io.sparkudf.internal.conversion;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneOffset;

/** The range and the precision of SQL's times: days or months in an int, microseconds in a long. */
@SuppressWarnings({
  "JavaInstantGetSecondsGetNano",
  "JavaDurationGetSecondsGetNano",
  "JavaPeriodGetDays"
})
public final class SqlTimes {
  private static final long MICROS_PER_SECOND = 1_000_000;
  private static final int NANOS_PER_MICRO = 1_000;
  private static final int YEARS_SURELY_IN_RANGE = 5_000_000;
  private static final LocalDate MIN_DATE = LocalDate.ofEpochDay(Integer.MIN_VALUE);
  private static final LocalDate MAX_DATE = LocalDate.ofEpochDay(Integer.MAX_VALUE);
  private static final Duration MIN_MICROS = duration(Long.MIN_VALUE);
  private static final Duration MAX_MICROS = duration(Long.MAX_VALUE);
  private static final Instant MIN_INSTANT = instant(Long.MIN_VALUE);
  private static final Instant MAX_INSTANT = instant(Long.MAX_VALUE);

  private SqlTimes() {}

  public static Instant instant(long micros) {
    return Instant.ofEpochSecond(Math.floorDiv(micros, MICROS_PER_SECOND), nanos(micros));
  }

  public static LocalDateTime localDateTime(long micros) {
    long seconds = Math.floorDiv(micros, MICROS_PER_SECOND);
    return LocalDateTime.ofEpochSecond(seconds, nanos(micros), ZoneOffset.UTC);
  }

  public static Duration duration(long micros) {
    return Duration.ofSeconds(Math.floorDiv(micros, MICROS_PER_SECOND), nanos(micros));
  }

  private static int nanos(long micros) {
    return (int) Math.floorMod(micros, MICROS_PER_SECOND) * NANOS_PER_MICRO;
  }

  public static long micros(Instant time) {
    return micros(time.getEpochSecond(), time.getNano());
  }

  public static long micros(LocalDateTime time) {
    return micros(time.toInstant(ZoneOffset.UTC));
  }

  @SuppressWarnings("JavaDurationGetSecondsToToSeconds") // Java 8 has no toSeconds.
  public static long micros(Duration span) {
    return micros(span.getSeconds(), span.getNano());
  }

  /** For a time in range. At its lower end the product overflows, and the sum undoes that. */
  private static long micros(long seconds, int nanos) {
    return seconds * MICROS_PER_SECOND + nanos / NANOS_PER_MICRO;
  }

  static LocalDate fit(Conversion type, LocalDate date) {
    return Math.abs(date.getYear()) < YEARS_SURELY_IN_RANGE
        ? date
        : within(type, date, MIN_DATE, MAX_DATE);
  }

  static Instant fit(Conversion type, Instant time) {
    return within(
        type, time.minusNanos(time.getNano() % NANOS_PER_MICRO), MIN_INSTANT, MAX_INSTANT);
  }

  static LocalDateTime fit(Conversion type, LocalDateTime time) {
    return time.withNano(fit(type, time.toInstant(ZoneOffset.UTC)).getNano());
  }

  static Duration fit(Conversion type, Duration span) {
    return within(type, span.minusNanos(span.getNano() % NANOS_PER_MICRO), MIN_MICROS, MAX_MICROS);
  }

  static Period fit(Conversion type, Period period) {
    if (period.getDays() != 0) {
      throw ConversionException.badResult(type, "has days; return a Duration for those", period);
    }
    long months = period.toTotalMonths();
    if (months != (int) months) {
      throw outOfRange(type, period);
    }
    return period.normalized();
  }

  private static <T extends Comparable<? super T>> T within(
      Conversion type, T value, T min, T max) {
    if (value.compareTo(min) < 0 || value.compareTo(max) > 0) {
      throw outOfRange(type, value);
    }
    return value;
  }

  private static ConversionException outOfRange(Conversion type, Object value) {
    return ConversionException.badResult(type, "is out of its range", value);
  }
}
