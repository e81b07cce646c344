package io.sparkudf.benchmarks;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.apache.spark.sql.SparkSession;

/**
 * Runs the chosen workloads in this JVM, and prints Markdown. {@link Options} has the arguments.
 */
public final class Main {
  private static final List<Group> GROUPS =
      List.of(
          // In the order of their tables.
          new MainWorkloads(),
          new OtherWorkloads(),
          new WideWorkloads(),
          new EverydayWorkloads(),
          new TypeWorkloads(),
          new GenericWorkloads(),
          new HiveWorkloads(),
          new PureWorkloads(),
          new TableWorkloads(),
          new BatchWorkloads(),
          AggregateWorkloads.OF_PRIMITIVES,
          AggregateWorkloads.OF_OBJECTS,
          AggregateWorkloads.OF_HELPERS,
          new LargeAggregateWorkloads(),
          AggregateWorkloads.MANY_OF_PRIMITIVES,
          AggregateWorkloads.MANY_OF_OBJECTS);

  private Main() {}

  public static void main(String[] args) throws Exception {
    Options options = Options.parse(args);
    Map<Group, List<Workload>> chosen = choose(options);
    boolean scale = options.only().test(Scale.GROUP);
    if (chosen.isEmpty() && !scale) {
      throw new IllegalArgumentException("No workload matches the options " + List.of(args));
    }
    long start = System.nanoTime();
    System.out.printf(
        "Spark %s, Java %s%s%n",
        org.apache.spark.package$.MODULE$.SPARK_VERSION(),
        Runtime.version(),
        options.quick() ? ", CPU time" : "");
    if (!chosen.isEmpty()) {
      race(chosen, options);
    }
    if (scale) {
      Scale.printTables();
    }
    System.out.printf("%nThe run took %.0f s.%n", (System.nanoTime() - start) / 1e9);
  }

  private static Map<Group, List<Workload>> choose(Options options) {
    Map<Group, List<Workload>> chosen = new LinkedHashMap<>();
    for (Group group : ordered(GROUPS, options)) {
      List<Workload> workloads =
          ordered(group.workloads(), options).stream()
              .filter(
                  workload ->
                      options.only().test(group.name()) || options.only().test(workload.name()))
              .map(workload -> workload.only(options::includes))
              .filter(workload -> !workload.queries().isEmpty())
              .toList();
      if (!workloads.isEmpty()) {
        chosen.put(group, workloads);
      }
    }
    return chosen;
  }

  /** What has run before a workload shapes the JIT's code and the heap. */
  private static <T> List<T> ordered(List<T> items, Options options) {
    List<T> order = new ArrayList<>(items);
    if (options.shuffle() != 0) {
      Collections.shuffle(order, new Random(options.shuffle()));
    }
    return order;
  }

  private static void race(Map<Group, List<Workload>> chosen, Options options) throws Exception {
    if (options.baseline().isPresent()) {
      // Spark's executor takes this loader when it starts.
      Thread.currentThread().setContextClassLoader(Baseline.build(options.baseline().get()));
    }
    try (SparkSession spark = Race.start()) {
      ScalarGroup.registerFunctions(spark, options);
      chosen.keySet().forEach(group -> group.register(spark));
      Race race = new Race(spark, options);
      Set<String> warm = new HashSet<>();
      for (Map.Entry<Group, List<Workload>> entry : chosen.entrySet()) {
        for (Workload workload : entry.getKey().warmUps(entry.getValue())) {
          if (warm.add(workload.name())) {
            race.warmUp(workload.only(options::includes));
          }
        }
      }
      for (Map.Entry<Group, List<Workload>> entry : chosen.entrySet()) {
        Report report = Report.begin(entry.getKey(), entry.getValue());
        for (Workload workload : entry.getValue()) {
          report.add(workload.name(), race.run(workload));
        }
        report.end();
      }
    }
  }
}
