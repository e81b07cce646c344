package io.sparkudf.behaviour;

import static java.util.stream.Collectors.joining;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.lang.ref.WeakReference;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(names = {"DIRECT", "PORTABLE"})
record RegistrationTest(Mode mode) {
  private static final UserProject BUILT_IN_NAMES =
      UserProject.of(
          """
          @SparkUdf static int harmless() { return 1; }
          @SparkUdf static String contains(String a, String b) { return "ours"; }
          @SparkUdf(name = "Upper") static String shout(String a) { return "ours"; }
          @SparkUdf(aliases = "lower") static int whisper() { return 1; }
          @SparkUdf(tryVariant = true) static int add(int a) { return a; }
          """);
  private static final UserProject RIVAL =
      UserProject.of(
          "@SparkUdf static int harmless() { return 1; } @SparkUdf static int ADDONE(int i) {"
              + " return 0; }");

  @Test
  void aBuiltInNameIsRefusedAndNothingIsRegistered() {
    SparkSession spark = mode.bare();
    assertThatThrownBy(() -> BUILT_IN_NAMES.registerIn(spark))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContainingAll(
            "contains of",
            "Upper of",
            "lower of",
            "try_add of",
            "built-in",
            "@SparkUdf(name",
            "@SparkAggregate(name",
            "prefix");
    assertThat(spark.catalog().functionExists("harmless")).isFalse();
    assertThat(
            BUILT_IN_NAMES
                .registerIn(spark, "my_")
                .select("my_contains('a', 'a'), contains('a', 'a'), my_lower(), my_try_add(2)"))
        .isEqualTo("ours, true, 1, 2");
  }

  @Test
  void anotherClassesNameIsRefused() {
    Sql sql = mode.sql();
    assertThatThrownBy(() -> RIVAL.registerIn(sql.spark()))
        .hasMessageContainingAll(
            "ADDONE of", "also a function of " + CountedFunctions.class.getName());
    assertThatThrownBy(() -> Udfs.registerPlus(sql.spark(), "succ", 1))
        .hasMessageContaining("also a function of");
    assertThat(sql.spark().catalog().functionExists("harmless")).isFalse();
    assertThat(sql.select("addOne(1)")).isEqualTo("2");
  }

  @Test
  void aNameThatSqlCannotCallIsRefused() {
    assertThatThrownBy(() -> Udfs.registerAll(mode.bare(), "my."))
        .hasMessageContaining("SQL cannot call \"my.");
    assertThatThrownBy(() -> Udfs.registerPlus(mode.bare(), "two words", 1))
        .hasMessageContaining("SQL cannot call");
  }

  @Test
  void isRepeatableAndPerSession() {
    Sql sql = mode.sql();
    Udfs.registerAll(sql.spark());
    CountedFunctionsUdfs.registerAll(sql.spark());
    Udfs.registerPlus(sql.spark(), "shift", 1);
    Udfs.registerPlus(sql.spark(), "shift", 5);
    assertThat(sql.select("ADDONE(1), succ(2), shift(1)")).isEqualTo("2, 3, 6");
    assertThat(RIVAL.registerIn(mode.bare()).select("addOne(1)")).isEqualTo("0");
  }

  @Test
  void describeShowsTheSignatureAndTheJavadoc() {
    assertThat(mode.sql().rows("DESCRIBE FUNCTION addOne"))
        .contains(
            "addOne(i INT) -> INT - The next number, as in i + 1 < 3.",
            CountedFunctions.class.getName());
  }

  @Test
  void aColumnIsNamedForItsCall() {
    Dataset<Long> ids = mode.sql().spark().range(1);
    assertThat(
            ids.select(Udfs.addOne(col("id")), expr("succ(id)"), Udfs.plus(2, col("id"))).columns())
        .containsExactly("addOne(id)", "succ(id)", "plus(id)");
  }

  @Test
  void theSettingChoosesThePath() {
    Dataset<Row> query =
        mode.sql().spark().range(1).select(Udfs.addOne(col("id")), expr("addOne(id + 1)"));
    String plan = query.queryExecution().optimizedPlan().toJSON();
    assertThat(plan.contains("MethodCall")).isEqualTo(mode == Mode.DIRECT);
    assertThat(plan.contains("ScalaUDF")).isEqualTo(mode == Mode.PORTABLE);
  }

  @Test
  void eightThreadsShareOneSession() throws Exception {
    SparkSession spark = mode.sql("spark.sql.optimizer.excludedRules=").spark();
    Column shared = Udfs.parseSeconds("yyyy-MM-dd", col("day"));
    Callable<Long> work =
        () -> {
          SparkSession.setActiveSession(spark);
          Udfs.registerAll(spark);
          String days =
              IntStream.range(0, 200)
                  .mapToObj(i -> "('" + LocalDate.EPOCH.plusDays(i) + "')")
                  .collect(joining(","));
          return spark
              .sql("VALUES " + days + " AS t(day)")
              .select(shared.as("s"), expr("addOne(0)").as("one"))
              .collectAsList()
              .stream()
              .mapToLong(row -> row.getLong(0) / 86_400 + row.getInt(1))
              .sum();
        };
    ExecutorService threads = Executors.newFixedThreadPool(8);
    try {
      for (Future<Long> sum : threads.invokeAll(Collections.nCopies(24, work))) {
        assertThat(sum.get()).isEqualTo(200 * 201 / 2);
      }
    } finally {
      threads.shutdown();
    }
  }

  @Test
  void sessionsThatComeAndGoAreNotKept() throws InterruptedException {
    List<WeakReference<SparkSession>> sessions = new ArrayList<>();
    for (int i = 0; i < 200; i++) {
      SparkSession spark = mode.bare("spark.sql.optimizer.excludedRules=");
      CountedFunctionsUdfs.registerAll(spark);
      spark
          .sql("SELECT addOne(col1) AS x FROM VALUES (1)")
          .select(Udfs.plus(i, col("x")))
          .queryExecution()
          .optimizedPlan();
      sessions.add(new WeakReference<>(spark));
    }
    mode.bare();
    Calls.await(
        () -> {
          System.gc();
          return sessions.stream().allMatch(session -> session.get() == null);
        });
  }
}
