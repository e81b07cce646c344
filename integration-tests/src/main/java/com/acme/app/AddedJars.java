package com.acme.app;

import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Gets its functions by ADD JAR, as a notebook does. It names no class of those jars. */
public final class AddedJars {
  private AddedJars() {}

  public static void main(String[] jars) throws ReflectiveOperationException {
    SparkSession spark = SparkSession.builder().getOrCreate();
    ExecutorService pool = Executors.newSingleThreadExecutor();
    Report.queryOn(pool, "before", () -> spark.sql("SELECT 1"));

    for (String jar : jars) {
      spark.sql("ADD JAR '" + jar + "'");
    }
    Class.forName("com.acme.app.Udfs", true, Thread.currentThread().getContextClassLoader())
        .getMethod("registerAll", SparkSession.class)
        .invoke(null, spark);

    Supplier<Dataset<Row>> topN =
        () -> spark.sql("SELECT id FROM range(5) ORDER BY addOne(-id) LIMIT 2");
    Report.queryOn(pool, "on an older thread", topN);
    Report.query("path", () -> spark.sql("SELECT path_taken() FROM range(1)"));
    Report.query("failure", () -> spark.sql("SELECT parse_int('x' || id) FROM range(1)"));
    pool.shutdown();
    spark.stop();
  }
}
