package io.sparkudf.behaviour;

import static java.util.stream.Collectors.joining;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.count_distinct;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.expressions.Window;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** What holds for aggregates on every path. The portable one has only the helpers. */
@ParameterizedClass
@EnumSource(Mode.class)
record AggregateTest(Mode mode) {
  private static final UserProject PROJECT =
      UserProject.of(
          """
          record Point(int x, String label) {}
          @SparkAggregate static class Kept {
            final List<byte[]> blobs = new ArrayList<>();
            final List<Map<String, Integer>> maps = new ArrayList<>();
            final List<Point> points = new ArrayList<>();
            void add(byte[] blob, Map<String, Integer> map, Point point) { blobs.add(blob); maps.add(map); points.add(point); }
            void merge(Kept o) { blobs.addAll(o.blobs); maps.addAll(o.maps); points.addAll(o.points); }
            String result() { return blobs.stream().map(String::new).toList() + " " + maps + " " + points; }
          }
          @SparkAggregate static class Tally {
            final int[] counts = new int[2];
            void add(int x) { counts[x % 2]++; }
            void merge(Tally o) { counts[0] += o.counts[0]; counts[1] += o.counts[1]; }
            int[] result() { return counts; }
          }
          @SparkAggregate(skipNulls = true) static class Longest {
            Point best;
            void add(int x, String... labels) { for (String label : labels) offer(new Point(x, label)); }
            void offer(Point p) { if (p != null && (best == null || p.label().length() > best.label().length())) best = p; }
            void merge(Longest o) { offer(o.best); }
            Point result() { return best; }
          }
          record Times(LocalDate day, Instant at, @SqlDecimal(precision = 5, scale = 2) BigDecimal price, Map<String, List<Integer>> more) {}
          @SparkAggregate static class Latest {
            LocalDateTime seen = LocalDateTime.MIN;
            void add(LocalDateTime time) { if (time.isAfter(seen)) seen = time; }
            void merge(Latest o) { add(o.seen); }
            Times result() { return new Times(seen.toLocalDate(), seen.toInstant(ZoneOffset.UTC), new BigDecimal("1.005"), Map.of("a", List.of(1))); }
          }
          @SparkAggregate static class Primitives {
            boolean z; byte b = -1; short s = -2; char c = 'a'; int i = -3; long l; float f = -0f; double d = -0.0;
            transient int sinceLoaded;
            void add() { z = !z; b--; s--; c++; i--; l--; f -= 0.5f; d -= 0.25; }
            void merge(Primitives o) { for (long n = 0; n > o.l; n--) add(); if (o.c - 'a' != -o.l || o.f != o.l / 2f || o.d != o.l / 4.0 || o.b != o.l - 1) throw new AssertionError(); }
            String result() { return "" + z + b + s + c + i + l + f + d; }
          }
          abstract static class Fragile<T> {
            final String step;
            Fragile(String step) { this.step = step; check("new"); }
            void check(String now) { if (now.equals(step)) throw new ArithmeticException(now); }
            void add(T x) { check("add"); }
            void merge(Fragile<T> o) { check("merge"); }
            int result() { check("result"); return 0; }
          }
          @SparkAggregate static class FragileWords extends Fragile<Long> { long n; FragileWords(String step) { super(step); } }
          @SparkAggregate static class FragileObject extends Fragile<Long> { String s; FragileObject(String step) { super(step); } }
          @SparkAggregate static class Drained {
            final Deque<Integer> factors = new ArrayDeque<>();
            void add(int x) { factors.add(x); }
            void merge(Drained o) { factors.addAll(o.factors); }
            int result() { int product = 1; while (!factors.isEmpty()) product = Math.multiplyExact(product, factors.remove()); return product; }
          }
          @SparkAggregate static class StrictSum {
            long sum; boolean unknown;
            void add(Long x) { if (x == null) unknown = true; else sum += x; }
            void merge(StrictSum o) { sum += o.sum; unknown |= o.unknown; }
            Long result() { return unknown ? null : sum; }
          }
          """);

  private Dataset<Row> table(String values) {
    return mode.bare().sql("SELECT * FROM VALUES " + values);
  }

  private static String sorted(Dataset<Row> rows) {
    return Stream.of(Sql.text(rows).split("; ")).sorted().collect(joining("; "));
  }

