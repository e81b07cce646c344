package io.sparkudf.behaviour;

import static org.apache.spark.sql.functions.col;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Our rewrites save calls and reads, and never at the price of a call or of Spark's own pruning.
 */
@ParameterizedClass
@EnumSource(names = {"DIRECT", "INTERPRETED"})
record OptimiserTest(Mode mode) {
  private Sql withTable(String... settings) {
    Sql sql =
        mode.sql(
            Stream.concat(
                    Stream.of(
                        "spark.sql.adaptive.enabled=false",
                        "spark.sql.maxMetadataStringLength=1000"),
                    Stream.of(settings))
                .toArray(String[]::new));
    sql.parquet(
        "t",
        """
        SELECT id, id AS unused, IF(id < 5, id, NULL) AS low, id % 2 AS part,
          IF(id = 0, NULL, named_struct('big', 'x', 'Y', IF(id = 1, NULL, id * 2D), 'x', id * 1D)) AS s
        FROM range(0, 10, 1, 1)
        """,
        "part");
    Calls.reset();
    return sql;
  }

  private static String plan(Sql sql, String query) {
    return sql.spark().sql(query).queryExecution().executedPlan().toString();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SELECT sum(y) FROM (SELECT costly(id) AS y FROM t) WHERE y > 0                    | 450 | 10
          SELECT sum(y) FROM (SELECT costly(id) AS y FROM t) WHERE y > 0 AND y < 50         | 100 | 10
          SELECT sum(costly(id)) FROM t WHERE costly(id) > 70                               | 170 | 10
          SELECT count(*) FROM t WHERE costly(id) BETWEEN 10 AND 20                         | 2   | 10
          SELECT sum(costly(id)) FROM t WHERE id % 3 = 0 AND costly(id) > 0                 | 180 | 4
          SELECT sum(costly(id)) FROM t WHERE costly(id) > 0 AND id > 7                     | 170 | 2
          SELECT sum(costly(id)) FROM t WHERE costly(id) > 0 AND abs(part) = 1              | 250 | 5
          SELECT sum(costly(id)) FROM t WHERE costly(id) > 0 AND abs(PART) = 1              | 250 | 5
          """)
  void aResultThatIsFilteredOnIsComputedOnceARow(String query, String result, int calls) {
    assertThat(withTable().rows(query)).isEqualTo(result);
    assertThat(Calls.take("costly")).isEqualTo(calls);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SELECT costly(low), count(*) FROM t WHERE costly(low) > 30 GROUP BY low                       | 40, 1
          SELECT costly(low) AS y, sum(costly(low)) FROM t GROUP BY low HAVING y > 30                   | 40, 40
          SELECT costly(low) + low, count(*) FROM t WHERE costly(low) > 30 GROUP BY costly(low), low    | 44, 1
          SELECT y FROM (SELECT costly(id) AS y FROM (SELECT DISTINCT id FROM t)) JOIN range(1, 11) r ON y = r.id | 10
          SELECT mirror(s), sum(mirror(u).x) FROM twice WHERE id = 2 GROUP BY s                         | {4.0, 2.0}, 4.0
          """)
  void aCallOnAGroupingKeyIsMadeOnTheGroup(String query, String result) {
    Sql sql = withTable();
    sql.parquet("twice", "SELECT id, s, s AS u FROM t");
    assertThat(sql.rows(query)).isEqualTo(result);
  }

  /**
   * Spark 4.2 keeps the join's NULL test above the projection, and its planner then copies the
   * call.
   */
  @Test
  void aResultThatIsJoinedOnIsComputedNoMoreOftenThanByAUdf() {
    Sql sql = withTable();
    String query =
        "SELECT sum(y) FROM (SELECT costly(id) AS y FROM t) JOIN range(31) r ON y = r.id";
    assertThat(sql.rows(query)).isEqualTo("60");
    int calls = Calls.take("costly");
    assertThat(new Sql(portableOver(sql)).rows(query)).isEqualTo("60");
    assertThat(calls).isEqualTo(sql.spark().version().startsWith("3.") ? 10 : Calls.take("costly"));
  }

