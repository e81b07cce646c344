package io.sparkudf.behaviour;

import static io.sparkudf.behaviour.BatchFunctions.takeArguments;
import static io.sparkudf.behaviour.BatchFunctions.takeSizes;
import static org.apache.spark.sql.functions.col;
import static org.assertj.core.api.Assertions.assertThat;

import io.sparkudf.SparkUdf;
import io.sparkudf.internal.catalyst.compat.Capability;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.execution.SparkPlan;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Where calls are batched, and what the rest of the plan keeps. */
class BatchPlanTest {
  private static final String SIXTY = " FROM range(0, 60, 1, 1)";

  private final Sql sql = Mode.DIRECT.sql();

  @SparkUdf
  static Stream<Long> bothOf(Long first, Long second) {
    return Stream.of(first, second);
  }

  @BeforeEach
  void forgetCalls() {
    BatchFunctions.BATCHES.clear();
  }

  @Test
  void theOperatorFitsThisSpark() {
    assertThat(Capability.BATCHES.isPresent()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT id FROM t WHERE id > 1 AND @(id) > 20 AND id % 2 = 0",
        "SELECT k, sum(@(id)) FROM t GROUP BY k ORDER BY k",
        "SELECT sum(@(id)) FILTER (WHERE k = 1), count(*) FILTER (WHERE @(-id) < -9) FROM t",
        "SELECT sum(DISTINCT @(id)), count(first(DISTINCT @(id)) IS NULL) OVER () FROM t",
        "SELECT @(id) % 3 AS g, count(*) FROM t GROUP BY g ORDER BY g",
        "SELECT id, @(sum(k) + id) FROM t GROUP BY id ORDER BY id",
        "SELECT id FROM t GROUP BY id HAVING @(max(k) + id) > 50 ORDER BY id",
        "SELECT id FROM t ORDER BY k, @(id) DESC, id",
        "SELECT * FROM t SORT BY @(id) DESC, id",
        "SELECT id FROM t ORDER BY @(id) DESC LIMIT 3",
        "SELECT @(id) FROM t ORDER BY id DESC LIMIT 30 OFFSET 2",
        "SELECT id, sum(@(id)) OVER (PARTITION BY @(k) ORDER BY @(-id), id) FROM t ORDER BY id",
        "SELECT id, x FROM t LATERAL VIEW explode(array(@(id), k)) AS x",
        "SELECT id, x FROM t LATERAL VIEW bothOf(@(id), @(-id)) AS x",
        "SELECT k, my_sum(@(id)), count_nulls(@(id)) FILTER (WHERE id > 9) FROM t GROUP BY k ORDER"
            + " BY k",
        "SELECT (SELECT max(@(id)) FROM t)",
        "SELECT @(id + (SELECT max(k) FROM t)) FROM t WHERE @(id) > (SELECT min(id) FROM t)",
        "SELECT id, (SELECT sum(@(u.id)) FROM t u WHERE u.k = t.id) FROM t ORDER BY id",
        "SELECT id FROM t WHERE id IN (SELECT @(id) FROM t) ORDER BY id"
      })
  void isBatchedUnderAdaptiveExecution(String query) {
    sql.spark().sql("SELECT id, id % 3 AS k" + SIXTY).createOrReplaceTempView("t");
    List<Row> expected = sql.spark().sql(query.replace("@", "rowwise")).collectAsList();
    List<String> arguments = takeArguments();
    assertThat(sql.spark().sql(query.replace("@", "bulk")).collectAsList()).isEqualTo(expected);
    assertThat(BatchFunctions.BATCHES).hasSizeBetween(1, 9);
    assertThat(takeArguments()).isSubsetOf(arguments);
  }

