package io.sparkudf.behaviour;

import static io.sparkudf.behaviour.BatchFunctions.takeSizes;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.sparkudf.internal.catalyst.compat.Reflection;
import io.sparkudf.internal.catalyst.compat.Seqs;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeoutException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoder;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.ExperimentalMethods;
import org.apache.spark.sql.ForeachWriter;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.StreamingQuery;
import org.apache.spark.sql.streaming.Trigger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A call that cannot be batched says so, once for each query. */
class UnbatchedCallsTest {
  private static final String ALONE = "bulk is called one row at a time ";
  private static final Queue<String> STREAMED = new ConcurrentLinkedQueue<>();

  private final Sql sql = Mode.DIRECT.sql("spark.sql.optimizer.excludedRules=");

  @BeforeEach
  void prepare() {
    BatchFunctions.BATCHES.clear();
    sql.spark()
        .sql("SELECT id, nullif(id, 3) AS a FROM range(0, 20, 1, 2)")
        .localCheckpoint()
        .createOrReplaceTempView("t");
  }

  private List<String> warningsOf(String query) {
    return Warnings.during(() -> sql.spark().sql(query).collectAsList());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SELECT transform(array(id), x -> bulk(x) + bulk(-x)) FROM t       | in a lambda
          SELECT id IN (1, bulk(id)) FROM t                                 | in an argument of in
          SELECT * FROM t JOIN t u ON bulk(t.id + u.id) > 8                 | in a join condition
          SELECT (SELECT max_by(bulk(id), a) FROM t)                        | in an aggregate
          SELECT * FROM t SORT BY a % 2, bulk(id)                             | in a sort key
          SELECT * FROM t DISTRIBUTE BY bulk(id)                            | in the keys of a repartition
          SELECT stack(2, bulk(id), id) FROM t                              | in the arguments of a generator
          SELECT * FROM t WHERE bulk(id) > 2 AND rand(1) < .5 AND a > 2     | in a filter that also has
          SELECT bulk(x), bulk(-x) FROM VALUES (1L), (2L) AS v(x)           | on the driver
          """)
  void oneWarningNamesTheFunctionAndThePlace(String query, String place) {
    assertThat(warningsOf(query))
        .singleElement()
        .asString()
        .startsWith(ALONE + place)
        .containsOnlyOnce(ALONE);
    assertThat(takeSizes()).containsOnly(1);
    assertThat(warningsOf(query)).as("the next query").hasSize(1);
  }

  @Test
  void soItDoesForAFilterOnPartitions() {
    sql.parquet("files", "SELECT id, id % 3 AS part FROM t", "part");
    assertThat(warningsOf("SELECT id FROM files WHERE bulk(part) = 2"))
        .singleElement()
        .asString()
        .startsWith(ALONE + "on the driver, for local data or a filter on partition columns.");
  }

  @Test
  void andForThePortablePath() {
    Sql portable = Mode.PORTABLE.sql();
    assertThat(Warnings.during(() -> portable.rows("SELECT bulk(id) FROM range(0, 9, 1, 3)")))
        .singleElement()
        .asString()
        .startsWith(ALONE + "on the portable path");
  }

  @Test
  void andForAnOperatorThatWeDoNotKnow() {
    assertThat(
            Warnings.during(
                () ->
                    sql.spark()
                        .table("t")
                        .observe("seen", org.apache.spark.sql.functions.expr("sum(bulk(id))"))
                        .collectAsList()))
        .singleElement()
        .asString()
        .startsWith(ALONE + "in the operator CollectMetrics.");
  }

  /** These follow the warnings' advice. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT * FROM (SELECT bulk(id) AS y FROM t) DISTRIBUTE BY y",
        "SELECT stack(2, y, id) FROM (SELECT id, bulk(id) AS y FROM t)",
        "SELECT max_by(y, a) FROM (SELECT a, bulk(id) AS y FROM t)",
        "SELECT * FROM (SELECT bulk(id) AS y FROM t) JOIN t ON y = id",
        "SELECT * FROM (SELECT * FROM t WHERE bulk(id) > 2) WHERE rand(1) < .5 AND a > 2",
        "SELECT * FROM t WHERE rand(1) < .9 AND a > 2 AND bulk(a) > 2",
        "SELECT sum(bulk(id)) FROM t GROUP BY a ORDER BY bulk(a)"
      })
  void aBatchedCallHasNoWarning(String query) {
    assertThat(warningsOf(query)).isEmpty();
    assertThat(takeSizes()).anyMatch(size -> size > 1);
  }

  @Test
  void norHasOneInAStepThatIsCached() {
    Dataset<Row> step = sql.spark().sql("SELECT id, bulk(id) AS y FROM t").cache();
    try {
      assertThat(Warnings.during(() -> step.selectExpr("id IN (1, y)").collectAsList())).isEmpty();
      assertThat(takeSizes()).containsExactly(10, 10);
    } finally {
      step.unpersist();
    }
  }

  @Test
  void callsAreBatchedAfterTheUserAssignsTheStrategies() {
    Reflection.invoke(
        Reflection.method(ExperimentalMethods.class, "extraStrategies_$eq", 1),
        sql.spark().experimental(),
        Seqs.empty());
    assertThat(warningsOf("SELECT bulk(id) FROM t")).isEmpty();
    assertThat(takeSizes()).containsExactly(10, 10);
  }

  @Test
  void sparkFoursSortedOffsetHasAWarning() {
    assumeFalse(sql.spark().version().startsWith("3."));
    assertThat(
            warningsOf(
                "SELECT max(y) FROM (SELECT bulk(id) AS y FROM (SELECT * FROM t ORDER BY -id)"
                    + " OFFSET 5)"))
        .singleElement()
        .asString()
        .startsWith(ALONE + "between an ORDER BY and an OFFSET");
  }

  @SuppressWarnings("serial")
  private static final class Collector extends ForeachWriter<Row> {
    @Override
    public boolean open(long partition, long epoch) {
      return true;
    }

    @Override
    public void process(Row row) {
      STREAMED.add(row.mkString(" "));
    }

    @Override
    public void close(Throwable failure) {}
  }

  /** The stream's first batch lasts an hour, so a row that waited for more would never come. */
  @Test
  void aRealTimeStreamHoldsNoRowBack() throws ReflectiveOperationException {
    Class<?> sources =
        Reflection.optionalClass(
            "org.apache.spark.sql.execution.streaming.sources.LowLatencyMemoryStream");
    assumeTrue(sources != null, "This Spark has no real-time trigger");
    Object source =
        sources
            .getMethod("singlePartition", SparkSession.class, Encoder.class)
            .invoke(null, sql.spark(), Encoders.LONG());
    sources
        .getMethod("addData", Class.forName("scala.collection.IterableOnce"))
        .invoke(source, Seqs.toScala(List.of(1L, 2L)));
    Dataset<?> numbers = (Dataset<?>) sources.getMethod("toDF").invoke(source);
    Trigger realTime =
        (Trigger) Trigger.class.getMethod("RealTime", String.class).invoke(null, "1 hour");
    Dataset<Row> calls =
        numbers.selectExpr("bulk(value)", "parallel(value)", "bothOf(value, -value)");
    assertThat(Warnings.during(() -> streamFourRows(calls, realTime)))
        .singleElement()
        .asString()
        .contains(ALONE + "in a real-time stream", "parallel is called");
    assertThat(STREAMED).containsExactly("2 2 1", "2 2 -1", "4 4 2", "4 4 -2");
  }

  private static void streamFourRows(Dataset<Row> rows, Trigger trigger) {
    try {
      StreamingQuery query =
          rows.writeStream().outputMode("update").trigger(trigger).foreach(new Collector()).start();
      try {
        Calls.await(() -> STREAMED.size() == 4 || !query.isActive());
        assertThat(query.exception().isEmpty()).as(() -> query.exception().toString()).isTrue();
      } finally {
        query.stop();
      }
    } catch (TimeoutException | InterruptedException e) {
      throw new AssertionError(e);
    }
  }
}
