package io.sparkudf.internal.types;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneOffset;

/** The range and the precision of SQL's times: days or months in an int, microseconds in a long. */
@SuppressWarnings({
  "JavaInstantGetSecondsGetNano",
  "JavaLocalDateTimeGetNano",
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

  /**
   * The time must be in range. At the range's lower end the product overflows, and the sum undoes
   * that.
   */
  private static long micros(long seconds, int nanos) {
    return seconds * MICROS_PER_SECOND + nanos / NANOS_PER_MICRO;
  }

  public static LocalDate fit(LocalDate date, Slot slot) {
    return Math.abs(date.getYear()) < YEARS_SURELY_IN_RANGE ? date : requireInRange(date, slot);
  }

  public static Instant fit(Instant time, Slot slot) {
    return requireInRange(time.minusNanos(time.getNano() % NANOS_PER_MICRO), slot);
  }

  static LocalDateTime fit(LocalDateTime time, Slot slot) {
    return requireInRange(time.minusNanos(time.getNano() % NANOS_PER_MICRO), slot);
  }

  static Duration fit(Duration span, Slot slot) {
    return requireInRange(span.minusNanos(span.getNano() % NANOS_PER_MICRO), slot);
  }

  static Period fit(Period period, Slot slot) {
    if (period.getDays() != 0) {
      throw slot.badResult("has days; return a Duration for those", period);
    }
    return requireInRange(period, slot).normalized();
  }

  private static <T> T requireInRange(T time, Slot slot) {
    if (!isInRange(time)) {
      throw slot.badResult("is out of its range", time);
    }
    return time;
  }

  /** Whether SQL can hold a time or an interval. */
  static boolean isInRange(Object time) {
    if (time instanceof Instant) {
      return isWithin((Instant) time, MIN_INSTANT, MAX_INSTANT);
    }
    if (time instanceof LocalDateTime) {
      return isInRange(((LocalDateTime) time).toInstant(ZoneOffset.UTC));
    }
    if (time instanceof Period) {
      long months = ((Period) time).toTotalMonths();
      return months == (int) months;
    }
    return time instanceof Duration
        ? isWithin((Duration) time, MIN_MICROS, MAX_MICROS)
        : isWithin((LocalDate) time, MIN_DATE, MAX_DATE);
  }

  private static <T extends Comparable<? super T>> boolean isWithin(T value, T min, T max) {
    return value.compareTo(min) >= 0 && value.compareTo(max) <= 0;
  }
}