  @Test
  void aHelperAloneIsCalledOnceARowToo() {
    Calls.reset();
    assertThat(
            mode.bare()
                .range(10)
                .select(Udfs.costly(col("id")).as("y"))
                .filter("y > 0")
                .collectAsList())
        .hasSize(9);
    assertThat(Calls.take("costly")).isEqualTo(10);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "CASE WHEN id < 5 THEN picky(BAD, '') >= 0 ELSE false END",
        "id % 10 < 5 AND picky(BAD, '') >= 0",
        "low + 1 > picky(BAD, '')",
        "costly(low) IS NOT NULL AND picky(BAD, '') >= 0 AND costly(low) >= 0",
        "IF(id < 5, id + 1, NULL) > picky(BAD, '')",
        "NOT (id % 10 > 4 OR picky(BAD, '') < 0)",
        "picky(BAD, '') / nullif(sign(greatest(5 - id, 0)), 0) >= 0"
      })
  void aGuardedCallStaysGuarded(String condition) {
    String bad = "IF(id < 5, id, 777777)";
    assertThat(
            withTable("spark.sql.ansi.enabled=false")
                .rows(("SELECT sum(picky(BAD, '')) FROM t WHERE " + condition).replace("BAD", bad)))
        .isEqualTo("10");
  }

  @Test
  void aGuardedCallThatIsRepeatedInsideAnArgumentStaysGuarded() {
    String picky = "picky(IF(id < 5, id, 777777), '')";
    String call = "costly(bigint(id < 5 AND %1$s + %1$s >= 0))".formatted(picky);
    assertThat(withTable().select("sum(%1$s) FROM t WHERE %1$s > 0".formatted(call)))
        .isEqualTo("50");
  }

  @Test
  void aLaterConditionThatCanFailStaysLater() {
    assertThat(
            withTable("spark.sql.ansi.enabled=true")
                .rows("SELECT sum(costly(id)) FROM t WHERE costly(id) > 0 AND 1 / id > 0.4"))
        .isEqualTo("30");
  }

  @Test
  void otherConditionsAndColumnPruningStillReachTheScan() {
    assertThat(
            plan(
                withTable(),
                "SELECT costly(id) FROM t WHERE costly(id) > 0 AND low = 3 AND part = 1"))
        .contains("EqualTo(low,3)", "ReadSchema: struct<id:bigint,low:bigint>")
        .containsPattern("PartitionFilters: \\[[^]]*part#\\d+ = 1");
  }

  @Test
  void aCallOnAPartitionColumnStillPrunesPartitions() {
    Sql sql = withTable();
    assertThat(plan(sql, "SELECT costly(part), id FROM t WHERE costly(part) = 10"))
        .containsPattern("PartitionFilters: \\[[^]]*costly");
    assertThat(
            plan(
                sql,
                "SELECT costly(id) FROM t WHERE (part = 1 AND costly(id) > 0) OR (part = 2 AND"
                    + " costly(id) < 0)"))
        .containsPattern("PartitionFilters: \\[[^]]*part#\\d+ = 1");
    assertThat(
            plan(
                sql,
                "SELECT t.id, y FROM t JOIN (SELECT id, costly(id) AS y FROM range(3) WHERE id = 1"
                    + " AND costly(id) > 0) d ON t.part = d.id"))
        .containsPattern("dynamicpruningexpression\\((cast\\()?part#");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SELECT norm(s) FROM t                                              | true
          SELECT id FROM t WHERE norm(s) > 4                                 | true
          SELECT norm(s), s.x FROM t WHERE s.x < 9 OR id = 0                 | true
          SELECT r.id, n FROM range(12) r LEFT JOIN (SELECT id, norm(s) AS n FROM t) USING (id) | true
          SELECT mirror(s) FROM t                                            | false
          SELECT norm(s), s IS NULL FROM t                                   | false
          SELECT norm(s), mirror(s) FROM t                                   | false
          SELECT sum(norm(s)) FROM t                                         | false
          SELECT norm(s) FROM (SELECT * FROM t ORDER BY id LIMIT 3)          | false
          """)
  void aStructIsPrunedOnlyWhereNoAnswerCanChange(String query, boolean pruned) {
    Sql sql = withTable();
    assertThat(plan(sql, query))
        .contains(
            pruned ? "s:struct<Y:double,x:double>" : "s:struct<big:string,Y:double,x:double>");
    String ours = sql.rows(query + " ORDER BY 1");
    assertThat(ours).isEqualTo(new Sql(portableOver(sql)).rows(query + " ORDER BY 1"));
  }

  private static SparkSession portableOver(Sql sql) {
    sql.spark().conf().set("spark.sparkudf.portable", true);
    Udfs.registerAll(sql.spark());
    return sql.spark();
  }

  @Test
  void aRecordThatHoldsAVectorIsReadFromAWiderStruct() {
    UserProject project =
        UserProject.of(
            """
            record Sample(List<Vector> features, int label) {}
            @SparkUdf static Vector ones(int size) { return Vectors.dense(new double[size]); }
            @SparkUdf static int heft(Sample s) { return s.features().get(0).size() + s.label(); }
            """);
    Sql sql = project.registerIn(mode.bare());
    sql.parquet(
        "t", "SELECT named_struct('other', 0, 'features', array(ones(2)), 'label', 1) AS s");
    assertThat(sql.select("heft(s) FROM t")).isEqualTo("3");
  }

  @Test
  void aCachedPlanServesNoQueryInAnotherTimeZone() {
    Sql sql = mode.sql();
    String query = "SELECT showInstant(date'2024-01-01') FROM range(1)";
    Dataset<Row> cached = sql.spark().sql(query).cache();
    try {
      assertThat(cached.count()).isOne();
      assertThat(plan(sql, query)).contains("InMemoryTableScan");
      sql.spark().conf().set("spark.sql.session.timeZone", "+08:00");
      assertThat(sql.rows(query)).isEqualTo("2023-12-31T16:00:00Z");
    } finally {
      cached.unpersist();
    }
  }

  @Test
  void aNullStructIsNotAStructOfNulls() {
    assertThat(withTable().rows("SELECT mirror(s) FROM t WHERE id < 3 ORDER BY id"))
        .isEqualTo("{0.0, 0.0}; null; {4.0, 2.0}");
  }

  @Test
  void aComputedStructIsComputedOnceThoughOnlyPartOfItIsRead() {
    String structs =
        "SELECT id, IF(id < 0, NULL, named_struct('x', costly(id), 'y', 1, 'z', 2)) AS s FROM t";
    assertThat(
            withTable().rows("SELECT count(id) FROM (" + structs + ") WHERE hash(mirror(s)) != 1"))
        .isEqualTo("10");
    assertThat(Calls.take("costly")).isEqualTo(10);
  }
}
