package io.sparkudf.behaviour;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.assertj.core.api.Assertions.assertThat;

import io.sparkudf.SparkAggregate;
import io.sparkudf.SparkUdf;
import io.sparkudf.SqlDefault;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.IntUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The annotations' {@code order}, and aggregates that are overloads. */
class ArgumentOrderTest {
  static final class BoxedIn {
    private final String frame;

    BoxedIn(@SqlDefault("2024-01-31") LocalDate day, String left, Optional<String> right) {
      frame = left + "%s%s" + right.orElse("") + day;
    }

    @SparkUdf(
        order = {"text", "left", "n", "right", "day"},
        tryVariant = true)
    String boxedIn(@SqlDefault("7") int n, String text) {
      return frame.formatted(text, n);
    }
  }

  interface Joiner {
    String join(String head, String... rest);
  }

  @SparkUdf(order = {"head", "glue", "rest"})
  static Joiner glued(String glue) {
    return (head, rest) -> head + glue + String.join(glue, rest);
  }

  @SparkUdf(
      order = {"b", "a"},
      batchSize = 4)
  static List<String> swappedInBatches(List<String> a, int[] b) {
    return IntStream.range(0, b.length).mapToObj(i -> a.get(i) + b[i]).toList();
  }

  @SparkUdf(order = {"to", "from"})
  static Stream<Integer> downTo(int from, int to) {
    return IntStream.range(from, to).boxed();
  }

  @SparkUdf(
      name = "grown",
      order = {"value", "by"})
  static IntUnaryOperator grownNumber(@SqlDefault("10") int by) {
    return value -> value + by;
  }

  @SparkUdf(
      name = "grown",
      order = {"value", "by"})
  static UnaryOperator<String> grownText(@SqlDefault("2") int by) {
    return value -> value.repeat(by);
  }

  @SparkUdf(name = "grown")
  static String grownFlag(boolean flag) {
    return "flag";
  }

  @SparkAggregate(order = {"x", "buckets"})
  static final class BucketsHit {
    final transient int buckets;
    TreeSet<Long> hit = new TreeSet<>();

    BucketsHit(@SqlDefault("4") int buckets) {
      this.buckets = buckets;
    }

    void add(long x) {
      hit.add(x % buckets);
    }

    void merge(BucketsHit other) {
      hit.addAll(other.hit);
    }

    int result() {
      return hit.size();
    }
  }

  @SparkAggregate(name = "gathered")
  static final class GatheredList {
    List<Long> all = new ArrayList<>();

    void add(long x) {
      all.add(x);
    }

    void merge(GatheredList other) {
      all.addAll(other.all);
    }

    List<Long> result() {
      return all.stream().sorted().toList();
    }
  }

  @SparkAggregate(name = "gathered")
  static final class GatheredMap {
    TreeMap<Long, String> all = new TreeMap<>();

    void add(long key, String value) {
      all.put(key, value);
    }

    void merge(GatheredMap other) {
      all.putAll(other.all);
    }

    Map<Long, String> result() {
      return all;
    }
  }

  @SparkAggregate(name = "gathered")
  static final class GatheredLength {
    long length;

    void add(String text) {
      length += text.length();
    }

    void merge(GatheredLength other) {
      length += other.length;
    }

    long result() {
      return length;
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"DIRECT", "INTERPRETED"})
  void sqlFollowsTheOrder(Mode mode) {
    Sql sql = mode.sql();
    assertThat(
            sql.select(
                "boxedIn('a', '<', 1, '>', DATE'2020-02-02'), boxedIn('a', '<'), try_boxedIn('a',"
                    + " '<', right => '>')"))
        .isEqualTo("<a1>2020-02-02, <a72024-01-31, <a7>2024-01-31");
    assertThat(sql.select("glued('a', '-', 'b', 'c'), swappedInBatches(1, 'a'), downTo(3, 2)"))
        .isEqualTo("a-b-c, a1, 2");
    assertThat(
            sql.select(
                "bucketsHit(id, 12), bucketsHit(id), bucketsHit(buckets => 3, x => id) FROM"
                    + " range(99)"))
        .isEqualTo("12, 4, 3");
    assertThat(sql.analysisError("bucketsHit(12, id) FROM range(9)"))
        .contains(
            "parameter buckets is a constant",
            "bucketsHit(x BIGINT, CONSTANT buckets INT DEFAULT 4)");
  }

  @ParameterizedTest
  @EnumSource(names = {"DIRECT", "PORTABLE"})
  void helpersFollowTheOrder(Mode mode) {
    Sql sql = mode.sql();
    assertThat(
            sql.select(
                Udfs.boxedIn(lit("a"), "<", lit(1), Optional.of(">"), LocalDate.EPOCH),
                Udfs.boxedIn(lit("a"), "<", lit(1), Optional.of(">")),
                Udfs.tryBoxedIn(lit("a"), "<"),
                Udfs.glued(lit("a"), "-", lit("b"), lit("c")),
                Udfs.swappedInBatches(lit(1), lit("a"))))
        .isEqualTo("<a1>1970-01-01, <a1>2024-01-31, <a72024-01-31, a-b-c, a1");
    assertThat(
            Sql.text(
                sql.spark()
                    .range(99)
                    .select(Udfs.bucketsHit(col("id"), 12), Udfs.bucketsHit(col("id")))))
        .isEqualTo("12, 4");
    Udfs.registerBoxedIn(sql.spark(), "bracketed", "[", Optional.of("]"), LocalDate.EPOCH);
    assertThat(sql.select("bracketed('a', 1)")).isEqualTo("[a1]1970-01-01");
  }

  @Test
  void eachOverloadHasItsOwnDefault() {
    Sql sql = Mode.DIRECT.sql();
    assertThat(
            sql.select(
                Udfs.grown(lit(1)),
                Udfs.grown(lit("a")),
                Udfs.grown(lit(true)),
                Udfs.grown(lit("a"), 3)))
        .isEqualTo(sql.select("grown(1), grown('a'), grown(true), grown('a', 3)"))
        .isEqualTo("11, aa, flag, aaa");
  }

  @Test
  void aggregatesThatShareANameAreOverloads() {
    Sql sql = Mode.DIRECT.sql();
    Dataset<Long> ids = sql.spark().range(2);
    assertThat(sql.select("gathered(id), gathered(id, 'v'), gathered('abc') FROM range(2)"))
        .isEqualTo(
            Sql.text(
                ids.select(
                    Udfs.gathered(col("id")),
                    Udfs.gathered(col("id"), lit("v")),
                    Udfs.gathered(lit("abc")))))
        .isEqualTo("[0, 1], {0 -> v, 1 -> v}, 6");
    assertThat(Sql.text(Mode.PORTABLE.bare().range(2).select(Udfs.gathered(col("id"), lit("v")))))
        .isEqualTo("{0 -> v, 1 -> v}");
  }
}
