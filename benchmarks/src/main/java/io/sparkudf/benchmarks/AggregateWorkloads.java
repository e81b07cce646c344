package io.sparkudf.benchmarks;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** Aggregates with one kind of state, at each of some numbers of groups. */
record AggregateWorkloads(String name, List<Task> tasks, List<Integer> groupCounts)
    implements Group {
  private static final Contender AGGREGATOR = new Contender("aggregator", "`Aggregator`");
  private static final Contender PRIVATE = new Contender("private", "Private fields");
  private static final int MILLION = 1_000_000;

  /** {@code rows} are enough for few groups; in {@code call}, {@code @} is a contender's prefix. */
  record Task(String name, int rows, String call, @Nullable String builtIn) {}

  private static final List<Task> PRIMITIVES =
      List.of(
          new Task("mean", 2 * MILLION, "@mean(x)", "avg(x)"),
          new Task("variance", 2 * MILLION, "float(@variance(x))", "float(var_pop(x))"),
          new Task("weighted sum", 2 * MILLION, "@weighted_sum(x, w)", "sum(x * w)"));

  private static final List<Task> OBJECTS =
      List.of(
          new Task("set", MILLION, "@set_size(n)", "size(collect_set(n))"),
          new Task("top 10", MILLION, "@top_sum(n)", null),
          new Task("sketch", MILLION, "@sketch(n)", null));

  private static final List<Task> HELPERS =
      List.of(
          new Task("helper object", MILLION, "@helper(n)", null),
          new Task("map of helpers", MILLION, "@helpers(n)", null),
          new Task("BitSet", MILLION, "@bits(n)", null),
          new Task("multiset", MILLION, "@counts(n)", null));

  /** The tasks that also run with private fields and on the portable path, with their helpers. */
  private static final Map<String, Supplier<Column>> IN_ALL_FORMS =
      Map.of("mean", () -> Udfs.ourMean(col("x")), "set", () -> Udfs.ourSetSize(col("n")));

  private static final List<Integer> FEW = List.of(1, 100, 10_000);

  static final Group OF_PRIMITIVES = new AggregateWorkloads("primitive state", PRIMITIVES, FEW);
  static final Group OF_OBJECTS = new AggregateWorkloads("object state", OBJECTS, FEW);

  static final Group OF_HELPERS =
      new AggregateWorkloads("helper state", HELPERS, List.of(100, 100_000));

  // These take longer than all the other sizes together.
  static final Group MANY_OF_PRIMITIVES =
      new AggregateWorkloads("many primitive states", PRIMITIVES, List.of(MILLION));
  static final Group MANY_OF_OBJECTS =
      new AggregateWorkloads("many object states", OBJECTS, List.of(MILLION));

  @Override
  public void register(SparkSession spark) {
    AggregateFunctionsUdfs.registerAll(spark);
    StateFunctionsUdfs.registerAll(spark);
    Aggregators.register(spark);
  }

  @Override
  public List<Workload> workloads() {
    return tasks.stream()
        .flatMap(task -> groupCounts.stream().map(groups -> workload(task, groups)))
        .toList();
  }

  private static Workload workload(Task task, int groups) {
    Workload workload =
        Workload.of(
            String.format(
                Locale.ROOT, "%s, %,d %s", task.name(), groups, groups == 1 ? "group" : "groups"),
            groups == MILLION ? MILLION : groups > 100 ? task.rows() / 4 : task.rows(),
            "id * 7919 % "
                + groups
                + " AS k, r % 1000 AS n, double(r % 1000) AS x, double(r % 7) AS w");
    BiFunction<Dataset<Row>, Column, Dataset<Row>> aggregate =
        (rows, call) -> groups == 1 ? rows.select(call) : rows.groupBy("k").agg(call);
    Function<String, UnaryOperator<Dataset<Row>>> query =
        call -> rows -> aggregate.apply(rows, expr(call));
    if (task.builtIn() != null) {
      workload = workload.with(Contender.BUILT_IN, query.apply(task.builtIn()));
    }
    workload = workload.with(AGGREGATOR, query.apply(task.call().replace("@", "hand_")));
    if (!HELPERS.contains(task)) {
      workload =
          workload.with(
              Contender.BASELINE,
              query.apply(task.call().replace("@", Contender.BASELINE.prefix() + "our_")));
    }
    workload = workload.with(Contender.SQL, query.apply(task.call().replace("@", "our_")));
    Supplier<Column> helper = IN_ALL_FORMS.get(task.name());
    return helper == null
        ? workload
        : workload
            .with(PRIVATE, query.apply(task.call().replace("@", "private_")))
            .with(
                Contender.PORTABLE,
                rows -> aggregate.apply(rows, portable(rows.sparkSession(), helper)));
  }

  private static Column portable(SparkSession spark, Supplier<Column> helper) {
    spark.conf().set(ScalarGroup.PORTABLE_SETTING, true);
    try {
      return helper.get();
    } finally {
      spark.conf().unset(ScalarGroup.PORTABLE_SETTING);
    }
  }

  @Override
  public List<Ratio> ratios() {
    return List.of(
        Ratio.of(Contender.SQL, AGGREGATOR),
        Ratio.of(Contender.SQL, Contender.BUILT_IN),
        Ratio.of(Contender.SQL, Contender.BASELINE),
        Ratio.of(PRIVATE, Contender.BASELINE),
        Ratio.of(Contender.PORTABLE, AGGREGATOR));
  }

  /** The number of groups changes no code that is warmed up. */
  @Override
  public List<Workload> warmUps(List<Workload> chosen) {
    return IntStream.range(0, chosen.size())
        .filter(i -> (i + 1) % groupCounts.size() == 0)
        .mapToObj(chosen::get)
        .toList();
  }
}
