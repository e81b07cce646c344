package io.sparkudf.behaviour;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.sparkudf.SparkAggregate;
import io.sparkudf.SparkUdf;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Type variables for any number, and for arrays and structs that have an order. */
class BoundsTest {
  @SafeVarargs
  @SparkUdf(skipNulls = true)
  static <N extends Number> N farthest(N... numbers) {
    N farthest = numbers[0];
    for (N number : numbers) {
      farthest =
          Math.abs(number.doubleValue()) > Math.abs(farthest.doubleValue()) ? number : farthest;
    }
    return farthest;
  }

  @SparkUdf
  static <N extends Number> String boxesOf(List<N> numbers) {
    return numbers.stream()
        .map(number -> number.getClass().getSimpleName() + " " + number)
        .collect(joining(" "));
  }

  @SparkUdf
  static <N extends Number> boolean sameNumber(N one, N other) {
    return one.equals(other);
  }

  @SparkUdf(skipNulls = true)
  static <T extends Comparable<T>> int compared(T one, T other) {
    return Integer.signum(one.compareTo(other));
  }

  @SparkAggregate(skipNulls = true)
  static final class MiddleNumber<N extends Number & Comparable<N>> {
    List<N> all = new ArrayList<>();

    void add(N number) {
      all.add(number);
    }

    /** Takes over the other's list, as the manual allows. */
    void merge(MiddleNumber<N> other) {
      other.all.addAll(all);
      all = other.all;
    }

    N result() {
      return all.stream()
          .sorted(Comparator.naturalOrder())
          .skip(all.size() / 2)
          .findFirst()
          .orElse(null);
    }
  }

  @SparkUdf(skipNulls = true)
  static <T extends Comparable<T>> T lastInOrder(List<T> values) {
    return Collections.max(values);
  }

  @ParameterizedTest
  @EnumSource(names = {"DIRECT", "INTERPRETED"})
  void aNumberComesBackUnchanged(Mode mode) {
    Sql sql = mode.sql();
    for (String number :
        List.of(
            "-128Y",
            "3S",
            "4",
            "9007199254740993L",
            "0.1F",
            "-0.0D",
            "double('NaN')",
            "1.50",
            "0.00",
            "12345678901234567890123456789012345.678")) {
      assertThat(sql.select("farthest(%1$s), typeof(farthest(%1$s))".formatted(number)))
          .isEqualTo(sql.select("%1$s, typeof(%1$s)".formatted(number)));
    }
    assertThat(
            sql.select("farthest(-7, 1.25), farthest(1Y, 0.5D), farthest(NULL), sameNumber(1, 1L)"))
        .isEqualTo("-7.00, 1.0, null, true");
    assertThat(sql.analysisError("farthest('1')")).contains("wants N", "which is no number");
  }

  @Test
  void anAggregateKeepsNumbersAndWhatItMerges() {
    Sql sql = Mode.DIRECT.sql("spark.sql.objectHashAggregate.sortBased.fallbackThreshold=1");
    assertThat(
            sql.select(
                "middleNumber(id), middleNumber(id * 0.50), middleNumber(float(id)),"
                    + " middleNumber(DISTINCT id % 6) FROM range(0, 10, 1, 3) GROUP BY id % 2 ORDER"
                    + " BY 1"))
        .isEqualTo("4, 2.00, 4.0, 2; 5, 2.50, 5.0, 3");
  }

  @ParameterizedTest
  @EnumSource(names = {"DIRECT", "PORTABLE"})
  void aNumberIsItsUsualBox(Mode mode) {
    assertThat(
            mode.sql().select("boxesOf(array(1Y)), boxesOf(array(0.5F)), boxesOf(array(1, 2.50))"))
        .isEqualTo("Byte 1, Float 0.5, BigDecimal 1.00 BigDecimal 2.50");
  }

  @Test
  void thePortablePathCannotWidenNumbers() {
    assertThat(Mode.PORTABLE.sql().analysisError("sameNumber(1, 1L)"))
        .contains("extends Number", "portable path");
  }

  @ParameterizedTest
  @EnumSource(names = {"DIRECT", "PORTABLE"})
  void arraysAndStructsCompareAsInSpark(Mode mode) {
    String pairs =
        """
        WITH parts AS (SELECT * FROM VALUES NULL, '', 'a', '\\uFF5E', '\\U0001F600' AS texts(s), VALUES NULL, -0.0D, 0.0D, double('NaN') AS numbers(d)),
          every AS (SELECT explode(array(array(), array(struct(s, d)), array(struct(s, d), NULL), array(NULL, struct(s, d)))) AS v FROM parts)
        SELECT count(*), count_if(compared(a.v, b.v) != CASE WHEN a.v < b.v THEN -1 WHEN a.v > b.v THEN 1 ELSE 0 END) FROM every a, every b
        """;
    assertThat(mode.sql().rows(pairs)).isEqualTo("6400, 0");
  }

  @Test
  void aStructComesBackUnchanged() {
    assertThat(
            Mode.DIRECT
                .sql()
                .select("lastInOrder(array(struct(1 AS n, 'b' AS s), struct(2 AS n, 'a' AS s))).s"))
        .isEqualTo("a");
  }
}
