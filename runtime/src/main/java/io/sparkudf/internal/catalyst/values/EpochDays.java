package io.sparkudf.internal.catalyst.values;

import static java.util.Objects.requireNonNull;

import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/** Between dates and day numbers, quicker than {@link LocalDate}'s own methods on usual years. */
final class EpochDays {
  private static final int FIRST_SHARED_DAY = (int) LocalDate.of(1920, 1, 1).toEpochDay();

  /** Each date up to 2099 is made once. Threads may race for a slot, since dates are immutable. */
  private static final @Nullable LocalDate[] SHARED = new LocalDate[1 << 16];

  private static final int BLOCK = 1024;

  /** From 1 March of the year 0. */
  private static final int DAYS_TO_1970 = 719_468;

  private static final int DAYS_IN_4_YEARS = 1_461;
  private static final int LAST_QUICK_YEAR = 100_000;

  private EpochDays() {}

  static LocalDate toDate(int epochDay) {
    int slot = epochDay - FIRST_SHARED_DAY;
    if (slot < 0 || slot >= SHARED.length) {
      return LocalDate.ofEpochDay(epochDay);
    }
    LocalDate date = SHARED[slot];
    return date != null ? date : fillBlockOf(slot);
  }

  /** Dates that are made together lie together in memory, whatever else the JVM is doing. */
  private static LocalDate fillBlockOf(int slot) {
    for (int each = slot & -BLOCK; each < (slot & -BLOCK) + BLOCK; each++) {
      SHARED[each] = LocalDate.ofEpochDay((long) FIRST_SHARED_DAY + each);
    }
    return requireNonNull(SHARED[slot]);
  }

  /** Counts in years that start in March: a leap day comes last, and five months have 153 days. */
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
        + (153 * month + 2) / 5
        + date.getDayOfMonth()
        - 1
        - DAYS_TO_1970;
  }
}
