package io.sparkudf.behaviour;

import static io.sparkudf.behaviour.BatchFunctions.takeArguments;
import static io.sparkudf.behaviour.BatchFunctions.takeSizes;
import static org.apache.spark.sql.functions.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.regex.Pattern;
import java.util.stream.LongStream;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF2;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a batched or a concurrent function is given, and how it fails. */
class BatchTest {
  private static final String SIXTY = " FROM range(0, 60, 1, 1)";
  private static final String AROUND_THE_BAD_ROW = " FROM range(1000, 1030, 1, 1)";

  private final Sql sql = Mode.DIRECT.sql();

  @BeforeEach
  void forgetCalls() {
    BatchFunctions.BATCHES.clear();
    Calls.reset();
  }

  @ParameterizedTest
  @EnumSource(names = {"DIRECT", "PROJECTION", "INTERPRETED"})
  void sixtyRowsComeInBatchesOf25(Mode mode) {
    String expected = sql.rows("SELECT id, rowwise(id)" + SIXTY);
    takeSizes();
    assertThat(mode.sql().rows("SELECT id, bulk(id)" + SIXTY)).isEqualTo(expected);
    assertThat(takeSizes()).containsExactly(25, 25, 10);
  }

  @ParameterizedTest
  @ValueSource(strings = {"bulk", "parallel", "later"})
  void thePortablePathAndTheDriverCallRowByRow(String function) {
    String query = "SELECT " + function + "(x) FROM VALUES (1L), (NULL), (7L) AS t(x)";
    assertThat(Mode.PORTABLE.sql().rows(query)).isEqualTo("2; -1; null");
    assertThat(Mode.DIRECT.sql("spark.sql.optimizer.excludedRules=").rows(query))
        .isEqualTo("2; -1; null");
    assertThat(takeSizes()).containsExactly(1, 1, 1, 1, 1, 1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"bulkShort", "try_bulkShort"})
  void aResultOfAnotherLengthFailsTheQuery(String function) {
    assertThat(sql.rowError(function + "(id) FROM range(0, 25, 1, 1)"))
        .isEqualTo(
            function
                + ": it returned a result of length 20 for a batch of length 25. Return one element"
                + " for each row, in order.");
    assertThat(takeSizes()).containsExactly(25);
    assertThat(Mode.PORTABLE.sql().rowError(function + "(1L)")).contains("20", "length 1.");
  }

  @Test
  void soDoesNoResult() {
    assertThat(sql.rowError("bulkNothing(id)" + SIXTY))
        .startsWith("bulkNothing: it returned null for a batch of length 25.");
  }

  @Test
  void theNullRuleAppliesToElements() {
    assertThat(
            sql.rows(
                "SELECT bulkTagged(IF(id = 2, NULL, 't' || id), nullif(id, 1)) FROM range(0, 5, 1,"
                    + " 1)"))
        .isEqualTo("{t0, 0}; null; {null, 2}; {t3, 3}; {t4, 4}");
    assertThat(BatchFunctions.BATCHES).containsExactly(List.of(0, 2, 3), List.of(4));
  }

  @ParameterizedTest
  @ValueSource(strings = {"bulk", "parallel", "later"})
  void aFailureLandsOnItsOwnRow(String function) {
    Sql showing = Mode.DIRECT.sql("spark.sparkudf.showArguments=true");
    assertThat(showing.rowError(function + "(id)" + AROUND_THE_BAD_ROW))
        .isEqualTo(
            function + ": the call threw java.lang.IllegalArgumentException. Arguments: x = 1013.");
    assertThat(sql.rows("SELECT try_" + function + "(id)" + AROUND_THE_BAD_ROW))
        .isEqualTo(sql.rows("SELECT try_rowwise(id)" + AROUND_THE_BAD_ROW));
  }

  @Test
  void onlyTheRowsOfAFailedBatchAreCalledAgain() {
    sql.rows("SELECT try_parallel(id)" + AROUND_THE_BAD_ROW);
    assertThat(takeSizes()).hasSize(30);
    sql.rows("SELECT try_bulk(id)" + AROUND_THE_BAD_ROW);
    assertThat(takeSizes()).containsExactlyInAnyOrder(25, 5, 12, 13, 6, 7, 3, 3, 1, 2, 1, 1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"bulkDraw", "try_bulkDraw"})
  void aNondeterministicBatchIsNotCalledAgain(String function) {
    assertThat(sql.rowError(function + "(id)" + AROUND_THE_BAD_ROW))
        .isEqualTo(
            function
                + ": the call for a batch of 25 rows threw java.lang.IllegalArgumentException. A"
                + " batch of a function with deterministic = false is never called again, so no row"
                + " can be blamed.");
    assertThat(takeSizes()).isSubsetOf(25, 5);
    assertThat(Mode.PORTABLE.sql().rowError(function + "(1013L)")).contains("no row can be blamed");
  }

