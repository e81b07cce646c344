package io.sparkudf.behaviour;

import static org.apache.spark.sql.functions.array;
import static org.apache.spark.sql.functions.explode;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.util.List;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Where Spark's flags say "not nullable" of a value that is NULL, a call still gives NULL. */
@ParameterizedClass
@EnumSource(Mode.class)
record StaleNullabilityTest(Mode mode) {
  private static final UserProject PROJECT =
      UserProject.of(
          """
          record Point(long x, long y) {}
          @SparkUdf static long inc(long x) { return x + 1; }
          @SparkUdf static long sumOf(long[] xs) { return Arrays.stream(xs).sum(); }
          @SparkUdf static long px(Point p) { return p.x(); }
          @SparkUdf static <T> T same(T value) { return value; }
          @SparkUdf(cacheSize = 9) static String cached(List<Long> xs) { return xs.toString(); }
          """);

  private Sql sql() {
    return PROJECT.registerIn(mode.bare(Mode.ALL_RULES));
  }

  private static List<String> rows(Dataset<Row> query) {
    return query.collectAsList().stream().map(Show::of).sorted().toList();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          explode(array(inc(id)))                          | [1] [null]
          transform(array(inc(id)), e -> e + 1)            | [[2]] [[null]]
          inline(array(struct(inc(id))))                   | [1] [null]
          transform_values(map(1, inc(id)), (k, v) -> v)[1] | [1] [null]
          """)
  void rollupPutsNullInAKey(String expression, String rows) {
    assertThat(
            rows(sql().spark().sql("SELECT " + expression + " FROM range(1) GROUP BY ROLLUP(id)")))
        .containsExactly(rows.split(" ", -1));
  }

  @Test
  void havingKeepsTheRowOfTheTotal() {
    assertThat(
            sql()
                .select(
                    "id, count(*) FROM range(2) GROUP BY ROLLUP(id) HAVING exists(array(inc(id)), e"
                        + " -> e IS NULL)"))
        .isEqualTo("null, 2");
  }

  @Test
  void unpivotPutsNullInAField() {
    assertThat(
            sql()
                .select(
                    """
                    px(v) FROM (SELECT struct(id AS x, id AS y) AS a, struct(nullif(id, 5) AS x, id AS y) AS b
                    FROM range(5, 6)) UNPIVOT (v FOR name IN (a, b)) ORDER BY name
                    """))
        .isEqualTo("5; null");
  }

  @Test
  void aRecursiveQueryPutsNullInAnElement() {
    Sql sql = sql();
    assumeFalse(sql.spark().version().startsWith("3."), "Spark 3.5 has no recursive queries.");

    assertThat(
            sql.rows(
                """
                WITH RECURSIVE r(n, a) AS (SELECT 0, array(1L) UNION ALL SELECT n + 1, array(nullif(1L, n + 1)) FROM r WHERE n < 1)
                SELECT sumOf(a) FROM r ORDER BY n
                """))
        .isEqualTo("1; null");
  }

  @Test
  void anOuterJoinPutsNullInAnElement() {
    SparkSession spark = sql().spark();
    Dataset<Row> left = spark.range(2).toDF("k");
    Dataset<Row> right = spark.range(1).toDF("v");
    Dataset<Row> joined = left.join(right, left.col("k").equalTo(right.col("v")), "left");
    Column values = array(right.col("v"));

    // Outside whole-stage code, Spark's own explode loses the NULL before any function sees it.
    if (mode == Mode.DIRECT || mode == Mode.PORTABLE) {
      assertThat(rows(joined.select(explode(values).as("e")).selectExpr("inc(e)")))
          .containsExactly("[1]", "[null]");
    }
    assertThat(rows(joined.select(PROJECT.helper("cached", values))))
        .containsExactly("['[0]']", "['[null]']");
    if (mode != Mode.PORTABLE) {
      assertThat(rows(joined.select(explode(PROJECT.helper("same", values)))))
          .containsExactly("[0]", "[null]");
    }
  }
}
