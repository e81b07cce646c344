package io.sparkudf.benchmarks;

import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.functions;

/** Whole queries, with their planning, whose aggregates have many fields or a large constant. */
final class LargeAggregateWorkloads implements Group {
  private static final Contender PRIMITIVE = new Contender("sql", "Primitive state");
  private static final Contender OBJECT = new Contender("object", "Object state");
  private static final int COLUMNS = 300;

  @Override
  public String name() {
    return "large aggregates";
  }

  @Override
  public void register(SparkSession spark) {
    StateFunctionsUdfs.registerAll(spark);
  }

  @Override
  public List<Workload> workloads() {
    String branches =
        "CASE WHEN n % 3 = 0 THEN n * 2 WHEN n % 3 = 1 THEN n + 7 WHEN n > 5 THEN n - 1 ELSE 0 END";
    return List.of(
        ofFields("16 fields on a CASE", 1_000_000, List.of("sixteen_fields(" + branches + ")")),
        ofFields(
            "8 fields on each of 300 columns",
            2_000,
            IntStream.range(0, COLUMNS).mapToObj(i -> "eight_fields(n + " + i + ")").toList()),
        ofConstant(3_000),
        ofConstant(30_000));
  }

  private static Workload ofFields(String name, int rows, List<String> calls) {
    Function<String, UnaryOperator<Dataset<Row>>> query =
        prefix ->
            input -> input.selectExpr(calls.stream().map(prefix::concat).toArray(String[]::new));
    return Workload.of(name, rows, "r % 1000 AS n")
        .timed(Workload.Timing.WHOLE_QUERY)
        .with(OBJECT, query.apply("boxed_"))
        .with(PRIMITIVE, query.apply(""));
  }

  /** Each row is a group, so the time of a row must not grow with the size. */
  private static Workload ofConstant(int size) {
    Set<Long> ids =
        LongStream.range(0, size).boxed().collect(Collectors.toCollection(HashSet::new));
    return Workload.of(String.format(Locale.ROOT, "%,d ids, in as many groups", size), size, "id")
        .timed(Workload.Timing.WHOLE_QUERY)
        .with(OBJECT, rows -> rows.groupBy("id").agg(Udfs.countAmong(ids, functions.col("id"))));
  }

  @Override
  public List<Ratio> ratios() {
    return List.of(Ratio.of(PRIMITIVE, OBJECT));
  }

  @Override
  public List<Workload> warmUps(List<Workload> chosen) {
    return List.of();
  }
}
