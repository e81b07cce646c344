package com.acme.app;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.length;
import static org.apache.spark.sql.functions.lit;

import java.io.File;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerStageCompleted;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** One query with every kind of function, which is cancelled, spills, and loses executors. */
public final class Stress {
  public static final List<String> PLACES =
      List.of(
          "resumed table",
          "scalar",
          "set-up",
          "shared",
          "batched",
          "cached",
          "concurrent",
          "generic",
          "asynchronous",
          "adapter",
          "remembered",
          "split batch",
          "writing state",
          "reading state",
          "reading deep state",
          "table loop",
          "primitive add",
          "primitive merge",
          "object add",
          "object merge");

  public static final long FEW_ROWS = 1_000;
  public static final long MANY_ROWS = 200_000;

  /** A task waits for these calls, and so it must end even if its thread is not interrupted. */
  private static final Set<String> ON_WORKERS =
      Set.of("batched", "split batch", "concurrent", "asynchronous");

  private final SparkSession spark;
  private final SparkContext context;
  private final Dataset<Row> fewRows;

  Stress(SparkSession spark) {
    this.spark = spark;
    this.context = spark.sparkContext();
    this.fewRows = sum(FEW_ROWS);
  }

  /** Only loses executors. */
  public static void main(String[] args) throws InterruptedException {
    SparkSession spark = SparkSession.builder().getOrCreate();
    new Stress(spark).loseExecutors();
    spark.stop();
  }

  private Dataset<Row> sum(long rows) {
    Dataset<Row> numbers = spark.range(0, rows, 1, 2).toDF("n");
    for (UnaryOperator<Dataset<Row>> step : Steps.all(0)) {
      numbers = step.apply(numbers);
    }
    return numbers.selectExpr("sum(n)");
  }

  void cancelIn(String place) throws InterruptedException {
    File witness = Mishap.HANG.arrange(context, place);
    context.setJobGroup(place, "", !ON_WORKERS.contains(place));
    Thread job = new Thread(() -> Report.query("cancelled in " + place, () -> fewRows));
    job.start();
    while (job.isAlive() && witness.length() == 0) {
      Thread.sleep(10);
    }
    context.cancelJobGroup(place);
    job.join();
    context.clearJobGroup();
  }

  void loseExecutors() throws InterruptedException {
    for (String place : spark.conf().get("spark.acme.deaths").split(",", -1)) {
      File witness = Mishap.DEATH.arrange(context, place);
      Report.query("death in " + place, () -> fewRows);
      Report.value("died in " + place, witness.exists());
    }
    reportLeftovers(spark, "after the deaths");
  }

  /** If each of these calls kept a full cache, they would need more than the heap. */
  void fillCaches() {
    Column bytes =
        IntStream.range(0, 10)
            .mapToObj(i -> length(Udfs.page(col("id").plus(i))))
            .reduce(lit(0), Column::plus);
    Report.query(
        "full caches",
        () -> spark.range(0, 2_500, 1, 1).select(bytes.as("n")).selectExpr("sum(n)"));
  }

  void spill(String title) throws Exception {
    AtomicLong spilled = new AtomicLong();
    SparkListener listener =
        new SparkListener() {
          @Override
          public void onStageCompleted(SparkListenerStageCompleted stage) {
            spilled.addAndGet(stage.stageInfo().taskMetrics().diskBytesSpilled());
          }
        };
    context.addSparkListener(listener);
    Report.query(title, () -> sum(MANY_ROWS));
    context.listenerBus().waitUntilEmpty();
    context.removeSparkListener(listener);
    Report.value(title + ", spilled", spilled.get() > 0);
  }

  static void reportLeftovers(SparkSession spark, String when) throws InterruptedException {
    Report.value("driver " + when, Leftovers.leftovers());
    Report.value("executors " + when, askEachExecutor(spark, Udfs.leftovers()));
  }

  /** Asks until both have answered, since one may still be starting. */
  static Collection<String> askEachExecutor(SparkSession spark, Column question) {
    Map<Long, String> answers = new HashMap<>();
    while (answers.size() < (spark.sparkContext().isLocal() ? 1 : 2)) {
      for (Row row : spark.range(0, 2, 1, 2).select(Udfs.processId(), question).collectAsList()) {
        answers.put(row.getLong(0), row.getString(1));
      }
    }
    return answers.values();
  }
}
