package io.sparkudf.behaviour;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class OverloadTest {
  private static final UserProject PROJECT =
      UserProject.of(
          """
          @SparkUdf public static String describe(long x) { return "long"; }
          @SparkUdf public static int describe(String x) { return 7; }
          @SparkUdf public static String describe(long x, long y) { return "two"; }
          @SparkUdf static String width(short x) { return "short"; }
          @SparkUdf static String width(int x) { return "int"; }
          @SparkUdf static String width(double x) { return "double"; }
          @SparkUdf static String width(int... xs) { return "varargs"; }
          @SparkUdf static String exact(BigDecimal x) { return "decimal"; }
          @SparkUdf static String exact(float x) { return "float"; }
          @SparkUdf static String crossed(int a, long b) { return "first"; }
          @SparkUdf static String crossed(long a, int b) { return "second"; }
          @SparkUdf static String series(int from, int to) { return "ints"; }
          @SparkUdf static String series(long from, long to) { return "longs"; }
          @SparkUdf static String series(double from, double to) { return "doubles"; }
          @SparkUdf static String scaled(double by, int from, List<Integer> to) { return "ints"; }
          @SparkUdf static String scaled(double by, long from, List<Long> to) { return "longs"; }
          record One(int a) {}
          record Two(int a, int b) {}
          @SparkUdf static String shape(One x) { return "one"; }
          @SparkUdf static String shape(Two x) { return "two"; }
          @SparkUdf static String shape(org.apache.spark.sql.Row x) { return "row"; }
          record Rounded(int a, double b) {}
          record Open(int a, Object b) {}
          @SparkUdf static String lossless(One x) { return "one"; }
          @SparkUdf static String lossless(Rounded x) { return "rounded"; }
          @SparkUdf static String open(One x) { return "one"; }
          @SparkUdf static String open(Open x) { return "open"; }
          @SparkUdf static String open(Object x) { return "object"; }
          @SparkUdf static String kind(java.time.LocalDate x) { return "date"; }
          @SparkUdf static String kind(Object x) { return "object"; }
          @SparkUdf static String span(int start, int unixTime, String unit) { return start + ".." + unixTime + unit; }
          """);

  @ParameterizedTest
  @EnumSource(value = Mode.class, names = "PORTABLE", mode = EnumSource.Mode.EXCLUDE)
  void theNearestOverloadWins(Mode mode) {
    Sql sql = PROJECT.registerIn(mode.bare());
    assertThat(sql.select("describe(1), describe('a') + 1, describe(1, 2)"))
        .isEqualTo("long, 8, two");
    assertThat(
            sql.select(PROJECT.helper("describe", col("id")), PROJECT.helper("describe", lit("a"))))
        .isEqualTo("long, 7");
    assertThat(
            sql.select(
                "width(1Y), width(1), width(1L), width(1F), width(1.5), width(1, 2), width()"))
        .isEqualTo("short, int, int, double, double, varargs, varargs");
    assertThat(sql.select("exact(1), exact(1.5), exact(1F), crossed(1, 1L)"))
        .isEqualTo("decimal, decimal, float, first");
    assertThat(
            sql.select(
                "shape(struct(1 AS a)), shape(struct(1 AS a, 2 AS b)), shape(struct(1 AS c))"))
        .isEqualTo("one, two, row");
  }

  @Test
  void anOverloadThatNarrowsNothingBeatsOneThatDoes() {
    Sql sql = PROJECT.registerIn(Mode.DIRECT.bare());
    assertThat(
            sql.select("series(1, 2L), series(1L, 2), series(1, 2), series(1Y, 2S), series(1, 2D)"))
        .isEqualTo("longs, longs, ints, ints, doubles");
    assertThat(sql.select("scaled(2, 1, array(2L)), scaled(2, 1, array(2))"))
        .isEqualTo("longs, ints");
    assertThat(sql.select(PROJECT.helper("series", lit(1), col("id")))).isEqualTo("longs");
  }

  @Test
  void anyConversionBeatsIgnoringAField() {
    Sql sql = PROJECT.registerIn(Mode.DIRECT.bare());
    assertThat(
            sql.select(
                "lossless(struct(1 AS a, 2.5 AS b)), lossless(struct(1 AS a, 2 AS b, 3 AS c))"))
        .isEqualTo("rounded, rounded");
    assertThat(sql.select("open(struct(1 AS a, 2 AS b)), open(struct(1 AS a, 2 AS c)), open(1)"))
        .isEqualTo("open, one, object");
  }

  @Test
  void aTextLiteralIsATimeOnlyIfNoOverloadTakesText() {
    assertThat(
            PROJECT
                .registerIn(Mode.DIRECT.bare())
                .select("kind('2024-01-31'), kind(DATE'2024-01-31')"))
        .isEqualTo("object, date");
  }

  @Test
  void anUnclearChoiceListsTheCandidates() {
    Sql sql = PROJECT.registerIn(Mode.DIRECT.bare());
    assertThat(sql.analysisError("crossed(1, 1)"))
        .contains(
            "(INT, INT) is ambiguous",
            "crossed(a INT, b BIGINT) -> STRING",
            "crossed(a BIGINT, b INT) -> STRING");
    assertThat(sql.analysisError("describe(NULL)")).contains("is ambiguous");
    assertThat(sql.analysisError("describe(true)"))
        .contains("no overload takes (BOOLEAN)", "describe(x STRING) -> INT");
  }

  @ParameterizedTest
  @EnumSource(value = Mode.class, names = "PORTABLE", mode = EnumSource.Mode.EXCLUDE)
  void argumentsMayBeNamedInAnyOrderAndCase(Mode mode) {
    assertThat(
            PROJECT
                .registerIn(mode.bare())
                .select(
                    "span(unit => 's', UNIXTIME => 2, start => 1), span(1, unit => 's', unixTime =>"
                        + " 2), describe(y => 1, x => 2)"))
        .isEqualTo("1..2s, 1..2s, two");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1, 2, units => NULL           | it has no parameter called units.
          1, 2, NULL, start => 1        | parameter start is given twice.
          unit => NULL, UNIT => NULL    | parameter unit is given twice.
          1, unit => NULL               | parameter unixTime is missing.
          start => 1, 2, NULL           | a positional argument follows a named one.
          1, 2, NULL, 4                 | it takes 3 arguments, but was given 4.
          """)
  void aBadNameIsRefusedWithTheSignature(String arguments, String problem) {
    assertThat(PROJECT.registerIn(Mode.DIRECT.bare()).analysisError("span(" + arguments + ")"))
        .contains(problem, "span(start INT, unixTime INT, unit STRING) -> STRING");
  }

  @Test
  void thePortablePathPointsToTheExtension() {
    Sql sql = PROJECT.registerIn(Mode.PORTABLE.bare());
    assertThat(sql.analysisError("describe(1)"))
        .contains("describe: overloads need", "SparkUdfExtension");
    assertThat(sql.analysisError("span(1, 2, unit => 's')"))
        .contains("span: named arguments need", "SparkUdfExtension");
    assertThatThrownBy(() -> PROJECT.helper("describe", col("id")))
        .hasMessageContainingAll("overloads need", "SparkUdfExtension");
    assertThat(sql.select(PROJECT.helper("describe", col("id"), col("id")))).isEqualTo("two");
  }
}
