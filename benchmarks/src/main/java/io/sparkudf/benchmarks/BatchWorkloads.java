package io.sparkudf.benchmarks;

import static io.sparkudf.benchmarks.BatchFunctions.BATCH_SIZE;
import static io.sparkudf.benchmarks.BatchFunctions.CONCURRENCY;
import static java.util.stream.Collectors.joining;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.util.TaskCompletionListener;

/**
 * Batched and concurrent calls, against a UDF that waits for each row and against mapPartitions.
 */
final class BatchWorkloads implements Group {
  private static final Contender BY_HAND = new Contender("partitions", "`mapPartitions`");
  private static final Contender BATCHED = new Contender("batched", "Batches of 256");
  private static final Contender BLOCKING = new Contender("blocking", "64 threads");
  private static final Contender ASYNC = new Contender("async", "64 futures");
  private static final Contender SCALAR = new Contender("scalar", "Scalar form");

  private static final String KEYS = "r AS x";

  /** As far ahead as our operator reads, so that a slow call stalls neither. */
  private static final int WINDOW = 32 * CONCURRENCY;

  @Override
  public String name() {
    return "batches";
  }

  @Override
  public void register(SparkSession spark) {
    BatchFunctionsUdfs.registerAll(spark);
    UDF1<Long, Long> lookUp = BatchFunctions::lookUp;
    spark.udf().register("wait_java", lookUp, DataTypes.LongType);
  }

  @Override
  public List<Workload> workloads() {
    return Stream.concat(waiting(), Stream.of(longCase(100), longCase(200))).toList();
  }

  private static Stream<Workload> waiting() {
    return Stream.of(
            Workload.of("2 ms, 2,048 rows", 2_048, KEYS)
                .with(Contender.JAVA_UDF, calling("wait_java"))
                .with(BATCHED, calling("wait_batched"))
                .with(BLOCKING, calling("wait_blocking"))
                .with(ASYNC, calling("wait_async")),
            Workload.of("2 ms a batch", 25_600, KEYS)
                .with(BY_HAND, byHand(BatchWorkloads::inBatches))
                .with(BATCHED, calling("wait_batched")),
            concurrent("2 ms a call", KEYS),
            concurrent("One call in 100 takes 40 ms", "IF(pmod(hash(r), 100) = 0, -1 - r, r) AS x"),
            Workload.of("No work", 2_000_000, KEYS)
                .with(SCALAR, calling("idle_scalar"))
                .with(BATCHED, calling("idle_batched")))
        .map(workload -> workload.timed(Workload.Timing.WAITING_TASKS));
  }

  /** The time includes the planning, which also grows with the branches. */
  private static Workload longCase(int branches) {
    String expression =
        IntStream.range(0, branches)
            .mapToObj(i -> "WHEN x %% %d = %d THEN @(x + %2$d)".formatted(branches, i))
            .collect(joining(" ", "CASE ", " END"));
    return Workload.of("A CASE of " + branches + " branches", 20_000, KEYS)
        .with(SCALAR, rows -> rows.selectExpr(expression.replace("@", "idle_scalar")))
        .with(BATCHED, rows -> rows.selectExpr(expression.replace("@", "idle_batched")))
        .timed(Workload.Timing.WHOLE_QUERY);
  }

  @Override
  public List<Workload> warmUps(List<Workload> chosen) {
    return chosen.stream()
        .map(workload -> workload.only(contender -> !contender.equals(Contender.JAVA_UDF)))
        .toList();
  }

  @Override
  public List<Ratio> ratios() {
    return Stream.of(Contender.JAVA_UDF, BY_HAND)
        .flatMap(peer -> Stream.of(BATCHED, BLOCKING, ASYNC).map(ours -> Ratio.of(ours, peer)))
        .toList();
  }

  private static Workload concurrent(String name, String keys) {
    return Workload.of(name, 9_600, keys)
        .with(BY_HAND, byHand(BatchWorkloads::inAPool))
        .with(BLOCKING, calling("wait_blocking"))
        .with(ASYNC, calling("wait_async"));
  }

  private static UnaryOperator<Dataset<Row>> calling(String function) {
    return rows -> rows.selectExpr(function + "(x)");
  }

  private static UnaryOperator<Dataset<Row>> byHand(MapPartitionsFunction<Long, Long> function) {
    return rows -> rows.as(Encoders.LONG()).mapPartitions(function, Encoders.LONG()).toDF();
  }

  private static Iterator<Long> inBatches(Iterator<Long> keys) {
    return new Iterator<>() {
      private long[] values = {};
      private int next;

      @Override
      public boolean hasNext() {
        return next < values.length || keys.hasNext();
      }

      @Override
      public Long next() {
        if (next == values.length) {
          long[] batch = new long[BATCH_SIZE];
          int size = 0;
          while (size < BATCH_SIZE && keys.hasNext()) {
            batch[size++] = keys.next();
          }
          values = BatchFunctions.lookUpAll(Arrays.copyOf(batch, size));
          next = 0;
        }
        return values[next++];
      }
    };
  }

  private static Iterator<Long> inAPool(Iterator<Long> keys) {
    ExecutorService pool = Executors.newFixedThreadPool(CONCURRENCY);
    TaskCompletionListener stopper = task -> pool.shutdownNow();
    TaskContext.get().addTaskCompletionListener(stopper);
    Queue<CompletableFuture<Long>> window = new ArrayDeque<>();
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        return !window.isEmpty() || keys.hasNext();
      }

      @Override
      public Long next() {
        while (window.size() < WINDOW && keys.hasNext()) {
          long key = keys.next();
          window.add(CompletableFuture.supplyAsync(() -> BatchFunctions.lookUp(key), pool));
        }
        return window.remove().join();
      }
    };
  }
}
