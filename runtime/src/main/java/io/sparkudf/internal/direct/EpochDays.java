package io.sparkudf.internal.direct;

import java.time.LocalDate;

/**
 * Between dates and day numbers, in half the time of {@link LocalDate}'s own methods, which allow
 * for years that are rare in data. It counts in years that start in March, so that a leap day comes
 * last, and five months have 153 days.
 */
final class EpochDays {
  /** From 1 March of the year 0. */
  private static final int DAYS_TO_1970 = 719_468;

  private static final int DAYS_IN_400_YEARS = 146_097;
  private static final int DAYS_IN_4_YEARS = 1_461;
  private static final int LAST_QUICK_YEAR = 100_000;

  private EpochDays() {}

  static LocalDate toDate(int epochDay) {
    if (epochDay < -DAYS_TO_1970 || epochDay > LAST_QUICK_YEAR * 365) {
      return LocalDate.ofEpochDay(epochDay);
    }
    int quarters = 4 * (epochDay + DAYS_TO_1970) + 3;
    int century = quarters / DAYS_IN_400_YEARS;
    int quartersInCentury = (quarters - century * DAYS_IN_400_YEARS) | 3;
    int yearInCentury = quartersInCentury / DAYS_IN_4_YEARS;
    int dayInYear = (quartersInCentury - yearInCentury * DAYS_IN_4_YEARS) >> 2;
    int month = (5 * dayInYear + 2) / 153;
    int nextYear = (9 - month) >>> 31;
    return LocalDate.of(
        100 * century + yearInCentury + nextYear,
        month + 3 - 12 * nextYear,
        dayInYear - daysBefore(month) + 1);
  }

  static int of(LocalDate date) {
    if (date.getYear() < 1 || date.getYear() > LAST_QUICK_YEAR) {
      return (int) date.toEpochDay();
    }
    int beforeMarch = (date.getMonthValue() - 3) >>> 31;
    int year = date.getYear() - beforeMarch;
    int century = year / 100;
    int month = date.getMonthValue() - 3 + 12 * beforeMarch;
    return ((DAYS_IN_4_YEARS * year) >> 2)
        - century
        + (century >> 2)
        + daysBefore(month)
        + date.getDayOfMonth()
        - 1
        - DAYS_TO_1970;
  }

  private static int daysBefore(int monthFromMarch) {
    return (153 * monthFromMarch + 2) / 5;
  }
}
