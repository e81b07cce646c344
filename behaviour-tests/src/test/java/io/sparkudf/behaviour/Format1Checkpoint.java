package io.sparkudf.behaviour;

import static java.util.stream.Collectors.joining;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;

import io.sparkudf.SparkAggregate;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.TimeoutException;
import org.apache.spark.sql.SparkSession;

/**
 * A stream with primitive and object state, on each path. {@code write-old-checkpoints JARS
 * format-1-checkpoints.zip Format1Checkpoint} writes its checkpoints with version 0.2.0.
 */
enum Format1Checkpoint {
  DIRECT,
  PORTABLE;

  @SparkAggregate
  static final class OldMean {
    long count;
    double sum;

    void add(long x) {
      count++;
      sum += (double) x;
    }

    void merge(OldMean other) {
      count += other.count;
      sum += other.sum;
    }

    String result() {
      return (long) sum + "/" + count;
    }
  }

  record Seen(long id, String text) {}

  @SparkAggregate
  static final class OldSummary {
    final int size;
    final TreeSet<Long> largest = new TreeSet<>(Comparator.reverseOrder());
    Set<Long> all = new TreeSet<>();
    List<Seen> seen = new ArrayList<>();

    OldSummary(int size) {
      this.size = size;
    }

    void add(long x) {
      largest.add(x);
      if (largest.size() > size) {
        largest.pollLast();
      }
      all.add(x);
      seen.add(new Seen(x, ":" + x));
    }

    void merge(OldSummary other) {
      other.seen.forEach(each -> add(each.id()));
      if (!other.largest.isEmpty() && !other.largest.first().equals(Collections.max(other.all))) {
        throw new IllegalStateException("The comparator is lost.");
      }
    }

    String result() {
      return largest
          + " "
          + all
          + seen.stream().map(each -> " " + each.id() + each.text()).sorted().collect(joining());
    }
  }

  /** Lets a range of ids arrive, and runs the query. */
  static List<String> run(SparkSession spark, Path folder, long from, long to)
      throws IOException, TimeoutException {
    try (FileStreams streams = new FileStreams(folder)) {
      streams.declare(spark, "l", "id BIGINT");
      streams.add("l", spark.range(from, to).toDF());
      streams.start(
          spark
              .table("l")
              .groupBy(expr("id % 2"))
              .agg(Udfs.oldMean(col("id")), Udfs.oldSummary(2, col("id"))),
          "complete");
      return streams.catchUp();
    }
  }

  public static void main(String[] args) throws IOException, TimeoutException {
    try (SparkSession spark = SparkSession.builder().getOrCreate()) {
      for (Format1Checkpoint checkpoint : values()) {
        spark.conf().set("spark.sparkudf.portable", checkpoint == PORTABLE);
        run(spark, Path.of(args[0], checkpoint.name()), 0, 4);
      }
    }
  }
}
