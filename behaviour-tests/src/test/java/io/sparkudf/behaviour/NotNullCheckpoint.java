package io.sparkudf.behaviour;

import io.sparkudf.SparkUdf;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeoutException;
import org.apache.spark.sql.SparkSession;

/**
 * Streams whose state version 0.2.0 declared not nullable by Spark's flags, each with the edit that
 * the changelog gives. {@code write-old-checkpoints JARS not-null-checkpoints.zip
 * NotNullCheckpoint} writes their checkpoints with that version.
 */
enum NotNullCheckpoint {
  SCALAR_KEY(
      "SELECT %s AS k, count(*) FROM l GROUP BY k",
      "tripled(coalesce(id, 0))", "coalesce(%s, 0)", "[3,2]"),
  NESTED_KEY(
      "SELECT %s AS k, count(*) FROM l GROUP BY k",
      "itself(array(coalesce(id, 0)))", "transform(%s, x -> coalesce(x, 0))", "[[1],2]"),
  JOINED_VALUE(
      "SELECT k FROM (SELECT abs(id) AS id, %s AS k FROM l) JOIN r USING (id)",
      "tripled(coalesce(id, 0))", "coalesce(%s, 0)", "[3]");

  static final class Functions {
    private Functions() {}

    @SparkUdf
    static long tripled(long x) {
      return 3 * x;
    }

    @SparkUdf
    static <T> T itself(T value) {
      return value;
    }
  }

  final String query;
  final String edited;

  /** The output once the id 1 has arrived for the second time. */
  final String row;

  NotNullCheckpoint(String query, String call, String edit, String row) {
    this.query = query.formatted(call);
    this.edited = query.formatted(edit.formatted(call));
    this.row = row;
  }

  /** Lets the id 1 arrive at a source, and runs a query. */
  static List<String> run(SparkSession spark, Path folder, String query, String source)
      throws IOException, TimeoutException {
    NotNullCheckpoint_FunctionsUdfs.registerAll(spark);
    try (FileStreams streams = new FileStreams(folder)) {
      streams.declare(spark, "l", "id BIGINT");
      streams.declare(spark, "r", "id BIGINT");
      streams.add(source, spark.range(1, 2).toDF());
      streams.start(spark.sql(query), query.contains("JOIN") ? "append" : "complete");
      return streams.catchUp();
    }
  }

  public static void main(String[] args) throws IOException, TimeoutException {
    try (SparkSession spark = SparkSession.builder().getOrCreate()) {
      for (NotNullCheckpoint checkpoint : values()) {
        run(spark, Path.of(args[0], checkpoint.name()), checkpoint.query, "l");
      }
    }
  }
}
