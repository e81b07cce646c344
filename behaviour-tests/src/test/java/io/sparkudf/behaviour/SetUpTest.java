package io.sparkudf.behaviour;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.lit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.apache.spark.SparkException;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(Mode.class)
record SetUpTest(Mode mode) {
  private static final Map<Long, String> TABLE =
      LongStream.range(0, 100_000).boxed().collect(Collectors.toMap(i -> i, i -> "v" + i));

  @BeforeEach
  void forgetCalls() {
    Calls.reset();
  }

  @Test
  void eachTaskHasItsOwnInstance() {
    Column text = expr("date_format(timestamp_seconds(id * 1000), 'yyyy-MM-dd HH:mm:ss')");
    Column right = Udfs.parseSeconds("yyyy-MM-dd HH:mm:ss", text).equalTo(expr("id * 1000"));
    assertThat(mode.bare().range(0, 16_000, 1, 8).filter(right).count()).isEqualTo(16_000);
    assertThat(Calls.take("dates")).isEqualTo(8);
  }

  @Test
  void aTaskOverSeveralPartitionsStillHasOne() {
    mode.bare()
        .range(0, 8, 1, 4)
        .select(Udfs.useResource("", col("id")))
        .coalesce(1)
        .collectAsList();
    assertThat(List.of(Calls.take("opened"), Calls.take("closed"))).containsOnly(1);
  }

  @Test
  void eachCallHasItsOwnInstance() {
    assertThat(Sql.text(mode.bare().range(0, 2, 1, 1).select(Udfs.rowsSeen(), Udfs.rowsSeen())))
        .isEqualTo("1, 1; 2, 2");
  }

  @Test
  void anInstanceIsClosedAlsoWhenItsTaskFails() {
    Sql sql = mode.sql();
    assertThat(Sql.failure(() -> sql.select(Udfs.useResource("call", col("id")))))
        .hasRootCauseMessage("cannot call");
    assertThat(List.of(Calls.take("opened"), Calls.take("closed"))).containsOnly(1);
  }

  @Test
  void aFailureToOpenOrCloseFailsTheJobEvenThroughTry() {
    Sql sql = mode.sql();
    assertThat(Sql.failure(() -> sql.select(Udfs.tryUseResource("open", col("id")))))
        .hasMessage("try_useResource: its set-up threw java.io.IOException.")
        .hasRootCauseMessage("cannot open");
    assertThatThrownBy(() -> sql.select(Udfs.tryUseResource("close", col("id"))))
        .hasMessageContaining("try_useResource: closing its instance threw java.io.IOException.");
    assertThat(List.of(Calls.take("opened"), Calls.take("closed"))).containsOnly(1);
  }

  @Test
  void aFailureToCloseOnTheDriverHasTheErrorCondition() {
    assumeFalse(mode == Mode.PORTABLE, "That path closes it later, and logs the failure.");
    Dataset<Row> local = mode.bare(Mode.ALL_RULES).sql("VALUES 1L AS t(id)");

    assertThatThrownBy(() -> local.select(Udfs.tryUseResource("close", col("id"))).collectAsList())
        .isInstanceOfSatisfying(
            SparkException.class,
            error -> assertThat(error.getErrorClass()).isEqualTo("FAILED_EXECUTE_UDF"));
  }

  @Test
  void aCancelledJobClosesItsInstanceAndGivesNoNull() throws InterruptedException {
    SparkSession spark = mode.bare();
    Dataset<Row> query = spark.range(0, 1, 1, 1).select(Udfs.tryUseResource("hang", col("id")));
    CompletableFuture<List<Row>> job =
        CompletableFuture.supplyAsync(
            () -> {
              spark.sparkContext().setJobGroup("hanging", "", true);
              return query.collectAsList();
            },
            work -> new Thread(work).start());
    Calls.await(() -> Calls.peek("hanging") == 1);
    spark.sparkContext().cancelJobGroup("hanging");
    assertThatThrownBy(job::join).hasMessageContaining("cancelled");
    Calls.await(() -> Calls.peek("closed") == 1);
  }

