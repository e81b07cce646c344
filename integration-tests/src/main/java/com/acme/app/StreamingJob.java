package com.acme.app;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;

import java.util.concurrent.TimeoutException;
import org.apache.spark.api.java.function.VoidFunction2;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.StreamingQueryException;
import org.apache.spark.sql.streaming.Trigger;

/** Adds up what has come into {@code input} since its last run, by a key that is a call. */
public final class StreamingJob {
  private StreamingJob() {}

  public static void main(String[] args) throws StreamingQueryException, TimeoutException {
    SparkSession spark = SparkSession.builder().getOrCreate();
    Udfs.registerAll(spark);
    VoidFunction2<Dataset<Row>, Long> print =
        (batch, id) ->
            Report.query(
                "batch " + id, () -> batch.selectExpr("sort_array(collect_list(struct(*)))"));
    spark
        .readStream()
        .schema("name STRING, amount BIGINT")
        .json("input")
        .select(
            col("name"), Udfs.addBy(10, col("amount")).as("amount"), Udfs.pathTaken().as("path"))
        .filter("amount > 10")
        .groupBy(expr("first_name(name)"))
        .agg(expr("sum(amount)"), expr("sort_array(collect_set(path))"))
        .writeStream()
        .outputMode("complete")
        .option("checkpointLocation", "checkpoint")
        .trigger(Trigger.AvailableNow())
        .foreachBatch(print)
        .start()
        .awaitTermination();
    spark.stop();
  }
}
