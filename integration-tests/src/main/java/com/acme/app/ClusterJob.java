package com.acme.app;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** What only executors in JVMs of their own can show. Its working directory is theirs to see. */
public final class ClusterJob {
  private ClusterJob() {}

  public static void main(String[] args) throws IOException {
    SparkSession spark = SparkSession.builder().getOrCreate();
    Calls.report(spark);
    for (String path : List.of("direct", "portable")) {
      spark.conf().set("spark.sparkudf.portable", path.equals("portable"));
      report(spark, path);
    }
    spark.conf().set("spark.sparkudf.portable", false);
    String folder = folder("death");
    Report.query(
        "death",
        () ->
            spark
                .range(0, 400, 1, 4)
                .select(Udfs.bookOrDie(folder, col("id")).as("n"))
                .selectExpr("sum(n)"));
    spark.stop();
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
    String succeeding = folder(path + "-success");
    Report.query(
        path + " resource",
        () -> rows.select(Udfs.book(succeeding, col("id")).as("n")).selectExpr("sum(n)"));
    String failing = folder(path + "-failure");
    Report.query(path + " failure", () -> one.select(Udfs.book(failing, expr("-id"))));
  }

  private static String folder(String name) throws IOException {
    return Files.createDirectories(Path.of(name)).toAbsolutePath().toString();
  }
}
