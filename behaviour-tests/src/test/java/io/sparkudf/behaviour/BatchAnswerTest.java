package io.sparkudf.behaviour;

import static io.sparkudf.behaviour.BatchFunctions.takeArguments;
import static io.sparkudf.behaviour.BatchFunctions.takeSizes;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Batches change neither a query's answer nor its tasks, on Spark's default settings. */
class BatchAnswerTest {
  private final Sql sql =
      Mode.DIRECT.sql("spark.sql.shuffle.partitions=200", "spark.sql.codegen.fallback=true");

  @BeforeEach
  void forgetCalls() {
    BatchFunctions.BATCHES.clear();
  }

  @Test
  void showKeepsAdaptiveExecution() {
    String query = "SELECT bulk(count(*)) FROM range(0, 1000, 1, 2) GROUP BY id % 15";
    assertThat(Execution.tasksOf(sql.spark(), () -> sql.spark().sql(query).show())).isEqualTo(3);
    assertThat(takeSizes()).containsExactly(15);
  }

  @Test
  void soDoesAnExists() throws IOException {
    Path folder = UserProject.temporaryFolder().resolve("out");
    sql.spark()
        .sql(
            "SELECT id % 500 AS k, count(*) AS n FROM range(0, 1000, 1, 2) WHERE EXISTS (SELECT 1"
                + " FROM range(9) WHERE bulk(id) > 2) GROUP BY k")
        .write()
        .parquet(folder.toString());
    try (Stream<Path> files = Files.list(folder)) {
      assertThat(files.filter(file -> file.toString().endsWith(".parquet"))).hasSize(1);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT IF(id = 1, @(id), -1), IF(monotonically_increasing_id() = id, @(id), -1) FROM t",
        "SELECT IF(id % 3 = 1, @(id), -1), IF(rand(1) < .5, @(id), -1) FROM t",
        "SELECT id FROM t WHERE @(id) > 2 AND rand(1) < .5 AND a > 2",
        "SELECT id FROM t WHERE @(id) > 2 AND rand(1) < .5 AND a + id IS NOT NULL",
        "SELECT id FROM t WHERE @(a) > 2 AND a > 3 AND rand(1) < .5",
        "SELECT concat(string(a), string(rand(1)), string(@(id))) FROM t",
        "SELECT concat(string(a), string(@(monotonically_increasing_id()))) FROM t",
        "SELECT CASE WHEN rand(1) < .3 THEN 0 WHEN @(id) > 9 AND rand(2) < .5 THEN @(-id) END FROM"
            + " t"
      })
  void anExpressionWithStateSeesTheSameRows(String query) {
    sql.spark()
        .sql("SELECT id, IF(id % 4 = 0, NULL, id) AS a FROM range(0, 60, 1, 1)")
        .localCheckpoint()
        .createOrReplaceTempView("t");
    assertThat(sql.rows(query.replace("@", "bulk")))
        .isEqualTo(sql.rows(query.replace("@", "rowwise")));
  }

  @ParameterizedTest
  @ValueSource(strings = {"plainly_fussy", "fussy_ahead"})
  void aRepeatedCallThatAnOrSparesIsNotMade(String function) {
    assertThat(
            sql.rows(
                "SELECT id FROM range(3, 8, 1, 1) WHERE bulk(id) = 10 OR (@(id) + 1 > 1 AND @(id) + 1 < 8)"
                    .replace("@", function)))
        .isEqualTo("3; 4; 5; 6");
  }

  @ParameterizedTest
  @ValueSource(strings = {"rowwise", "bulk"})
  void aColumnThatAnAggregateReadsIsComputedForEveryRow(String function) {
    sql.parquet("files", "SELECT id FROM range(1010, 1015, 1, 1)");
    String query = "max(IF(id < 1012, y + @(-id), 0)) FROM (SELECT id, @(id) AS y FROM files)";
    assertThat(sql.rowError(query.replace("@", function)))
        .startsWith(function + ": the call threw");
  }

  @Test
  void aRepeatedScalarCallIsStillMadeOnce() {
    sql.rows("SELECT bulk(id + 100) + rowwise(id) * rowwise(id) FROM range(1, 5, 1, 1)");
    assertThat(takeArguments()).hasSize(8).doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "WHEN id %% 200 = %1$d THEN @(id + %1$d0000)",
        "WHEN @(id + %1$d0000) %% 200 = 2 * %1$d THEN %1$d"
      })
  void aLongCaseMakesItsCallsInBatches(String branch) {
    String query =
        IntStream.range(0, 200)
            .mapToObj(branch::formatted)
            .collect(joining(" ", "SELECT CASE ", " END FROM range(0, 400, 1, 1)"));
    String expected = sql.rows(query.replace("@", "rowwise"));
    List<String> arguments = takeArguments();
    assertThat(sql.rows(query.replace("@", "bulk"))).isEqualTo(expected);
    assertThat(BatchFunctions.BATCHES).hasSizeLessThanOrEqualTo(arguments.size() / 2);
    assertThat(takeArguments()).isEqualTo(arguments);
  }
}
