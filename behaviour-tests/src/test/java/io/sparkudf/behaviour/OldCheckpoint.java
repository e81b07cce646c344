package io.sparkudf.behaviour;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeoutException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * Streaming queries whose checkpoints, as version 0.1.0 left them, are in {@code checkpoints.zip}.
 * {@code write-old-checkpoints JARS checkpoints.zip OldCheckpoint CheckpointFunctions} compiles
 * this file with that version, and runs it.
 */
enum OldCheckpoint {
  TOTALS("SELECT doubled(s.x) AS k, sum(doubled(id)) FROM l GROUP BY k", "l"),
  RECORDS("SELECT showPosition(s) AS k, min(onDiagonal(id)) FROM l GROUP BY k", "l"),
  /** With a bean, these names would be suspect. */
  RECORD_AS_KEY(
      "SELECT yPos, xPos, count(*) FROM (SELECT c.* FROM (SELECT cornerOf(id) AS c FROM l)) GROUP"
          + " BY yPos, xPos",
      "l"),
  BEAN_AS_ALL_KEYS("SELECT b.*, count(*) FROM (SELECT boundsOf(id) AS b FROM l) GROUP BY ALL", "l"),
  /** The query itself puts the bean's fields in another order, as do the next two. */
  BEAN_AS_KEY(
      "SELECT id, hitCount, count(*) FROM (SELECT b.* FROM (SELECT reordered(id) AS b FROM l))"
          + " GROUP BY id, hitCount",
      "l"),
  BEAN_AS_BUFFERS("SELECT min(b.min), max(b.max) FROM (SELECT boundsOf(id) AS b FROM l)", "l"),
  JOIN_OF_BEAN_COLUMNS(
      "SELECT hitCount FROM (SELECT abs(b.id) AS id, b.hitCount FROM (SELECT reordered(id) AS b"
          + " FROM l)) JOIN r USING (id)",
      "l"),
  /** Spark would store a bare key as non-null, and refuse that itself once its source is empty. */
  JOIN_OF_ALL_FIELDS(
      "SELECT sumOfWhole(w) FROM (SELECT abs(id) AS id, s AS w FROM l) JOIN r USING (id)", "l"),
  JOIN_ABOVE_CALL("SELECT p FROM (SELECT id, showPosition(s) AS p FROM l) JOIN r USING (id)", "l"),

  TRANSIENT_PROPERTY("SELECT id, first(secretive(id)) FROM l GROUP BY id", "l"),
  MISSED_AND_TRANSIENT("SELECT id, first(placedAndSecretive(id)) FROM l GROUP BY id", "l"),
  REORDERED("SELECT id, first(reordered(id)) FROM l GROUP BY id", "l"),
  /** The restart has no row for {@code l}, so Spark drops the call from that batch's plan. */
  JOIN_OF_REORDERED_COLUMNS(
      "SELECT * FROM (SELECT r.* FROM (SELECT reordered(id) AS r FROM l)) JOIN r USING (id)", "l"),
  JOIN_OF_SOME_REORDERED_COLUMNS(
      "SELECT j.id, hitCount FROM (SELECT abs(id) AS k, b.* FROM (SELECT id, labelled(id) AS b FROM"
          + " l)) j JOIN r ON k = r.id",
      "l"),

  USER_DEFINED_TYPE("SELECT id, first(negatedBean(id)) FROM l GROUP BY id", "l");

  private final String query;

  /** The source that got a row in each batch: {@code l} with id 1, or {@code r} with id 0. */
  private final String arrivals;

  OldCheckpoint(String query, String... arrivals) {
    this.query = query;
    this.arrivals = String.join(" ", arrivals);
  }

  void start(SparkSession spark, FileStreams streams) throws IOException, TimeoutException {
    for (String source : List.of("l", "r")) {
      streams.declare(spark, source, row(spark, 0).schema().toDDL());
    }
    streams.start(spark.sql(query), query.contains("JOIN") ? "append" : "complete");
  }

  static Dataset<Row> row(SparkSession spark, long id) {
    return spark
        .range(id, id + 1)
        .selectExpr("id", "struct(100L AS a, 200L AS b, 1L AS x, 2L AS y) AS s");
  }

  /** Writes each checkpoint to a folder of its name, under the given one. */
  public static void main(String[] args) throws IOException, TimeoutException {
    try (SparkSession spark = SparkSession.builder().getOrCreate()) {
      CheckpointFunctionsUdfs.registerAll(spark);
      for (OldCheckpoint checkpoint : values()) {
        try (FileStreams streams = new FileStreams(Path.of(args[0], checkpoint.name()))) {
          checkpoint.start(spark, streams);
          for (String source : checkpoint.arrivals.split(" ", -1)) {
            streams.add(source, row(spark, source.equals("l") ? 1 : 0));
            streams.catchUp();
          }
        }
      }
    }
  }
}
