package io.sparkudf.benchmarks;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Runs the workloads whose name or group matches a regular expression, and prints tables. */
public final class Main {
  /**
   * The group of the main workloads on the portable path; also a prefix for one workload's name.
   */
  private static final String PORTABLE = "portable";

  private static final int NANOS = 1;
  private static final int BYTES = 2;

  private Main() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    Predicate<String> wanted = Pattern.compile(args[0]).asMatchPredicate();
    System.out.printf(
        "Spark %s, Java %s%n%n",
        org.apache.spark.package$.MODULE$.SPARK_VERSION(), Runtime.version());
    for (String group : List.of(Workloads.MAIN, Workloads.OTHER)) {
      printTable(
          choose(group, workload -> wanted.test(group) || wanted.test(workload.name())),
          Contender.SPARKUDF);
    }
    printTable(
        choose(
            Workloads.MAIN,
            workload -> wanted.test(PORTABLE) || wanted.test(PORTABLE + " " + workload.name())),
        Contender.PORTABLE);
    if (wanted.test(Scale.GROUP)) {
      Scale.printTables();
    }
  }

  private static List<Workload> choose(String group, Predicate<Workload> wanted) {
    return Workloads.all().stream()
        .filter(workload -> workload.group().equals(group))
        .filter(wanted)
        .toList();
  }

  private static void printTable(List<Workload> workloads, Contender ours)
      throws IOException, InterruptedException {
    if (workloads.isEmpty()) {
      return;
    }
    boolean portable = ours == Contender.PORTABLE;
    List<Contender> columns =
        workloads.stream()
            .flatMap(workload -> workload.contenders(portable).stream())
            .distinct()
            .sorted()
            .toList();
    String titles = columns.stream().map(contender -> contender.title).collect(joining(" | "));
    System.out.printf(
        "| Nanoseconds a row | %s | Speed-up | Bytes a row |%n|---%s|%n",
        titles, "|--:".repeat(columns.size() + 2));
    Map<String, Double> speedUps = new LinkedHashMap<>();
    for (Workload workload : workloads) {
      List<List<String>> results =
          Jvm.results(
              Race.class,
              Integer.toString(Workloads.all().indexOf(workload)),
              Boolean.toString(portable));
      double speedUp =
          samples(results, Contender.JAVA_UDF, NANOS).median()
              / samples(results, ours, NANOS).median();
      speedUps.put(workload.name(), speedUp);
      String times =
          columns.stream()
              .map(
                  c -> workload.calls().containsKey(c) ? samples(results, c, NANOS).toString() : "")
              .collect(joining(" | "));
      String bytes =
          workload.contenders(portable).stream()
              .map(c -> Long.toString(Math.round(samples(results, c, BYTES).median())))
              .collect(joining(", "));
      System.out.printf(
          Locale.ROOT, "| %s | %s | %.2f | %s |%n", workload.name(), times, speedUp, bytes);
    }
    System.out.printf(
        Locale.ROOT,
        "%nGeometric mean of %d: %.2f",
        speedUps.size(),
        geometricMean(speedUps.values()));
    if (speedUps.keySet().removeAll(Set.of(Workloads.CACHED, Workloads.PRUNED))
        && !speedUps.isEmpty()) {
      System.out.printf(
          Locale.ROOT,
          "; without the cache and the Row comparison: %.2f",
          geometricMean(speedUps.values()));
    }
    System.out.printf("%n%n");
  }

  private static Samples samples(List<List<String>> results, Contender contender, int column) {
    return Samples.of(
        results.stream()
            .filter(words -> words.get(0).equals(contender.name()))
            .map(words -> Double.valueOf(words.get(column))));
  }

  private static double geometricMean(Collection<Double> ratios) {
    return Math.exp(ratios.stream().mapToDouble(Math::log).average().orElseThrow());
  }
}