  /** The call throws on 1013, and Spark's generated code would not make it for a dropped row. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT /*+ BROADCAST(u) */ y FROM (SELECT id, @(id) + 1 AS y FROM t) JOIN range(1012,"
            + " 1013) u USING (id)",
        "SELECT y FROM (SELECT id + rand(1) AS r, @(id) + 1 AS y FROM t) WHERE r < 1013"
      })
  void aFailureOnARowThatIsDroppedLaterIsNotRaised(String query) {
    sql.spark().range(1012, 1015, 1, 1).createOrReplaceTempView("t");
    assertThat(sql.spark().sql(query.replace("@", "rowwise")).collectAsList())
        .hasToString("[[2025]]");
    takeSizes();
    assertThat(sql.spark().sql(query.replace("@", "bulk")).collectAsList()).hasToString("[[2025]]");
    assertThat(takeSizes()).startsWith(3);
  }

  @Test
  void theScanIsThatOfTheRowByRowQuery() {
    sql.parquet("t", "SELECT id, id % 2 AS part, id AS a, id AS b, 'pad' AS pad" + SIXTY, "part");
    String query = "SELECT @(id) FROM t WHERE @(a) > 3 AND b > 10 AND part = 1";
    assertThat(scanOf(query.replace("@", "bulk")))
        .contains("GreaterThan(b,10)", "struct<id:bigint,a:bigint,b:bigint>")
        .isEqualTo(scanOf(query.replace("@", "rowwise")));
  }

  private String scanOf(String query) {
    sql.spark().conf().set("spark.sql.maxMetadataStringLength", 1000);
    return planOf(query).replaceAll("(?s).*FileScan", "").replaceAll("#\\d+|bulk|rowwise", "");
  }

  private String planOf(String query) {
    return sql.spark().sql(query).queryExecution().executedPlan().toString();
  }

  @Test
  void partitioningAndOrderAreKept() {
    String plan =
        planOf(
            "SELECT sum(y) OVER (PARTITION BY g ORDER BY n) FROM (SELECT k AS g, id AS n, bulk(id)"
                + " AS y FROM (SELECT id, id % 3 AS k FROM range(60) DISTRIBUTE BY k SORT BY k,"
                + " id))");
    assertThat(plan).containsOnlyOnce("Exchange").containsOnlyOnce("Sort ").contains("BatchCalls");
  }

  /** The groups are partitioned alike already, and adaptive execution would merge them. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT bulk(n) FROM u",
        "SELECT n FROM (SELECT n, bulk(n) AS y FROM (SELECT * FROM u SORT BY n)) WHERE y > rand()"
      })
  void aRepartitionBelowTheCallsIsKept(String query) {
    sql.spark()
        .sql("SELECT id % 9 AS k, count(*) AS n FROM range(0, 60, 1, 2) GROUP BY k")
        .repartition(2, col("k"))
        .createOrReplaceTempView("u");
    assertThat(sql.spark().sql(query).rdd().getNumPartitions()).isEqualTo(2);
  }

  @Test
  void aRepartitionBelowTheCallsIsReusedByABranchWithoutAny() {
    String query =
        "WITH u AS (SELECT rowwise(id) AS y"
            + SIXTY
            + " DISTRIBUTE BY y) SELECT bulk(y) FROM u UNION ALL SELECT y FROM u";
    assertThat(sql.spark().sql(query).collectAsList()).hasSize(120);
    assertThat(takeArguments()).hasSize(120);
  }

  /** Without Spark 4's second sort, the rows that are taken depend on which arrive first. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT @(id) AS y FROM t OFFSET 5",
        "SELECT y, y + 1 FROM (SELECT @(id) AS y FROM t) LIMIT 5",
        "SELECT y, y + 1 FROM (SELECT @(id) AS y FROM t) LIMIT 5 OFFSET 2"
      })
  void aLimitThatIsNoTopNIsSortedAsOftenAsRowByRow(String limited) {
    String query =
        "WITH t AS (SELECT * FROM range(0, 60, 1, 2) ORDER BY -id) SELECT * FROM ("
            + limited
            + ") WHERE y > rand(1)";
    assertThat(Operators.of(planOf(query.replace("@", "bulk"))).stream().filter("Sort"::equals))
        .hasSize(
            Collections.frequency(Operators.of(planOf(query.replace("@", "rowwise"))), "Sort"));
    assertThat(sql.rows(query.replace("@", "bulk")))
        .isEqualTo(sql.rows(query.replace("@", "rowwise")));
  }

  @Test
  void aTopNStaysOneAndIsTakenFirst() {
    String query = "SELECT bulk(id) FROM (SELECT * FROM range(0, 60, 1, 2) ORDER BY -id LIMIT 3)";
    assertThat(planOf(query)).containsSubsequence("BatchCalls", "TakeOrderedAndProject");
    assertThat(sql.spark().sql(query).collectAsList()).hasToString("[[118], [116], [114]]");
    assertThat(takeSizes()).containsExactly(3);
    assertThat(planOf("SELECT min(id) FROM (SELECT *" + SIXTY + " ORDER BY bulk(id) LIMIT 3)"))
        .containsSubsequence("TakeOrderedAndProject", "BatchCalls");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT bulk(id)" + SIXTY + " LIMIT 3",
        "SELECT bulk(id)" + SIXTY + " LIMIT 1 OFFSET 2",
        "SELECT max(y) FROM (SELECT bulk(id) AS y" + SIXTY + " LIMIT 3)"
      })
  void aLimitIsAppliedFirst(String query) {
    assertThat(sql.spark().sql(query).collectAsList().toString()).endsWith("[4]]");
    assertThat(takeSizes()).containsExactly(3);
  }

  @Test
  void aLimitReachesTheCallsOfAnInnerProjection() {
    String query = "SELECT bulk(y), y FROM (SELECT bulk(id) AS y" + SIXTY + ") LIMIT 3";
    assertThat(sql.spark().sql(query).collectAsList()).hasToString("[[-1,null], [4,2], [8,4]]");
    assertThat(takeSizes()).containsExactly(3, 3);
  }

  @Test
  void readAheadIsBounded() {
    String endless = " FROM range(2000, 1000000000000, 1, 1)";
    assertThat(sql.rows("SELECT id" + endless + " WHERE bulk(id) > 0 LIMIT 1")).isEqualTo("2000");
    assertThat(takeSizes()).hasSizeLessThan(10);
    assertThat(sql.rows("SELECT id" + endless + " WHERE IF(id = 2001, bulk(id), 0) > 0 LIMIT 1"))
        .isEqualTo("2001");
  }

  @Test
  void eachRowKeepsTheNameOfItsFile() {
    sql.spark().conf().set("spark.sql.files.minPartitionNum", 1);
    sql.spark().conf().set("spark.sql.files.openCostInBytes", 0);
    sql.parquet("t", "SELECT id, id % 5 AS part" + SIXTY, "part");
    String isRight = "contains(input_file_name(), 'part=' || part)";
    assertThat(
            sql.spark()
                .sql("SELECT " + isRight + ", bulk(id) FROM t WHERE later(id) IS DISTINCT FROM 1")
                .collectAsList())
        .hasSize(60)
        .allMatch(row -> row.getBoolean(0));
    assertThat(
            sql.spark()
                .sql("SELECT " + isRight + " FROM t WHERE bulk(id) IS DISTINCT FROM 1")
                .collectAsList())
        .hasSize(60)
        .allMatch(row -> row.getBoolean(0));
  }

  @Test
  void explainShowsTheOperatorAndItsMetricsCount() {
    Dataset<Row> query = sql.spark().sql("SELECT id" + SIXTY + " WHERE bulk(id) > 100");
    query.collectAsList();
    SparkPlan operator = query.queryExecution().executedPlan();
    assertThat(operator.toString().replaceAll("#\\d+L", ""))
        .startsWith("BatchCalls [id], [(bulk(id) > 100)]");
    assertThat(
            Stream.of("numOutputRows", "numCalls", "numBatches")
                .map(name -> operator.longMetric(name).value()))
        .containsExactly(8L, 60L, 3L);
    assertThat(sql.rows("EXPLAIN FORMATTED SELECT bulk(id)" + SIXTY)).contains("(2) BatchCalls");
    assertThat(operator.clone()).isEqualTo(operator).isNotSameAs(operator);
    assertThat(operator.toJSON()).contains("BatchCallsExec");
  }

  @Test
  void anExchangeAboveItIsReused() {
    Dataset<Row> query =
        sql.spark()
            .sql(
                "WITH u AS (SELECT /*+ REPARTITION(2) */ bulk(id) AS y"
                    + SIXTY
                    + ") SELECT * FROM u UNION ALL SELECT * FROM u");
    assertThat(query.collectAsList()).hasSize(120);
    assertThat(takeSizes()).containsExactly(25, 25, 10);
  }
}
