package io.sparkudf.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Rows are made as Spark asks for them, and each stream is closed exactly once. */
@Timeout(60)
@ParameterizedClass
@EnumSource(names = {"DIRECT", "INTERPRETED"})
class TableLifetimeTest {
  private static final String ENDLESS = "counter(" + Long.MAX_VALUE + ", -1)";

  private final Sql sql;

  TableLifetimeTest(Mode mode) {
    sql = mode.sql();
    Calls.reset();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT %s LIMIT 3",
        "SELECT * FROM %s LIMIT 3",
        "SELECT value FROM range(0, 2, 1, 1) LATERAL VIEW OUTER %s c LIMIT 3",
        "SELECT * FROM (SELECT * FROM %s LIMIT 3) ORDER BY value",
        "SELECT max(value) FROM (SELECT %s FROM range(0, 9, 1, 1) LIMIT 3) GROUP BY value ORDER BY"
            + " 1",
        "SELECT value FROM (SELECT explode(array(1, 2))) LATERAL VIEW %s c LIMIT 3",
        "SELECT value FROM (SELECT span(1, 2) AS n) LATERAL VIEW %s c LIMIT 3",
        "SELECT /*+ BROADCAST(r) */ %s FROM range(0, 2, 1, 1) l JOIN range(4) r ON l.id = r.id div"
            + " 2 LIMIT 3",
        "SELECT counter(max(id) + 1000000000000, -1) FROM range(2) LIMIT 3",
        "SELECT value FROM range(0, 2, 1, 1), LATERAL counter(id + 1000000000000, -1) LIMIT 3"
      })
  void anEndlessStreamEndsUnderALimit(String query) {
    assertThat(sql.spark().sql(query.formatted(ENDLESS)).collectAsList())
        .hasToString("[[0], [1], [2]]");
    assertThat(Calls.take("row")).isBetween(3, 4);
    assertThat(Calls.take("close")).isEqualTo(Calls.take("open")).isEqualTo(1);
  }

  /** No limit is in the plan, so only the stage's pauses keep the rows from piling up. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT %s",
        "SELECT /*+ BROADCAST(r) */ %s FROM range(0, 2, 1, 1) l JOIN range(4) r ON l.id = r.id div"
            + " 2",
        "SELECT /*+ BROADCAST(r) */ value FROM %s JOIN range(9) r ON value = r.id",
        "SELECT n FROM %s LATERAL VIEW span(value, value) s AS n",
        "SELECT * FROM %s UNION ALL SELECT * FROM range(3)"
      })
  void aReaderThatStopsEndsAnEndlessStream(String query) {
    assertThat(sql.spark().sql(query.formatted(ENDLESS)).javaRDD().take(3))
        .hasToString("[[0], [1], [2]]");
    assertThat(Calls.take("row")).isBetween(3, 4);
    assertThat(Calls.take("close")).isEqualTo(Calls.take("open")).isEqualTo(1);
  }

  @Test
  void eachStreamIsClosedBeforeTheNextIsOpened() {
    List<Integer> open =
        sql.spark()
            .sql("SELECT counter(id % 3, -1) FROM range(0, 30, 1, 1)")
            .map(
                (MapFunction<Row, Integer>) row -> Calls.peek("open") - Calls.peek("close"),
                Encoders.INT())
            .collectAsList();
    assertThat(open).hasSize(30).containsOnly(1);
    assertThat(Calls.take("close")).isEqualTo(Calls.take("open")).isEqualTo(30);
  }

  @Test
  void everyStreamThatATaskCutsShortIsClosed() {
    JavaRDD<Row> endless = sql.spark().sql("SELECT * FROM " + ENDLESS).javaRDD();
    assertThat(endless.zip(endless).take(2)).hasToString("[([0],[0]), ([1],[1])]");
    assertThat(Calls.take("close")).isEqualTo(Calls.take("open")).isEqualTo(2);
  }

  @Test
  void sparksOwnOperatorKeepsTwoCallsOfOneTaskApart() {
    sql.spark()
        .sql("SELECT counter(id, -1) FROM range(2, 4, 1, 1)")
        .createOrReplaceGlobalTempView("counted");
    JavaRDD<Row> rows = Mode.DIRECT.bare().table("global_temp.counted").javaRDD();
    assertThat(rows.zip(rows).take(4)).hasToString("[([0],[0]), ([1],[1]), ([0],[0]), ([1],[1])]");
    assertThat(Calls.take("close")).isEqualTo(Calls.take("open")).isEqualTo(4);
  }

  @Test
  void aFailureAboveItClosesTheStream() throws InterruptedException {
    assertThatThrownBy(() -> sql.rows("SELECT assert_true(value < 2) FROM " + ENDLESS))
        .hasMessageContaining("is not true");
    Calls.await(() -> Calls.peek("close") == 1);
  }

  @Test
  void cancellingEndsTheTaskAndClosesTheStream() throws InterruptedException {
    CompletableFuture<String> count =
        CompletableFuture.supplyAsync(
            () -> {
              sql.spark().sparkContext().setJobGroup("endless", "", false);
              return sql.rows("SELECT count(*) FROM " + ENDLESS);
            },
            work -> new Thread(work).start());
    Calls.await(() -> Calls.peek("row") > 0);
    sql.spark().sparkContext().cancelJobGroup("endless");
    assertThatThrownBy(count::join).hasMessageContaining("cancelled");
    Calls.await(() -> Calls.peek("close") == 1);
  }

  @Test
  void rowsThatAreCutShortAreClosedBeforeTheirInstance() {
    assertThat(sql.spark().sql("SELECT entriesOf('e', 100) LIMIT 1").collectAsList()).hasSize(1);
    assertThat(Calls.take("close")).isEqualTo(1);
    assertThat(Calls.take("archive closed")).isEqualTo(1);
  }
}