  @Test
  void aValueThatCannotBeConvertedFailsOnlyItsRow() {
    assertThat(sql.rows("SELECT try_bulkBroken(id) FROM range(0, 3, 1, 1)"))
        .isEqualTo("a; null; c");
    assertThat(takeSizes()).containsExactly(3);
    assertThat(sql.rowError("bulkTagged('a', id + 2147483647) FROM range(0, 3, 1, 1)"))
        .startsWith("bulkTagged: ")
        .contains("sizes");
  }

  @Test
  void aNullFutureFailsItsRow() {
    assertThat(sql.rows("SELECT try_noFuture(id) FROM range(2, 5, 1, 1)")).isEqualTo("2; null; 4");
    assertThat(Sql.failure(() -> sql.rows("SELECT noFuture(id)" + SIXTY)))
        .hasMessageStartingWith("noFuture: the call threw")
        .hasRootCauseMessage("The method returned null instead of a CompletionStage.");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT @(id) FROM t",
        "SELECT @(@(id) - id) FROM t",
        "SELECT @(IF(id = 1005, raise_error('argument'), id)) FROM t",
        "SELECT IF(id < 1005 OR raise_error('guard'), @(id), 0) FROM t",
        "SELECT @(id) FROM t WHERE id < 1005 OR raise_error('filter')",
        "SELECT id FROM t WHERE @(id) > 0"
      })
  void aRowThatIsNeverConsumedCannotFailTheQuery(String query) {
    sql.spark().sql("SELECT *" + AROUND_THE_BAD_ROW).createOrReplaceTempView("t");
    for (String function : List.of("rowwise", "bulk", "parallel")) {
      // Spark sees no limit here.
      MapPartitionsFunction<Row, String> firstTwo =
          rows -> {
            List<String> taken = new ArrayList<>();
            while (taken.size() < 2 && rows.hasNext()) {
              taken.add(rows.next().mkString());
            }
            return taken.iterator();
          };
      Dataset<Row> rows = sql.spark().sql(query.replace("@", function));
      assertThat(rows.mapPartitions(firstTwo, Encoders.STRING()).collectAsList())
          .containsExactlyElementsOf(
              sql.spark().sql(query.replace("@", "rowwise")).takeAsList(2).stream()
                  .map(Row::mkString)
                  .toList());
    }
  }

  @Test
  void ofTwoFailuresTheEarlierOneCounts() {
    String other = "IF(id = %d, raise_error('the other'), 0)";
    assertThat(sql.rowError("bulk(id), " + other.formatted(1013) + AROUND_THE_BAD_ROW))
        .startsWith("bulk: ");
    for (String columns :
        List.of(other.formatted(1013) + ", bulk(id)", "bulk(id), " + other.formatted(1012))) {
      assertThatThrownBy(() -> sql.rows("SELECT " + columns + AROUND_THE_BAD_ROW))
          .hasMessageContaining("the other");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "IF(id % 3 = 0, @(a), -id)",
        "CASE WHEN a > 40 THEN @(id) WHEN a > 20 THEN 0 ELSE @(-id) END",
        "IF(rand(5) < 0.5, @(id), -id)",
        "IF(@(id) > 50, @(-id), @(id + 100))",
        "coalesce(a, @(id), @(-id - 1))",
        "a > 30 AND @(id) > 70",
        "a > 30 OR @(id) > 70",
        "a + @(id)",
        "try_divide(@(id), a - 1)",
        "@(@(a) + 100)",
        "named_struct('x', @(id), 'y', array(@(-id - 1))).y",
        "upper(concat(a, @(id)))",
        "transform(array(@(id)), x -> x + 1)"
      })
  void aGuardedCallGetsExactlyItsRowsInBatches(String expression) {
    String query =
        "SELECT " + expression + " FROM (SELECT id, IF(id % 4 = 0, NULL, id) AS a" + SIXTY + ")";
    String expected = sql.rows(query.replace("@", "rowwise"));
    List<String> arguments = takeArguments();
    assertThat(sql.rows(query.replace("@", "bulk"))).isEqualTo(expected);
    assertThat(BatchFunctions.BATCHES).hasSizeBetween(1, 8);
    assertThat(takeArguments()).isEqualTo(arguments);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT transform(array(id, NULL), x -> @(x))" + SIXTY,
        "SELECT id IN (1, @(id), @(-id))" + SIXTY,
        "SELECT a.id, b.id FROM range(5) a JOIN range(5) b ON @(a.id + b.id) > 8 ORDER BY 1, 2",
        "SELECT first(@(id)), max_by(@(-id - 1), -id)" + SIXTY
      })
  void elsewhereCallsAreMadeRowByRow(String query) {
    String expected = sql.rows(query.replace("@", "rowwise"));
    List<String> arguments = takeArguments();
    assertThat(sql.rows(query.replace("@", "bulk"))).isEqualTo(expected);
    assertThat(BatchFunctions.BATCHES).allMatch(batch -> batch.size() == 1);
    assertThat(takeArguments()).isSubsetOf(arguments);
  }

  /** One query for all the forms, in which each call has arguments of its own. */
  @ParameterizedTest
  @EnumSource(names = {"DIRECT", "INTERPRETED"})
  void sparksFunctionsPassOnTheRowsThatWeExpect(Mode mode) {
    String forms =
        """
        a <=> @; concat_ws(string(a), string(@)); array(a, @); map(id, a, -1, @); struct(a, @)
        greatest(a, @); least(a, @); hash(a, @); xxhash64(a, @); byHand(a, @); rowwise(@)
        @ IS NULL; isnan(double(@)); @ IN (a, 2); @ IN (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11)
        nanvl(double(@), a); size(array_remove(array(@), a)); signum(@); round(@, 1); bround(@, 1)
        get_json_object(string(@), '$'); string(@) LIKE ANY ('%1_', '_2%'); a - @; a * @; a & @
        string(@) NOT LIKE ALL ('%1_', '_2%'); a < @; pow(a, @); substr(string(a), 1, int(@))
        try_add(a, @); @ div nullif(a, 1); @ % (a + 1); pmod(@, a + 1); a / (@ + 1); -@
        filter(array(@), x -> x > a); exists(array(@), x -> x > a); array_sort(array(@, a))
        aggregate(array(@), a, (x, y) -> y); transform_values(map(1, @), (k, v) -> a)
        concat(array(a), array(@)); lpad(string(a), 9, string(@)); base64(binary(string(@)))
        """;
    AtomicInteger calls = new AtomicInteger();
    String query =
        Pattern.compile("@")
                .matcher("SELECT " + forms.strip().replaceAll("; |\n", ", "))
                .replaceAll(call -> "@(id + " + 10_000 * calls.incrementAndGet() + ")")
            + " FROM (SELECT id, IF(id % 4 = 0, NULL, id) AS a FROM range(0, 20, 1, 1))";
    Sql session = mode.sql();
    UDF2<Long, Long, Long> second = (x, y) -> y;
    session.spark().udf().register("byHand", second, DataTypes.LongType);
    String expected = session.rows(query.replace("@", "rowwise"));
    List<String> arguments = takeArguments();
    assertThat(session.rows(query.replace("@", "bulk"))).isEqualTo(expected);
    assertThat(
            BatchFunctions.BATCHES.stream()
                .filter(batch -> batch.size() > 1)
                .map(batch -> (Long) batch.get(0) / 10_000))
        .containsExactlyInAnyOrderElementsOf(
            LongStream.rangeClosed(1, calls.get()).boxed().toList());
    assertThat(takeArguments()).isSubsetOf(arguments);
  }

  @Test
  void aResultThatIsSelectedAndFilteredOnIsComputedOnce() {
    sql.rows("SELECT * FROM (SELECT bulk(id) AS y" + SIXTY + ") WHERE y > 20");
    assertThat(takeSizes()).containsExactly(25, 25, 10);
    sql.rows("SELECT bulk(id)" + SIXTY + " WHERE id < 5 OR bulk(id) > 20");
    assertThat(takeArguments()).hasSize(60).doesNotHaveDuplicates();
  }

  @Test
  void aCacheSparesCallsWithinABatchAndAfterIt() {
    String from = "(id % 30)) FROM range(0, 50000, 1, 1)";
    assertThat(sql.rows("SELECT sum(bulkCached" + from)).isEqualTo("1216518");
    assertThat(takeSizes()).containsExactly(25, 5);
  }

  @Test
  void aTaskHasOneInstanceWhoseResultsAreCopiedBeforeItsNextCall() {
    assertThat(sql.rows("SELECT count_if(bulkScaled(3, id) = 3 * id) FROM range(0, 20000, 1, 2)"))
        .isEqualTo("20000");
    assertThat(List.of(Calls.take("scaler opened"), Calls.take("scaler closed")))
        .containsExactly(2, 2);
  }

  @Test
  void anElementMayBeGenericOrHaveADefault() {
    assertThat(
            sql.rows(
                "SELECT bulkUnless(array(id)), bulkUnless('t' || id, id = 1) FROM range(0, 3, 1,"
                    + " 1)"))
        .isEqualTo("[0], t0; [1], null; [2], t2");
    assertThat(takeSizes()).containsExactly(3, 3);
  }

  @Test
  void helpersAreBatchedToo() {
    SparkSession spark = Mode.DIRECT.bare();
    assertThat(Sql.text(spark.range(1, 4, 1, 1).select(Udfs.bulk(col("id"))))).isEqualTo("2; 4; 6");
    assertThat(takeSizes()).containsExactly(3);
  }
}
