package io.sparkudf.internal.conversion;

import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Calendar;
import java.util.GregorianCalendar;

/**
 * {@code java.sql} times, which use the Julian calendar before October 1582 and know no local mean
 * time. As in Spark, an old time keeps its clock reading in the JVM's zone, not its epoch number.
 */
@SuppressWarnings("JavaUtilDate")
public final class LegacyTimes {
  /** 3 January 1900, by when both calendars agree in every zone. */
  private static final long AGREED_SECOND = -2_208_816_000L;

  private static final int AGREED_YEAR = 1901;
  private static final LocalDate LAST_JULIAN_DAY = LocalDate.of(1582, 10, 4);
  private static final LocalDate FIRST_GREGORIAN_DAY = LocalDate.of(1582, 10, 15);

  private LegacyTimes() {}

  public static LocalDate toLocalDate(java.sql.Date date) {
    return isAgreed(date) ? date.toLocalDate() : clockReading(date).toLocalDate();
  }

  public static Instant toInstant(Timestamp time) {
    return isAgreed(time)
        ? time.toInstant()
        : clockReading(time).withNano(time.getNanos()).atZone(ZoneId.systemDefault()).toInstant();
  }

  public static java.sql.Date toDate(LocalDate date) {
    return date.getYear() >= AGREED_YEAR
        ? java.sql.Date.valueOf(date)
        : new java.sql.Date(millis(date.atStartOfDay()));
  }

  public static Timestamp toTimestamp(Instant time) {
    if (time.getEpochSecond() >= AGREED_SECOND) {
      return Timestamp.from(time);
    }
    Timestamp old = new Timestamp(millis(LocalDateTime.ofInstant(time, ZoneId.systemDefault())));
    old.setNanos(time.getNano());
    return old;
  }

  private static boolean isAgreed(java.util.Date time) {
    return time.getTime() >= AGREED_SECOND * 1000;
  }

  private static LocalDateTime clockReading(java.util.Date time) {
    Calendar clock = new GregorianCalendar();
    clock.setTime(time);
    int year = clock.get(Calendar.YEAR);
    return LocalDate.of(
            clock.get(Calendar.ERA) == GregorianCalendar.BC ? 1 - year : year,
            clock.get(Calendar.MONTH) + 1,
            1)
        // The Julian calendar has leap days that the Gregorian lacks.
        .plusDays(clock.get(Calendar.DAY_OF_MONTH) - 1L)
        .atTime(
            clock.get(Calendar.HOUR_OF_DAY),
            clock.get(Calendar.MINUTE),
            clock.get(Calendar.SECOND));
  }

  private static long millis(LocalDateTime time) {
    LocalDate date = time.toLocalDate();
    if (date.isAfter(LAST_JULIAN_DAY) && date.isBefore(FIRST_GREGORIAN_DAY)) {
      date = FIRST_GREGORIAN_DAY;
    }
    Calendar clock = new GregorianCalendar();
    clock.clear();
    clock.set(
        date.getYear(),
        date.getMonthValue() - 1,
        date.getDayOfMonth(),
        time.getHour(),
        time.getMinute(),
        time.getSecond());
    return clock.getTimeInMillis();
  }
}