  @Test
  void aNullIsSkippedAndNoRowsGiveTheResultOfANewInstance() {
    Dataset<Row> rows = table("(1, NULL), (1, 2), (1, 7), (2, NULL) t(k, x)");
    Column spread = Udfs.spread(col("x"));
    assertThat(sorted(rows.groupBy("k").agg(spread))).isEqualTo("1, 5; 2, null");
    assertThat(
            Sql.text(
                rows.where("k > 2").agg(spread, Udfs.countNulls(col("x")), Udfs.topN(2, col("x")))))
        .isEqualTo("null, 0, []");
  }

  @Test
  void addRunsOnceForEachRowThatCounts() {
    Dataset<Row> rows =
        mode.bare()
            .range(0, 100, 1, 3)
            .selectExpr("id % 2 AS k", "nullif(id % 10, 0) AS x", "id % 7 AS y");
    Column x = col("x");
    Column[] ours = {Udfs.listSum(x), Udfs.countNulls(x), Udfs.boxNulls(x)};
    Calls.reset();
    assertThat(Sql.text(rows.agg(Udfs.mySum(x), ours))).isEqualTo("450, 450, 10, 10");
    assertThat(calls()).containsExactly(90, 90, 100, 100);

    // These two feed an aggregate NULL for the rows of others.
    assertThat(Sql.text(rows.agg(count_distinct(x), count_distinct(col("y")), ours[1], ours[2])))
        .isEqualTo("9, 7, 10, 10");
    assertThat(calls()).containsExactly(0, 0, 100, 100);
    assertThat(
            Sql.text(
                rows.groupBy().pivot("k", List.of(0, 1)).agg(ours[1], ours[2], Udfs.topN(1, x))))
        .isEqualTo("10, 10, [8], 0, 0, [9]");
    assertThat(calls()).containsExactly(0, 0, 100, 100);
  }

  private static Stream<Integer> calls() {
    return Stream.of("my_sum", "list_sum", "count_nulls", "box_nulls").map(Calls::take);
  }

  @Test
  void anArgumentThatAddKeepsIsItsOwn() {
    Dataset<Row> rows =
        mode.bare()
            .range(0, 2, 1, 1)
            .repartition(1)
            .selectExpr(
                "binary(string(id)) AS b",
                "map(string(id), 1) AS m",
                "named_struct('label', string(id), 'x', id) AS p");
    assertThat(Sql.text(rows.agg(PROJECT.helper("kept", col("b"), col("m"), col("p")))))
        .isEqualTo("[0, 1] [{0=1}, {1=1}] [Point[x=0, label=0], Point[x=1, label=1]]");
  }

  @Test
  void aResultThatAWindowHasEmittedStaysAsItWas() {
    Dataset<Row> rows = table("1, 2, 3 t(x)");
    org.apache.spark.sql.expressions.WindowSpec running = Window.orderBy("x");
    Column sum = Udfs.mySum(col("x")).over(running);
    assertThat(Sql.text(rows.select(PROJECT.helper("tally", col("x")).over(running), sum, sum)))
        .isEqualTo("[0, 1], 1, 1; [1, 1], 3, 3; [1, 2], 6, 6");
  }

  @Test
  void varargsAndAStructThatMayBeNull() {
    Dataset<Row> rows =
        table("(1, 1, 'a', 'bb'), (1, 2, 'long', NULL), (2, 3, NULL, 'c') t(k, x, a, b)");
    Column longest = PROJECT.helper("longest", col("x"), new Column[] {col("a"), col("b")});
    assertThat(sorted(rows.groupBy("k").agg(longest))).isEqualTo("1, {1, bb}; 2, null");
  }

  @Test
  void argumentsAndResultsConvertAsAScalarFunctionsDo() {
    Dataset<Row> rows =
        mode.bare("spark.sql.session.timeZone=Asia/Tokyo")
            .sql("SELECT TIMESTAMP'2024-01-31 20:00:00Z' AS t");
    assertThat(Sql.text(rows.agg(PROJECT.helper("latest", col("t")))))
        .isEqualTo("{2024-02-01, 2024-02-01 14:00:00, 1.01, {a -> [1]}}");
  }

