package io.sparkudf.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Runs random queries on our functions and on hand-written UDFs. The results and the physical
 * operators must be equal, and we must make no call that those do not.
 */
@Tag("fuzz")
class RandomQueryTest {
  private static final int FIRST = Integer.getInteger("fuzz.first", 0);
  private static final int QUERIES = Integer.getInteger("fuzz.queries", 100);

  /** The queries of a round share their tables, and a thread. */
  private static final int ROUND = 50;

  private static final String ROWS = "some rows";
  private static final String UNGUARDED = "a failure by hand";
  private static final String ONE_TASK_A_SCAN = "spark.sql.files.minPartitionNum=1";

  /** What some plan must show in a run of so many queries, or they no longer test it. */
  private static final Map<String, Integer> FEATURES =
      Map.of(
          "TakeOrderedAndProject",
          100,
          "Union",
          50,
          "InMemoryTableScan",
          50,
          "Expand",
          50,
          "Generate",
          100,
          "LocalTableScan",
          100,
          "dynamicpruning",
          500,
          "might_contain",
          1000);

  private final Map<String, Integer> seen = new ConcurrentSkipListMap<>();
  private final Map<Integer, String> differences = new ConcurrentSkipListMap<>();

  record Run(String plan, List<String> rows, Set<String> calls) {}

  @Test
  void ourFunctionsBehaveAsHandWrittenOnes() throws InterruptedException, ExecutionException {
    Map<Integer, List<Integer>> rounds =
        IntStream.range(FIRST, FIRST + QUERIES)
            .boxed()
            .collect(Collectors.groupingBy(i -> i / ROUND));
    ExecutorService threads =
        Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors());
    try {
      List<Future<?>> running = new ArrayList<>();
      rounds.forEach((round, indexes) -> running.add(threads.submit(() -> check(round, indexes))));
      for (Future<?> round : running) {
        round.get();
      }
    } finally {
      threads.shutdownNow();
    }
    System.out.printf(
        "Checked %d queries, seed %d: %d differences; plans with %s%n",
        QUERIES, DifferentialTest.SEED, differences.size(), seen);
    assertThat(differences.values()).isEmpty();
    assertThat(seen.getOrDefault(UNGUARDED, 0)).isLessThanOrEqualTo(QUERIES / 50);
    assertThat(seen.getOrDefault(ROWS, 0)).isGreaterThanOrEqualTo(QUERIES / 2);
    assertThat(seen.keySet())
        .containsAll(
            FEATURES.keySet().stream().filter(each -> QUERIES >= FEATURES.get(each)).toList());
  }

  /** Generators of neighbouring seeds start alike, so the seed is mixed first. */
  static Random random(int index) {
    return new Random(new SplittableRandom(DifferentialTest.SEED * 1_000_003 + index).nextLong());
  }

  private void check(int round, List<Integer> indexes) {
    Sql ours = Mode.DIRECT.sql(ONE_TASK_A_SCAN);
    Sql byHand = TwinFunctions.byHand(Mode.DIRECT, ONE_TASK_A_SCAN);
    TwinFunctions.addBump(ours.spark());
    new RandomTables(random(-1 - round), ours, byHand).addVariants();
    indexes.forEach(index -> check(index, ours.spark(), byHand.spark()));
  }

  private void check(int index, SparkSession ours, SparkSession byHand) {
    Random random = random(index);
    RandomSettings settings =
        RandomSettings.draw(random).plus("spark.sql.ansi.enabled=" + random.nextBoolean());
    RandomQueries queries = new RandomQueries(random);
    String query =
        switch (index % 6) {
          case 2, 5 -> queries.reshaping(!ours.version().startsWith("3."));
          case 4 -> queries.withPureFunctions();
          default -> queries.query();
        };
    Optional<String> cached =
        Optional.of(queries.cached()).filter(view -> query.contains("cached"));
    String title =
        "%n%nQuery %d: %s%n%s%s%n"
            .formatted(
                index, query, cached.map(view -> "cached: " + view + "\n").orElse(""), settings);

    Run expected;
    try {
      expected = run(byHand, settings, cached, query);
    } catch (Exception failure) {
      // Spark may evaluate a guarded call or division early, with any UDF.
      assertThat(ExceptionUtils.getRootCause(failure))
          .as(title)
          .isInstanceOf(ArithmeticException.class);
      seen.merge(UNGUARDED, 1, Integer::sum);
      return;
    }
    try {
      Run actual = run(ours, settings, cached, query);
      if (!actual.rows().isEmpty()) {
        seen.merge(ROWS, 1, Integer::sum);
      }
      Stream.concat(FEATURES.keySet().stream(), Stream.of("once("))
          .filter(actual.plan()::contains)
          .forEach(feature -> seen.merge(feature, 1, Integer::sum));
      assertThat(actual.rows()).as("rows").isEqualTo(expected.rows());
      // A folded call may decide a condition, and so remove an operator.
      if (!query.contains("halve(") && !query.contains("quotient(")) {
        assertThat(Operators.of(actual.plan()))
            .as("operators of%n%s%nagainst%n%s", actual.plan(), expected.plan())
            .isEqualTo(Operators.of(expected.plan()));
      }
      if (settings.makeRepeatableCalls()) {
        assertThat(actual.calls().stream().filter(call -> !isFolded(call)))
            .as("calls")
            .isSubsetOf(expected.calls());
      }
    } catch (AssertionError | Exception difference) {
      differences.put(index, title + difference);
    }
  }

  private static boolean isFolded(String call) {
    return call.matches("(halve|quotient) .* on the driver");
  }

  static Run run(
      SparkSession spark, RandomSettings settings, Optional<String> cached, String query) {
    settings.applyTo(spark);
    Set<String> calls = TwinFunctions.recordCalls(spark);
    Optional<Dataset<Row>> view = cached.map(text -> spark.sql(text).cache());
    try {
      view.ifPresent(rows -> rows.createOrReplaceTempView("cached"));
      Dataset<Row> result = spark.sql(query);
      String plan = result.queryExecution().executedPlan().toString();
      return new Run(plan, result.collectAsList().stream().map(Show::of).sorted().toList(), calls);
    } finally {
      view.ifPresent(rows -> spark.catalog().dropTempView("cached"));
    }
  }
}
