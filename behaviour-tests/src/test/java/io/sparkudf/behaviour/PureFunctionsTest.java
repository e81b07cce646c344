package io.sparkudf.behaviour;

import static org.apache.spark.sql.functions.lit;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A pure function is folded and remembered; any other is neither. */
@ParameterizedClass
@EnumSource(names = {"DIRECT", "PROJECTION", "INTERPRETED"})
record PureFunctionsTest(Mode mode) {
  private static final UserProject PROJECT =
      UserProject.of(
          """
          import static io.sparkudf.behaviour.Calls.count;
          record Point(long x, String name) {}
          static <T> T costly(T value) {
            count("costly");
            for (long end = System.nanoTime() + 5_000; System.nanoTime() < end; ) {}
            return value;
          }
          @SparkUdf(name = "add_days", pure = true, skipNulls = true) static String addDays(String day, int days) {
            count("add_days");
            return LocalDate.parse(day, java.time.format.DateTimeFormatter.BASIC_ISO_DATE).plusDays(days).toString().replace("-", "");
          }
          @SparkUdf(pure = true, tryVariant = true) static int half(int x) { if (x % 2 != 0) throw new IllegalArgumentException(); return x / 2; }
          @SparkUdf(pure = true) static String dayOf(LocalDate day) { return day.toString(); }
          @SparkUdf(pure = true) static String shown(double x, List<Double> xs) { return x + " " + xs; }
          @SparkUdf(pure = true) static double negated(double x) { return -x; }
          @SparkUdf(pure = true) static <T> T same(T value) { return value; }
          @SparkUdf(pure = true) static int asserted(int x) { throw new AssertionError(); }
          @SparkUdf(pure = true, tryVariant = true) static int fromAnExecutorsFile(int x) throws java.io.IOException {
            if (org.apache.spark.TaskContext.get() == null) throw new java.io.FileNotFoundException();
            return x;
          }
          @SparkUdf(pure = true) static int four() { return 4; }
          @SparkUdf static int impure(int x) { return costly(x); }
          @SparkUdf static IntUnaryOperator plus(int amount) { return x -> x + amount; }
          @SparkUdf(pure = true) public static Function<String, String> signed(String key) { return text -> key + text; }
          public static class Table implements AutoCloseable {
            public Table() { count("open"); }
            @SparkUdf(pure = true) public int entry(int key) { return -key; }
            @Override public void close() { count("close"); }
          }
          @SparkUdf(pure = true) static String echo(String text) { return costly(text); }
          @SparkUdf(pure = true) static String mixed(double a, Point p, List<Long> xs, BigDecimal d, String s) { return costly(a + " " + p + xs + d + s); }
          @SparkUdf(pure = true) @SqlDecimal(precision = 9, scale = 2) static BigDecimal price(long x) { return costly(BigDecimal.valueOf(x, 1)); }
          @SparkUdf(pure = true) static String joined(String... parts) { return costly(String.join("", parts)); }
          @SparkUdf(pure = true) static byte[] bytes(long x) { return costly(new byte[] {(byte) x}); }
          @SparkUdf(pure = true, cacheSize = 2) static long both(long x) { count("both"); return x; }
          """);

  private Sql sql(String... settings) {
    Calls.reset();
    return PROJECT.registerIn(mode.bare(settings));
  }

  private static String plan(Sql sql, String query) {
    return sql.spark().sql(query).queryExecution().executedPlan().toString();
  }

  @Test
  void aFilterOnAFoldedCallReachesTheScan() {
    Sql sql = sql();
    sql.parquet("t", "SELECT string(20240110 + id) AS day FROM range(5)");
    String query = "SELECT day FROM t WHERE day = add_days('20240110', 3)";

    assertThat(plan(sql, query)).contains("EqualTo(day,20240113)");
    assertThat(Calls.take("add_days")).isEqualTo(1);
    assertThat(sql.rows(query)).isEqualTo("20240113");
  }

  @Test
  void aFoldedCallStandsWhereverAConstantMay() {
    Sql sql = sql();

    assertThat(sql.select("* FROM VALUES half(4), half(half(12))")).isEqualTo("2; 3");
    assertThat(sql.select("id FROM range(9) LIMIT half(four())")).isEqualTo("0; 1");
    assertThat(sql.select("plus(half(4), 1), round(1.234, half(4)), half(NULL), try_half(1)"))
        .isEqualTo("3, 1.23, null, null");
  }

  @Test
  void aCallWithoutColumnsNeedNotBeAConstant() {
    assertThat(
            sql()
                .select(
                    "echo(nullif(string(count(1)), '')), echo(nullif(string(int(rand())), '')),"
                        + " echo((SELECT 'a')) FROM range(2)"))
        .isEqualTo("2, 0, a");
  }

  @Test
  void copiesOfACallTellZeroFromMinusZero() {
    String zeros = "SELECT 0D AS x FROM range(1) UNION ALL SELECT double('-0') FROM range(1)";

    assertThat(sql().select("shown(x, NULL), shown(1, array(x)) FROM (" + zeros + ")"))
        .isEqualTo("0.0 null, 1.0 [0.0]; -0.0 null, 1.0 [-0.0]");
  }

