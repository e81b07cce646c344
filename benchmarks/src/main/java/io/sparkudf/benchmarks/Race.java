package io.sparkudf.benchmarks;

import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.apache.spark.scheduler.SparkListener;
import org.apache.spark.scheduler.SparkListenerTaskEnd;
import org.apache.spark.sql.SparkSession;

/** Runs one workload in this JVM, and prints a line of samples for each contender. */
final class Race {
  static final String RESULT = "result";

  private static final int WARM_UPS = 2;
  private static final int ROUNDS = 5;

  /** A query of a few rows is timed whole, with its planning, which the JIT reaches late. */
  private static final int SMALL_QUERY_FACTOR = 20;

  private Race() {}

  public static void main(String[] args) throws Exception {
    Workload workload = Workloads.all().get(Integer.parseInt(args[0]));
    try (SparkSession spark = start()) {
      boolean portable = Boolean.parseBoolean(args[1]);
      spark.conf().set("spark.sparkudf.portable", portable);
      Udfs.registerAll(spark, portable ? Contender.PORTABLE_PREFIX : "");
      HandWritten.registerAll(spark.udf());
      load(spark, workload);
      race(spark, workload, workload.contenders(portable));
    }
  }

  static SparkSession start() {
    return SparkSession.builder()
        .master("local[1]")
        .config("spark.driver.host", "127.0.0.1")
        .config("spark.ui.enabled", false)
        .config("spark.sql.shuffle.partitions", 1)
        .config("spark.sql.adaptive.enabled", false)
        .config("spark.sql.files.maxPartitionBytes", "2g")
        .config("spark.sql.datetime.java8API.enabled", true)
        .config("spark.sql.catalog." + CatalogFunctions.NAME, CatalogFunctions.class.getName())
        .getOrCreate();
  }

  private static void load(SparkSession spark, Workload workload) {
    Path table =
        Path.of(
            "target",
            "tables",
            Integer.toHexString((workload.columns() + workload.rows()).hashCode()));
    if (!Files.exists(table.resolve("_SUCCESS"))) {
      spark
          .sql(
              "SELECT %s FROM (SELECT id, abs(bigint(hash(id))) AS r FROM range(0, %s, 1, 1))"
                  .formatted(workload.columns(), workload.rows()))
          .write()
          .mode("overwrite")
          .option("compression", "none")
          .parquet(table.toString());
    }
    spark.read().parquet(table.toString()).createOrReplaceTempView("t");
  }

  private static void race(SparkSession spark, Workload workload, List<Contender> contenders)
      throws TimeoutException {
    boolean small = workload.rows() < 100;
    int factor = small ? SMALL_QUERY_FACTOR : 1;
    List<Contender> order = new ArrayList<>(contenders);
    AtomicLong taskMillis = new AtomicLong();
    spark
        .sparkContext()
        .addSparkListener(
            new SparkListener() {
              @Override
              public void onTaskEnd(SparkListenerTaskEnd task) {
                taskMillis.addAndGet(task.taskMetrics().executorRunTime());
              }
            });
    Set<Object> answers = new HashSet<>();
    for (int round = -WARM_UPS * factor; round < ROUNDS * factor; round++) {
      Collections.rotate(order, 1);
      for (Contender contender : order) {
        long bytesBefore = allocatedByTasks();
        spark.sparkContext().listenerBus().waitUntilEmpty();
        taskMillis.set(0);
        long start = System.nanoTime();
        answers.add(
            spark
                .sql(workload.query().formatted(workload.calls().get(contender)))
                .collectAsList()
                .get(0)
                .get(0));
        long elapsed = System.nanoTime() - start;
        spark.sparkContext().listenerBus().waitUntilEmpty();
        double nanos = (small ? (double) elapsed : taskMillis.get() * 1e6) / workload.rows();
        double bytes = (double) (allocatedByTasks() - bytesBefore) / workload.rows();
        if (round >= 0) {
          System.out.println(
              String.join(
                  " ", RESULT, contender.name(), Double.toString(nanos), Double.toString(bytes)));
        }
      }
    }
    if (answers.size() != 1) {
      throw new IllegalStateException(
          "The contenders of " + workload.name() + " disagree: " + answers);
    }
  }

  private static long allocatedByTasks() {
    com.sun.management.ThreadMXBean threads =
        (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
    return Stream.of(threads.getThreadInfo(threads.getAllThreadIds()))
        .filter(thread -> thread != null && thread.getThreadName().startsWith("Executor task "))
        .mapToLong(thread -> threads.getThreadAllocatedBytes(thread.getThreadId()))
        .sum();
  }
}
