package io.sparkudf.behaviour;

import io.sparkudf.SparkUdf;
import java.util.Arrays;

final class WideFunctions {
  private WideFunctions() {}

  @SparkUdf
  static String mixed30(
      long a0,
      double b0,
      String c0,
      long a1,
      double b1,
      String c1,
      long a2,
      double b2,
      String c2,
      long a3,
      double b3,
      String c3,
      long a4,
      double b4,
      String c4,
      long a5,
      double b5,
      String c5,
      long a6,
      double b6,
      String c6,
      long a7,
      double b7,
      String c7,
      long a8,
      double b8,
      String c8,
      long a9,
      double b9,
      String c9) {
    return Arrays.asList(
            a0, b0, c0, a1, b1, c1, a2, b2, c2, a3, b3, c3, a4, b4, c4, a5, b5, c5, a6, b6, c6, a7,
            b7, c7, a8, b8, c8, a9, b9, c9)
        .toString();
  }

  @SparkUdf
  static int ends12(
      int i1,
      int i2,
      int i3,
      int i4,
      int i5,
      int i6,
      int i7,
      int i8,
      int i9,
      int i10,
      int i11,
      int i12) {
    return i1 * 100 + i12;
  }

  @SparkUdf(deterministic = false)
  static int unstable12(
      int i1,
      int i2,
      int i3,
      int i4,
      int i5,
      int i6,
      int i7,
      int i8,
      int i9,
      int i10,
      int i11,
      int i12) {
    return i1 * 100 + i12;
  }

  @SparkUdf
  static double total(double... xs) {
    return Arrays.stream(xs).sum();
  }

  @SparkUdf
  static String joinWith(String separator, String... parts) {
    return String.join(separator, parts);
  }

  @SparkUdf(skipNulls = true)
  static String joinPresent(String... parts) {
    return String.join("", parts);
  }

  @SparkUdf
  static double sumOfX(ValueFunctions.Point... points) {
    return Arrays.stream(points).mapToDouble(ValueFunctions.Point::x).sum();
  }
}
