package io.sparkudf.behaviour;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.apache.spark.sql.functions.call_function;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.lit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.ExplainMode;
import org.apache.spark.sql.execution.QueryExecution;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A Java constant is in nothing that a run prints or writes. */
class SecretsTest {
  private static final String KEY = "s3cr3t-k3y";
  private static final long PIN = 73_737_373_737L;

  private static final UserProject PROJECT =
      UserProject.of(
          """
          static long check(long x) { if (x < 0) throw new IllegalArgumentException(); return x; }
          @SparkUdf(tryVariant = true) public static LongUnaryOperator curried(String key, long pin) { return x -> check(x) + key.length(); }
          public static class Client {
            public Client(String key, long pin) {}
            @SparkUdf public long instance(long x) { return check(x); }
            @SparkUdf(shared = true, cacheSize = 9) public long shared(long x) { return check(x); }
            @SparkUdf(batchSize = 4) public long[] batched(long[] xs) { return Arrays.stream(xs).map(x -> check(x)).toArray(); }
            @SparkUdf(concurrency = 2) public long concurrent(long x) { return check(x); }
            @SparkUdf public <T> int generic(T x) { return (int) check(Long.parseLong(x.toString())); }
            @SparkUdf public java.util.stream.LongStream table(long x) { return java.util.stream.LongStream.of(check(x)); }
          }
          @SparkAggregate public static class Primitive {
            long sum, copy;
            public Primitive(String key, long pin) { copy = pin; }
            void add(long x) { sum += check(x); }
            void merge(Primitive other) { sum += other.sum; }
            long result() { return sum; }
          }
          @SparkAggregate public static class OrElse {
            String last;
            public OrElse(String key, long pin) { last = key; }
            void add(long x) { last = "#"; }
            void merge(OrElse other) { last = other.last.equals("#") ? "#" : last; }
            String result() { return last; }
          }
          @SparkAggregate public static class Shifted {
            final long pin;
            long rows;
            public Shifted(String key, long pin) { this.pin = pin; }
            void add(long x) { rows++; }
            void merge(Shifted other) { rows += other.rows; }
            long result() { return pin ^ rows; }
          }
          @SparkAggregate public static class Keyed {
            final String key;
            final List<Long> seen = new ArrayList<>();
            public Keyed(String key, long pin) { this.key = key; }
            void add(long x) { seen.add(check(x)); }
            void merge(Keyed other) { seen.addAll(other.seen); }
            long result() { return seen.size() + key.length(); }
          }
          """);

  private static final List<String> SCALARS =
      List.of("curried", "instance", "shared", "batched", "concurrent", "generic");

  private static Column call(String function) {
    return PROJECT.helper(function, KEY, PIN, col("id"));
  }

  private static Column[] calls(List<String> functions) {
    return functions.stream().map(SecretsTest::call).toArray(Column[]::new);
  }

