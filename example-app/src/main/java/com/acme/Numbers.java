package com.acme;

import io.sparkudf.SparkUdf;
import java.util.Arrays;
import java.util.function.IntUnaryOperator;

/** Arithmetic, from one argument to more than a hand-written UDF can take. */
public final class Numbers {
  private Numbers() {}

  @SparkUdf
  public static int addOne(int i) {
    return i + 1;
  }

  @SparkUdf
  public static int add(int i, int x) {
    return i + x;
  }

  @SparkUdf
  public static IntUnaryOperator addBy(int amount) {
    return x -> x + amount;
  }

  @SparkUdf(skipNulls = true)
  public static double[] squares(double[] xs) {
    return Arrays.stream(xs).map(x -> x * x).toArray();
  }

  @SparkUdf
  public static double total(double... xs) {
    return Arrays.stream(xs).sum();
  }

  @SparkUdf
  public static double sum23(
      double d1,
      double d2,
      double d3,
      double d4,
      double d5,
      double d6,
      double d7,
      double d8,
      double d9,
      double d10,
      double d11,
      double d12,
      double d13,
      double d14,
      double d15,
      double d16,
      double d17,
      double d18,
      double d19,
      double d20,
      double d21,
      double d22,
      double d23) {
    return d1 + d2 + d3 + d4 + d5 + d6 + d7 + d8 + d9 + d10 + d11 + d12 + d13 + d14 + d15 + d16
        + d17 + d18 + d19 + d20 + d21 + d22 + d23;
  }

  /** Six groups of a label, a count, a price and whether they are on sale, as one line. */
  @SparkUdf
  public static String receipt(
      String item1,
      int count1,
      double price1,
      boolean sale1,
      String item2,
      int count2,
      double price2,
      boolean sale2,
      String item3,
      int count3,
      double price3,
      boolean sale3,
      String item4,
      int count4,
      double price4,
      boolean sale4,
      String item5,
      int count5,
      double price5,
      boolean sale5,
      String item6,
      int count6,
      double price6,
      boolean sale6) {
    return String.join(
        " ",
        entry(item1, count1, price1, sale1),
        entry(item2, count2, price2, sale2),
        entry(item3, count3, price3, sale3),
        entry(item4, count4, price4, sale4),
        entry(item5, count5, price5, sale5),
        entry(item6, count6, price6, sale6));
  }

  private static String entry(String item, int count, double price, boolean sale) {
    return item + "=" + count * price / (sale ? 2 : 1);
  }
}
