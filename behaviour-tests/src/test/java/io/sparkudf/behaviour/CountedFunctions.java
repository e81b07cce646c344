package io.sparkudf.behaviour;

import io.sparkudf.SparkUdf;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;

final class CountedFunctions {
  private CountedFunctions() {}

  /**
   * The next number, as in {@code i + 1 < 3}.
   *
   * @param i any number
   */
  @SparkUdf(aliases = "succ")
  static int addOne(int i) {
    Calls.count("addOne");
    return i + 1;
  }

  @SparkUdf
  static Long costly(Long x) {
    Calls.count("costly");
    return x == null ? null : x * 10;
  }

  @SparkUdf(deterministic = false)
  static int ticket() {
    return Calls.count("ticket");
  }

  @SparkUdf
  static List<Integer> upTo(int n) {
    return IntStream.range(0, n).boxed().toList();
  }

  @SparkUdf(tryVariant = true)
  static long picky(long x, String secret) throws IOException {
    if (x == 777_777) {
      throw new IOException("bad row");
    }
    if (x < 0) {
      throw new AssertionError("an Error");
    }
    return x;
  }

  @SparkUdf(cacheSize = 4, tryVariant = true)
  static String remembered(List<Double> xs) {
    Calls.count("remembered");
    return xs == null ? null : xs.remove(0).toString();
  }

  @SparkUdf(cacheSize = 1_000_000)
  static String megabyte(int i) {
    Calls.count("megabyte");
    return "x".repeat(1 << 20) + i;
  }

  @SparkUdf(cacheSize = 10)
  static double cachedX(ValueFunctions.Point point) {
    return point.x();
  }
}
