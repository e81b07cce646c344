package com.acme.app;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.min;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** What only executors in JVMs of their own can show. Its working directory is theirs to see. */
public final class ClusterJob {
  private ClusterJob() {}

  public static void main(String[] args) throws Exception {
    SparkSession spark = SparkSession.builder().getOrCreate();
    Calls.report(spark);
    for (String path : List.of("direct", "portable")) {
      spark.conf().set("spark.sparkudf.portable", path.equals("portable"));
      report(spark, path);
    }
    spark.conf().set("spark.sparkudf.portable", false);
    reportTopN(spark);
    Stress stress = new Stress(spark);
    for (String place : Stress.PLACES) {
      stress.cancelIn(place);
    }
    stress.spill("many rows");
    stress.fillCaches();
    Stress.reportLeftovers(spark, "after the cancellations");
    stress.loseExecutors();
    reportShared(spark);
    spark.stop();
  }

  /** One instance in each executor must outlast a retried task and a cancelled job. */
  private static void reportShared(SparkSession spark) throws IOException, InterruptedException {
    String folder = folder("shared/instances");
    Dataset<Row> total =
        spark
            .range(0, 400, 1, 20)
            .select(Udfs.tariff(folder, col("id")).as("n"))
            .selectExpr("sum(n)");
    Report.query("shared", () -> total);
    Thread hanging =
        new Thread(
            () -> {
              spark.sparkContext().setJobGroup("hanging", "", true);
              Report.query(
                  "shared, cancelled",
                  () -> spark.range(1).select(Udfs.tariff(folder, col("id").plus(Tariffs.HANGS))));
            });
    hanging.start();
    while (hanging.isAlive() && !Files.exists(Path.of("shared/hanging"))) {
      Thread.sleep(50);
    }
    spark.sparkContext().cancelJobGroup("hanging");
    hanging.join();
    Report.query("shared, again", () -> total.selectExpr("*"));
  }

  private static void report(SparkSession spark, String path) throws IOException {
    Dataset<Row> rows = spark.range(0, 400, 1, 4).toDF();
    Dataset<Row> one = spark.range(100, 101, 1, 1).toDF();
    Report.query(path + " path", () -> one.select(Udfs.pathTaken()));
    Report.query(
        path + " on the driver",
        () -> one.select(Udfs.processId().equalTo(Whereabouts.processId())));
    Report.query(path + " in Spark's loader", () -> one.select(Udfs.sharesLoaderWithSpark()));
    Broadcast<Functions.Discount> discount =
        JavaSparkContext.fromSparkContext(spark.sparkContext())
            .broadcast(new Functions.Discount(10));
    Report.query(path + " broadcast", () -> one.select(Udfs.discounted(discount, col("id"))));
    // That pool's threads have the JVM's own class loader, which knows nothing of --jars.
    Report.queryOn(
        ForkJoinPool.commonPool(),
        path + " from the common pool",
        () -> rows.orderBy(Udfs.addOne(expr("-id"))).limit(2));
    String succeeding = folder(path + "-success");
    Report.query(
        path + " resource",
        () -> rows.select(Udfs.book(succeeding, col("id")).as("n")).selectExpr("sum(n)"));
    String failing = folder(path + "-failure");
    Report.query(path + " failure", () -> one.select(Udfs.book(failing, expr("-id"))));
  }

  /** If the top N were lost from the plan, the order of the executors' answers would show. */
  private static void reportTopN(SparkSession spark) throws IOException {
    String files = folder("points");
    spark
        .range(0, 400_000, 1, 4)
        .selectExpr("id", "named_struct('x', id, 'y', 0, 'other', 0) AS point")
        .write()
        .mode("overwrite")
        .parquet(files);
    Dataset<Row> top = spark.read().parquet(files).orderBy(col("id").desc()).limit(3);
    for (int run = 0; run < 5; run++) {
      Report.query(
          "top N, run " + run, () -> top.agg(min(Udfs.mirror(col("point")).getField("y"))));
    }
  }

  private static String folder(String name) throws IOException {
    return Files.createDirectories(Path.of(name)).toAbsolutePath().toString();
  }
}
