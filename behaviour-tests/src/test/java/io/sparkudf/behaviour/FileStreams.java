package io.sparkudf.behaviour;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeoutException;
import java.util.function.UnaryOperator;
import org.apache.spark.api.java.function.VoidFunction2;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.streaming.StreamingQuery;

/** A streaming query over Parquet sources, which may be stopped and started from its checkpoint. */
final class FileStreams implements AutoCloseable {
  private final Path folder;
  private final List<String> output = new CopyOnWriteArrayList<>();
  private StreamingQuery running;

  /** The folder holds the checkpoint, and a folder of files for each source. */
  FileStreams(Path folder) {
    this.folder = folder;
  }

  /** Starts or restarts an aggregation of ids, and gives its output once some more have arrived. */
  static List<String> aggregate(
      Path folder, Dataset<Long> arriving, UnaryOperator<Dataset<Row>> query)
      throws IOException, TimeoutException {
    SparkSession spark = arriving.sparkSession();
    spark.conf().set("spark.sql.shuffle.partitions", 1);
    try (FileStreams streams = new FileStreams(folder)) {
      streams.declare(spark, "ids", "id BIGINT");
      streams.add("ids", arriving.toDF());
      streams.start(query.apply(spark.table("ids")), "complete");
      return streams.catchUp();
    }
  }

  /** Makes a view of the files that arrive for a source. */
  void declare(SparkSession spark, String source, String schema) throws IOException {
    Path files = Files.createDirectories(folder.resolve(source));
    spark.readStream().schema(schema).parquet(files.toString()).createOrReplaceTempView(source);
  }

  void start(Dataset<Row> query, String outputMode) throws TimeoutException {
    VoidFunction2<Dataset<Row>, Long> collect =
        (batch, id) -> batch.collectAsList().forEach(row -> output.add(Show.of(row)));
    // The writer's option(String, String) does not link against both Spark 3 and 4.
    query.sparkSession().conf().set("spark.sql.streaming.checkpointLocation", folder.toString());
    running =
        query
            .writeStream()
            .outputMode(outputMode)
            .queryName("checkpoint")
            .foreachBatch(collect)
            .start();
  }

  /** Lets a query's rows arrive as one file. */
  void add(String source, Dataset<Row> rows) {
    rows.coalesce(1).write().mode("append").parquet(folder.resolve(source).toString());
  }

  /**
   * Waits until all that has arrived is processed. Gives the output since the last time, sorted.
   */
  List<String> catchUp() {
    running.processAllAvailable();
    List<String> rows = output.stream().sorted().toList();
    output.clear();
    return rows;
  }

  /** The physical plan of the last micro-batch. The class that has it differs between Sparks. */
  String lastPlan() throws ReflectiveOperationException {
    return (String)
        running.getClass().getMethod("explainInternal", boolean.class).invoke(running, false);
  }

  void stop() throws TimeoutException {
    if (running != null) {
      running.stop();
    }
  }

  @Override
  public void close() throws TimeoutException {
    stop();
  }
}
