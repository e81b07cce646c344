package com.acme;

import io.sparkudf.SparkUdf;
import java.util.List;
import java.util.stream.IntStream;

/** Functions over the readings of a machine. */
public final class Machines {
  private Machines() {}

  public record Pair(long row, int lag) {}

  /** Minus the time where the stage rises from 0, the time where it falls to 0, and else 0. */
  @SparkUdf
  public static long cycleDuration(long stage, long previous, long unixTime) {
    if (previous == 0 && stage > 0) {
      return -unixTime;
    }
    return previous > 0 && stage == 0 ? unixTime : 0;
  }

  /** Pairs each row with its lag; a child repeats its first lag. */
  @SparkUdf(skipNulls = true)
  public static List<Pair> adjustAndZip(List<Long> rows, List<Integer> lags, boolean isChild) {
    return IntStream.range(0, rows.size())
        .mapToObj(i -> new Pair(rows.get(i), lags.get(isChild ? 0 : i)))
        .toList();
  }
}
