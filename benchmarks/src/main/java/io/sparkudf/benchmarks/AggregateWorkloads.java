package io.sparkudf.benchmarks;

import static org.apache.spark.sql.functions.expr;

import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** Aggregates with one kind of state, at each of some numbers of groups. */
record AggregateWorkloads(String name, List<Task> tasks, List<Integer> groupCounts)
    implements Group {
  private static final Contender AGGREGATOR = new Contender("aggregator", "`Aggregator`");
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

  private static final List<Integer> FEW = List.of(1, 100, 10_000);

  static final Group OF_PRIMITIVES = new AggregateWorkloads("primitive state", PRIMITIVES, FEW);
  static final Group OF_OBJECTS = new AggregateWorkloads("object state", OBJECTS, FEW);

  // These take longer than all the other sizes together.
  static final Group MANY_OF_PRIMITIVES =
      new AggregateWorkloads("many primitive states", PRIMITIVES, List.of(MILLION));
  static final Group MANY_OF_OBJECTS =
      new AggregateWorkloads("many object states", OBJECTS, List.of(MILLION));

  @Override
  public void register(SparkSession spark) {
    AggregateFunctionsUdfs.registerAll(spark);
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
    Function<String, UnaryOperator<Dataset<Row>>> query =
        call -> rows -> groups == 1 ? rows.selectExpr(call) : rows.groupBy("k").agg(expr(call));
    if (task.builtIn() != null) {
      workload = workload.with(Contender.BUILT_IN, query.apply(task.builtIn()));
    }
    return workload
        .with(AGGREGATOR, query.apply(task.call().replace("@", "hand_")))
        .with(Contender.SQL, query.apply(task.call().replace("@", "our_")));
  }

  @Override
  public List<Ratio> ratios() {
    return List.of(
        Ratio.of(Contender.SQL, AGGREGATOR), Ratio.of(Contender.SQL, Contender.BUILT_IN));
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