  @ParameterizedTest
  @EnumSource(names = {"DIRECT", "PORTABLE"})
  void noKindOfFunctionShowsItsConstants(Mode mode) throws Exception {
    SparkSession spark = mode.bare(Mode.ALL_RULES, "spark.sparkudf.showArguments=true");
    Path folder = UserProject.temporaryFolder();
    Dataset<Row> ids = spark.range(0, 3, 1, 1).toDF();
    Dataset<Row> bad = spark.range(-1, 0, 1, 1).toDF();
    PROJECT.call("Udfs", "registerCurried", spark, "pseudonym", KEY, PIN);
    List<Column> aggregates = List.of(call("primitive"), call("keyed"));

    try (Transcript all = new Transcript(spark.sparkContext())) {
      for (Column[] columns :
          List.of(
              calls(SCALARS),
              new Column[] {expr("pseudonym(id)"), call("tryCurried").plus(1), call("table")},
              aggregates.toArray(Column[]::new))) {
        Dataset<Row> query = ids.select(columns);
        QueryExecution execution = query.queryExecution();
        query.write().mode("append").option("header", true).csv(folder.resolve("csv").toString());
        Stream.of(List.of(columns), query.schema().json(), execution, execution.stringWithStats())
            .forEach(all::add);
        Stream.of(execution.analyzed(), execution.optimizedPlan(), execution.sparkPlan())
            .forEach(plan -> all.add(plan.toJSON()));
        all.add(execution.explainString(ExplainMode.fromString("formatted")));
        all.add(execution.explainString(ExplainMode.fromString("codegen")));
        all.add(failure(() -> query.select("missing")));
      }
      for (String function :
          List.of("curried", "shared", "batched", "table", "primitive", "keyed")) {
        all.add(failure(() -> bad.select(call(function)).collect()));
        all.add(failure(() -> ids.selectExpr("'a' AS id").select(call(function)).collect()));
      }
      all.add(spark.sql("DESCRIBE FUNCTION EXTENDED pseudonym").collectAsList());
      FileStreams.aggregate(
          folder,
          spark.range(3),
          stream -> stream.groupBy(call("curried")).agg(aggregates.get(0), aggregates.get(1)));
      all.addFiles(folder);
      byte[] word = ByteBuffer.allocate(Long.BYTES).order(LITTLE_ENDIAN).putLong(PIN).array();
      assertThat(all.text().indexOf(new String(word, ISO_8859_1))).isNegative();

      assertThat(all.text().lines().filter(line -> line.contains(KEY) || line.contains("" + PIN)))
          .isEmpty();
      assertThat(all.text())
          .contains("curried(id),instance(id)", "pseudonym(id)", "SparkListenerSQLExecutionStart")
          .contains("Starting job", "IllegalArgumentException", "batchWatermarkMs");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"DIRECT", "PORTABLE"})
  void noPlanShowsTheResultOfNoRows(Mode mode) {
    SparkSession spark = mode.bare();
    Column[] others = {expr("count(DISTINCT id)"), expr("count(DISTINCT -id)"), call("shifted")};
    for (int rows : List.of(0, 2)) {
      Dataset<Row> query =
          spark.range(0, 2, 1, 1).where("id < " + rows).agg(call("orElse"), others);
      assertThat(query.queryExecution() + query.queryExecution().optimizedPlan().toJSON())
          .doesNotContain(KEY, "" + PIN);
      assertThat(query.head().mkString(" "))
          .isEqualTo(rows == 0 ? KEY + " 0 0 " + PIN : "# 2 2 " + (PIN ^ 2));
    }
    if (mode == Mode.DIRECT) {
      PROJECT.call("Udfs", "registerOrElse", spark, "or_else", KEY, PIN);
      Dataset<Row> query =
          spark.sql(
              "SELECT (SELECT or_else(id) FROM range(1) WHERE id = x) FROM VALUES 0, 1 t(x) ORDER"
                  + " BY x");
      assertThat(query.queryExecution().toString()).doesNotContain(KEY);
      assertThat(Sql.text(query)).isEqualTo("#; " + KEY);
    }
  }

  private static String failure(ThrowingCallable job) {
    StringWriter trace = new StringWriter();
    catchThrowable(job).printStackTrace(new PrintWriter(trace));
    return trace.toString();
  }

  @Test
  void callsOfOneNameWithOtherConstantsStayApart() {
    Sql sql = new Sql(Mode.DIRECT.bare());

    assertThat(sql.select(call("curried"), PROJECT.helper("curried", "", PIN, col("id"))))
        .isEqualTo("10, 0");
  }

  @Test
  void aLiteralShowsUnlessThePythonModuleHasMarkedIt() {
    SparkSession spark = PROJECT.registerIn(Mode.DIRECT.bare()).spark();
    Column marked =
        call_function(
            "curried",
            lit(KEY).as("_sparkudf_constant"),
            lit(1).as("_sparkudf_constant"),
            col("id"));
    Dataset<Row> query = spark.range(1).select(marked, marked.plus(1));

    assertThat(query.columns()).containsExactly("curried(id)", "(curried(id) + 1)");
    assertThat(query.queryExecution().analyzed() + " " + query.queryExecution().executedPlan())
        .doesNotContain(KEY);
    assertThat(Sql.text(query)).isEqualTo("10, 11");
    assertThat(spark.range(1).selectExpr("curried('k', 1, id)").columns())
        .containsExactly("curried(k, 1, id)");
  }
}