  @Test
  void nothingIsCastInSilence() {
    Dataset<Row> rows = table("('7', 1.9D, 3000000000L) t(text, fraction, large)");
    assertThatThrownBy(() -> rows.agg(Udfs.mySum(col("text"))).collect())
        .hasStackTraceContaining("my_sum: parameter value wants BIGINT, but was given STRING");
    assertThatThrownBy(() -> rows.agg(Udfs.listSum(col("fraction"))).collect())
        .hasStackTraceContaining("list_sum: parameter value wants BIGINT, but was given DOUBLE");
    assertThat(Sql.failure(() -> rows.agg(PROJECT.helper("tally", col("large"))).collect()))
        .hasMessageContainingAll("tally: parameter x wants INT", "out of its range");
  }

  @Test
  void stateMayBeOfEveryPrimitive() {
    assertThat(Sql.text(table("1, 2, 3 t(x)").agg(PROJECT.helper("primitives"))))
        .isEqualTo("true-4-5d-6-3-1.5-0.75");
  }

  @ParameterizedTest
  @CsvSource({"new, its constructor", "add, add", "merge, merge", "result, result"})
  void aFailureNamesTheFunctionAndTheStep(String step, String wording) {
    for (String function : List.of("fragileWords", "fragileObject")) {
      Dataset<Row> query = table("1 t(x)").agg(PROJECT.helper(function, step, col("x")));
      assertThat(Sql.failure(query::collect))
          .hasMessageStartingWith(
              function + ": " + wording + " threw java.lang.ArithmeticException.")
          .hasRootCauseMessage(step);
    }
  }

  @Test
  void besideSeveralDistinctGroupsNullIsNotTakenForNoRows() {
    Dataset<Row> rows = table("(1, 1), (2, NULL) t(k, x)");
    Function<Dataset<Row>, String> query =
        input ->
            Sql.text(
                input.agg(
                    PROJECT.helper("strictSum", col("x")),
                    count_distinct(col("k")),
                    count_distinct(col("x"))));
    assertThat(query.apply(rows)).isEqualTo("null, 2, 1");
    assertThat(query.apply(rows.where("k > 2"))).isEqualTo("0, 0, 0");
  }

  @Test
  void aResultThatThrowsOnNoRowsFailsOnlyIfThereAreNone() {
    Dataset<Row> rows = table("(1, 1), (2, 5) t(k, x)");
    Column mean = Udfs.wholeMean(col("x"));
    Column[] more = {mean, count_distinct(col("k")), count_distinct(col("x"))};
    assertThat(Sql.text(rows.agg(mean, more))).isEqualTo("3, 3, 2, 2");
    assertThat(Sql.failure(rows.where("k > 2").agg(mean, more)::collect))
        .hasMessageStartingWith("whole_mean: result threw java.lang.ArithmeticException");
  }

  @Test
  void aResultThatThrowsAfterEmptyingItsStateIsNotTakenForNoRows() {
    Dataset<Row> query = table("65536, 65536 t(x)").agg(PROJECT.helper("drained", col("x")));
    assertThat(Sql.failure(query::collect))
        .hasMessageStartingWith("drained: result threw java.lang.ArithmeticException");
  }

  /** A helper can be in a correlated subquery only from Spark 4. */
  @Test
  void aCorrelatedSubqueryOfNoRowsGivesTheResultOfANewInstance() throws Exception {
    Dataset<Row> outer = table("1, 2 t(x)");
    assumeFalse(outer.sparkSession().version().startsWith("3."));
    Column x = (Column) Column.class.getMethod("outer").invoke(col("x"));
    Dataset<Row> inner =
        outer
            .sparkSession()
            .sql("SELECT * FROM VALUES (1, NULL) u(k, y)")
            .where(col("k").equalTo(x))
            .select(Udfs.countNulls(col("y")));
    Column nulls = (Column) Dataset.class.getMethod("scalar").invoke(inner);
    assertThat(sorted(outer.select(col("x"), nulls))).isEqualTo("1, 1; 2, 0");
  }

  @Test
  void aColumnIsNamedAfterTheCall() {
    assertThat(table("1 t(x)").agg(Udfs.mySum(col("x"))).columns()).containsExactly("my_sum(x)");
  }

  @Test
  void aColumnKeepsItsNullResultInASessionThatItWasNotMadeIn() {
    SparkSession maker = Mode.DIRECT.sql().spark();
    Column sum = PROJECT.helper("strictSum", col("x"));
    Dataset<Row> rows = maker.newSession().sql("SELECT * FROM VALUES (1, 1), (2, NULL) t(k, x)");

    assertThat(Sql.text(rows.agg(sum, count_distinct(col("k")), count_distinct(col("x")))))
        .isEqualTo("null, 2, 1");
  }
}
