package io.sparkudf.behaviour;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.SparkContext;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerStageSubmitted;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.assertj.core.util.Throwables;

/** A query that has run: its sorted rows or else its failure, its final plan and its tasks. */
record Execution(List<String> rows, Optional<String> failure, String plan, int tasks) {
  private static final String MARK = "counted";

  static Execution of(Dataset<Row> query) {
    List<String> rows = new ArrayList<>();
    List<String> failures = new ArrayList<>();
    int tasks =
        tasksOf(
            query.sparkSession(),
            () -> {
              try {
                rows.addAll(query.collectAsList().stream().map(Show::of).sorted().toList());
              } catch (Exception e) {
                failures.add(Throwables.getStackTrace(e));
              }
            });
    return new Execution(
        rows,
        failures.stream().findFirst(),
        query.queryExecution().executedPlan().toString(),
        tasks);
  }

  /** How many tasks the stages of some work have, on whichever thread Spark submits them. */
  static int tasksOf(SparkSession spark, Runnable work) {
    SparkContext context = spark.sparkContext();
    String mark = UUID.randomUUID().toString();
    AtomicInteger tasks = new AtomicInteger();
    SparkListener counter =
        new SparkListener() {
          @Override
          public void onStageSubmitted(SparkListenerStageSubmitted stage) {
            if (stage.properties() != null && mark.equals(stage.properties().getProperty(MARK))) {
              tasks.addAndGet(stage.stageInfo().numTasks());
            }
          }
        };
    context.addSparkListener(counter);
    context.setLocalProperty(MARK, mark);
    try {
      work.run();
      context.listenerBus().waitUntilEmpty(60_000);
      return tasks.get();
    } catch (TimeoutException e) {
      throw new AssertionError(e);
    } finally {
      context.setLocalProperty(MARK, null);
      context.removeSparkListener(counter);
    }
  }
}
