package com.acme.app;

import static org.apache.spark.sql.functions.lit;

import java.nio.file.Path;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** A thousand different queries in one session, and what its JVMs hold after them. */
public final class LongSession {
  private static final int QUERIES = 1_000;

  private static final int STEPS = Steps.all(0).size();

  /** In so many laps, each step runs in each way. */
  private static final int LAPS = 12;

  private LongSession() {}

  public static void main(String[] args) throws Exception {
    SparkSession spark = SparkSession.builder().getOrCreate();
    int right = 0;
    for (int i = 0; i < QUERIES; i++) {
      if (i == LAPS * STEPS) {
        reportHeld(spark, "early");
      }
      right += isRight(spark, i) ? 1 : 0;
    }
    Report.value("right", right);
    reportHeld(spark, "late");
    spark.stop();
  }

  /** Each step runs on both paths: in a task, cut short by a LIMIT, and on the driver. */
  private static boolean isRight(SparkSession spark, int i) {
    int lap = i / STEPS;
    spark.conf().set("spark.sparkudf.portable", lap % 4 == 3);
    Dataset<Row> numbers =
        lap % 3 == 0
            ? spark.sql("VALUES (" + i + "L), (" + (i + 1) + "L)")
            : spark.range(i, i + 2, 1, 1).toDF();
    Dataset<Row> query = Steps.all(i).get(i % STEPS).apply(numbers.toDF("n"));
    return lap % 3 == 1
        ? query.takeAsList(1).size() == 1
        : query.collectAsList().stream().mapToLong(row -> row.getLong(0)).sum() == 2L * i + 1;
  }

  private static void reportHeld(SparkSession spark, String when) throws Exception {
    spark.conf().set("spark.sparkudf.portable", false);
    Stress.reportLeftovers(spark, when);
    String folder = Path.of(when).toAbsolutePath().toString();
    if (!spark.sparkContext().isLocal()) {
      Stress.askEachExecutor(spark, Udfs.writeHistogram(lit(folder)));
    }
    Leftovers.writeHistogram(folder);
  }
}
