package io.sparkudf.benchmarks;

import io.sparkudf.SparkUdf;
import java.io.IOException;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import org.apache.spark.SparkException;
import org.apache.spark.sql.SparkSession;

/** Counts what batched calls ask of a service that fails, and of a task's memory. */
final class BatchLoad {
  private static final int MEGABYTE = 1 << 20;

  /** The first key of each request. */
  private static final Queue<Long> REQUESTS = new ConcurrentLinkedQueue<>();

  private static final AtomicInteger HELD = new AtomicInteger();
  private static final AtomicInteger MOST_HELD = new AtomicInteger();

  private BatchLoad() {}

  @SparkUdf(name = "load_picky", batchSize = BatchFunctions.BATCH_SIZE, tryVariant = true)
  static long[] picky(long[] keys) {
    REQUESTS.add(keys[0]);
    if (LongStream.of(keys).anyMatch(key -> key == 100)) {
      throw new IllegalArgumentException();
    }
    return keys;
  }

  @SparkUdf(name = "load_down", batchSize = BatchFunctions.BATCH_SIZE, tryVariant = true)
  static long[] down(long[] keys) throws IOException {
    REQUESTS.add(keys[0]);
    throw new IOException();
  }

  @SparkUdf(name = "load_read")
  static byte[] read(long key) {
    MOST_HELD.accumulateAndGet(HELD.incrementAndGet(), Math::max);
    return new byte[MEGABYTE];
  }

  @SparkUdf(name = "load_consume")
  static long consume(long key, byte[] megabyte) {
    HELD.decrementAndGet();
    return key;
  }

  public static void main(String[] args) throws IOException {
    try (SparkSession spark = Race.start()) {
      BatchLoadUdfs.registerAll(spark);
      BatchFunctionsUdfs.registerAll(spark);
      spark.sql("SELECT try_load_picky(id) FROM range(256)").collectAsList();
      int forOneBadRow = REQUESTS.size();

      REQUESTS.clear();
      spark.sparkContext().setLogLevel("OFF");
      requireFailure(() -> spark.sql("SELECT try_load_down(id) FROM range(25600)").collectAsList());
      int repeated = REQUESTS.size() - Set.copyOf(REQUESTS).size();

      // The random column keeps Spark from merging the steps.
      String steps = "SELECT id, load_read(id) AS bytes, rand() AS r FROM range(500)";
      for (int i = 0; i < 3; i++) {
        steps = "SELECT idle_batched(id) AS id, bytes, r + rand() AS r FROM (" + steps + ")";
      }
      spark.sql("SELECT load_consume(id, bytes), r FROM (" + steps + ")").collectAsList();
      System.out.printf(
          "%s %d %d %d %d%n", Jvm.RESULT, forOneBadRow, REQUESTS.size(), repeated, MOST_HELD.get());
    }
  }

  private static void requireFailure(Runnable query) {
    try {
      query.run();
    } catch (Exception e) {
      if (e instanceof SparkException) {
        return;
      }
      throw e;
    }
    throw new IllegalStateException("The query succeeded, though its service is down.");
  }
}