  @Test
  void aResultOfMinusZeroIsNotTakenForZero() {
    String nested =
        "IF(id = 0, same(struct(map(1, array(float('-0'))))), struct(map(1, array(0F))))";

    assertThat(sql().select("IF(id = 0, negated(0), 0D), " + nested + " FROM range(2)"))
        .isEqualTo("-0.0, {{1 -> [-0.0]}}; 0.0, {{1 -> [0.0]}}");
  }

  @Test
  void aCallThatThrowsFailsOnlyOnARowThatReachesIt() {
    Sql sql = sql();

    assertThat(sql.select("half(1) FROM range(3) WHERE id > 5")).isEmpty();
    assertThat(sql.select("IF(id > 5, half(1) + asserted(1), 0) FROM range(1)")).isEqualTo("0");
    assertThat(sql.select("try_fromAnExecutorsFile(1) FROM range(1)")).isEqualTo("1");
    assertThat(sql.rowError("half(1) FROM range(1)")).contains("half: ");
  }

  @Test
  void neitherTheCurrentTimeNorAJavaConstantIsFixedInAPlan() {
    Sql sql = sql(Mode.ALL_RULES);
    Dataset<Row> signed = sql.spark().range(1).select(PROJECT.helper("signed", "s3cr3t", lit("!")));

    assertThat(signed.queryExecution().toString()).doesNotContain("s3cr3t");
    assertThat(Sql.text(signed)).isEqualTo("s3cr3t!");
    assertThat(plan(sql, "SELECT signed('a', 'b') FROM range(1)")).contains("[ab AS");
    assertThat(sql.analysisError("signed(dayOf(current_date()), 'b')")).contains("is a constant");
    assertThat(sql.select("dayOf(current_date()) = string(current_date())")).isEqualTo("true");
  }

  @Test
  void anInstanceOnTheDriverIsClosedAtOnce() {
    assertThat(
            sql()
                .spark()
                .sql("SELECT id FROM range(9) WHERE id < entry(-2)")
                .queryExecution()
                .optimizedPlan()
                .toString())
        .contains(" < 2)");

    assertThat(List.of(Calls.take("open"), Calls.take("close"))).containsExactly(1, 1);
  }

  @Test
  void thePortablePathGivesTheSameValuesWithoutFolding() {
    Sql sql = sql("spark.sparkudf.portable=true");

    assertThat(plan(sql, "SELECT half(4) FROM range(1)")).contains("[half(4) AS");
    assertThat(sql.select("half(4), echo('a') FROM range(1)")).isEqualTo("2, a");
  }

  @Test
  void anyOtherFunctionIsCalledOnEveryRow() {
    assertThat(sql().select("sum(impure(1)) FROM range(0, 5000, 1, 1)")).isEqualTo("5000");
    assertThat(Calls.take("costly")).isEqualTo(5000);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          echo(nullif(string(k), '3'))    | nullif(string(k), '3')
          echo(echo(string(k)))           | string(k)
          string(price(k))                | concat(k div 10, '.', k % 10, '0')
          joined(string(k), '-', string(k % 2)) | concat(k, '-', k % 2)
          hex(bytes(k))                   | lpad(hex(k), 2, '0')
          mixed(k % 2, struct(k % 3 AS x, 'p' AS name), array(nullif(k % 5, 0)), price(k % 7), 's') | \
            concat(k % 2, '.0 Point[x=', k % 3, ', name=p][', nvl(string(nullif(k % 5, 0)), 'null'), ']0.', k % 7, '0s')
          """)
  void aCostlyMethodIsCalledAboutOnceForEachValue(String call, String expected) {
    assertThat(
            sql()
                .select(
                    "sum(int(%s <=> %s)) FROM (SELECT id %% 100 AS k FROM range(0, 10000, 1, 1))"
                        .formatted(call, expected)))
        .isEqualTo("10000");
    assertThat(Calls.take("costly")).isBetween(100, 400);
  }

  @Test
  void withACacheSizeItMakesExactlyTheCallsOfThatCache() {
    assertThat(sql().select("sum(both(least(id, 9))) FROM range(0, 9000, 1, 1)"))
        .isEqualTo("80955");
    assertThat(Calls.take("both")).isEqualTo(10);
  }

  @Test
  void aCheapConditionIsTestedBeforeACall() {
    Sql sql = sql();
    sql.parquet("t", "SELECT int(id % 100) AS n FROM range(1000)");
    String query = "count(*) FROM t WHERE impure(n) >= 0 AND n < 10";

    assertThat(sql.select(query)).isEqualTo("100");
    assertThat(Calls.take("costly")).isEqualTo(100);
    sql.spark()
        .conf()
        .set(
            "spark.sql.optimizer.excludedRules",
            "io.sparkudf.internal.catalyst.rules.CheapConditionsFirst");
    assertThat(sql.select(query)).isEqualTo("100");
    assertThat(Calls.take("costly")).isEqualTo(1000);
  }

  @Test
  void aConditionMovesNeitherIfItCanFailNorPastOneWithState() {
    Sql sql = sql("spark.sql.ansi.enabled=true");
    sql.parquet("t", "SELECT int(id) AS n FROM range(0, 100, 1, 1)");
    String rows = "count(*) FROM t WHERE ";

    assertThat(sql.select(rows + "impure(n) > 0 AND 100 div n > 49")).isEqualTo("2");
    assertThat(sql.select(rows + "impure(n) >= 0 AND monotonically_increasing_id() = n AND n > 89"))
        .isEqualTo("10");
  }
}