  @Test
  void setUpWorksAndIsClosedOnTheDriver() throws InterruptedException {
    SparkSession spark = mode.bare();
    spark.conf().unset("spark.sql.optimizer.excludedRules");
    Dataset<Row> query = spark.sql("VALUES (1), (2)").select(Udfs.useResource("", col("col1")));
    assertThat(query.queryExecution().optimizedPlan().nodeName()).isEqualTo("LocalRelation");
    if (mode == Mode.PORTABLE) {
      Calls.await(() -> Calls.peek("closed") == 1);
    }
    assertThat(List.of(Calls.take("opened"), Calls.take("closed"))).containsOnly(1);
    assertThat(query.collectAsList().toString()).isEqualTo("[[1], [2]]");
  }

  @Test
  void aLargeConstantStaysOutOfThePlansText() {
    SparkSession spark = mode.bare();
    Broadcast<Map<Long, String>> shared =
        JavaSparkContext.fromSparkContext(spark.sparkContext()).broadcast(TABLE);
    Dataset<Row> query =
        spark
            .range(7, 9)
            .select(Udfs.lookUp(TABLE, col("id")), Udfs.lookUpShared(shared, col("id")));
    assertThat(Sql.text(query)).isEqualTo("v7, v7; v8, v8");
    assertThat(query.queryExecution().toString()).hasSizeLessThan(2_000);
    assertThat(TABLE).hasSize(100_000);
  }

  @Test
  void aConstantIsTakenAsItWasWhenGiven() {
    Sql sql = mode.sql();
    List<String> right = new ArrayList<>(List.of(">"));
    Column column = Udfs.framed("<", right, LocalDate.of(2024, 1, 1), lit(2), lit("x"));
    Udfs.registerFramed(sql.spark(), "framed_2024", "<", right, LocalDate.of(2024, 1, 1));
    right.clear();
    assertThat(sql.select(column, expr("framed_2024(1, 'y')"))).isEqualTo("<xx[>]2024, <y[>]2024");
  }

  @Test
  void aConstantThatCannotBeSerialisedFailsAtOnce() {
    mode.bare();
    assertThatThrownBy(() -> Udfs.inRange(new SetUpFunctions.Range(1, 2), col("id")))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContainingAll(
            "inRange: constant range cannot be sent",
            "NotSerializableException",
            "inRange(CONSTANT range STRUCT");
  }

  @Test
  void constantsInSql() {
    Sql sql = mode.sql();
    if (mode == Mode.PORTABLE) {
      assertThat(sql.analysisError("plus(2, 1)"))
          .contains("plus: constants in SQL need", "SparkUdfExtension");
      return;
    }
    assertThat(
            sql.select(
                "plus(1 + 1, id), plus(3, id), inRange(named_struct('low', 0, 'high', 1), id) FROM"
                    + " range(1, 3)"))
        .isEqualTo("3, 4, true; 4, 5, false");
    assertThat(
            sql.select(
                "framed('<', array('>'), to_date('2024-01-01'), text => 'x', width => 2),"
                    + " framed('', NULL, '2025-01-01', 0, '')"))
        .isEqualTo("<xx[>]2024, null2025");
    assertThat(sql.analysisError("plus(id, 1) FROM range(1)"))
        .contains("parameter amount is a constant", "plus(CONSTANT amount INT, value INT) -> INT");
    assertThat(sql.analysisError("plus(plus(1, 1), 1)")).contains("parameter amount is a constant");
    assertThat(sql.analysisError("plus(year(current_date()), 1)"))
        .contains("parameter amount is a constant", "known only when the query runs");
    assertThat(sql.analysisError("plus(NULL, 1)")).contains("constant amount is or holds a NULL");
    assertThat(sql.analysisError("plus(3000000000, 1)")).contains("parameter amount wants INT");
    assertThat(sql.analysisError("lookUpShared(NULL, 1)"))
        .contains("constant table is a Broadcast", "its register method");
  }

  @Test
  void callsAreEqualOnlyWithEqualConstants() {
    Dataset<Long> ids = mode.bare().range(2);
    assertThat(
            ids.select(Udfs.plus(2, col("id"))).sameSemantics(ids.select(Udfs.plus(2, col("id")))))
        .isTrue();
    assertThat(
            ids.select(Udfs.plus(2, col("id"))).sameSemantics(ids.select(Udfs.plus(3, col("id")))))
        .isFalse();
    assertThat(Sql.text(ids.select(Udfs.plus(2, col("id")), Udfs.plus(3, col("id")))))
        .isEqualTo("2, 3; 3, 4");
  }
}
