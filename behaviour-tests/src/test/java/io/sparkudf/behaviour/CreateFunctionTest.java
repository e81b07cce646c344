package io.sparkudf.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URI;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Permanent functions and views, in Spark's own catalog. No session here registers anything. */
class CreateFunctionTest {
  private static final UserProject LIBRARY =
      UserProject.of(
          """
          import java.util.stream.*;
          @SparkUdf(aliases = "given_name", tryVariant = true) static String first_name(String name) { return name.substring(0, name.indexOf(' ')); }
          @SparkUdf static String kind(long n) { return "number"; }
          @SparkUdf(aliases = "width", tryVariant = true) static int bits(long n) { return 64; }
          @SparkUdf(tryVariant = true) static int bits(int n) { return 32; }
          @SparkUdf static String kind(String s) { return "text"; }
          @SparkUdf(order = {"value", "by"}) static LongUnaryOperator scaled(@SqlDefault("10") int by) { return value -> value * by; }
          @SparkUdf static <T> T head(List<T> all) { return all.get(0); }
          @SparkUdf(batchSize = 8) static int[] batch_size(long[] ids) { int[] sizes = new int[ids.length]; Arrays.fill(sizes, ids.length); return sizes; }
          @SparkUdf static Stream<Long> up_to(long n) { return LongStream.rangeClosed(1, n).boxed(); }
          @SparkUdf static String upper(String s) { return "ours"; }
          @SparkAggregate static class Total {
            long sum;
            void add(long n) { sum += n; }
            void merge(Total other) { sum += other.sum; }
            long result() { return sum; }
          }
          """);

  @BeforeAll
  static void runTheGeneratedScript() throws IOException {
    SparkSession spark = Mode.DIRECT.bare();
    spark.sql("CREATE DATABASE library");
    spark.sql("USE library");
    URL classes = LIBRARY.load("Udfs").getProtectionDomain().getCodeSource().getLocation();
    Path script = Path.of(URI.create(classes + "META-INF/sparkudf/create-functions.sql"));
    Stream.of(Files.readString(script).split(";\n")).forEach(spark::sql);
    spark.sql(
        "CREATE VIEW totals AS SELECT total(scaled(id)) AS n, first_name('Joy don') AS name FROM"
            + " range(4)");
  }

  @AfterAll
  static void dropTheDatabase() {
    Mode.DIRECT.bare().sql("DROP DATABASE library CASCADE");
  }

  private static Sql anotherSession(Mode mode) {
    SparkSession spark = mode.bare();
    spark.sql("USE library");
    return new Sql(spark);
  }

  @ParameterizedTest
  @EnumSource(names = {"DIRECT", "INTERPRETED"})
  void everyKindOfFunctionWorksInAnotherSession(Mode mode) {
    Sql sql = anotherSession(mode);
    assertThat(
            sql.select(
                "first_name('Joy don'), given_name('A b'), try_first_name('Joy'), kind(1),"
                    + " kind('a'), scaled(by => 3, value => 2), head(array(1.50)), upper('a'),"
                    + " library.upper('a')"))
        .isEqualTo("Joy, A, null, number, text, 6, 1.50, A, ours");
    assertThat(sql.select("DISTINCT batch_size(id) FROM range(0, 16, 1, 1)")).isEqualTo("8");
    assertThat(
            sql.select(
                "total(id), total(DISTINCT id % 2), total(id) FILTER (WHERE id > 2) FROM range(4)"))
        .isEqualTo("6, 1, 3");
    assertThat(sql.select("up_to(2)")).isEqualTo("1; 2");
    assertThat(sql.select("id, n FROM range(2) LATERAL VIEW OUTER library.up_to(id) AS n"))
        .isEqualTo("0, null; 1, 1");
  }

  @Test
  void anAliasHasOnlyTheOverloadsThatDeclareIt() {
    String calls = "bits(1), width(1), try_bits(1), try_width(1)";

    assertThat(anotherSession(Mode.DIRECT).select(calls))
        .isEqualTo(
            LIBRARY
                .registerIn(Mode.DIRECT.bare(), "our_")
                .select(calls.replaceAll("\\w+\\(", "our_$0")))
        .isEqualTo("32, 64, 32, 64");
  }

  @Test
  void aViewWorksInAnotherSession() {
    assertThat(new Sql(Mode.DIRECT.bare()).select("* FROM library.totals")).isEqualTo("60, Joy");
  }

  @Test
  void anErrorHasTheNameInTheCatalog() {
    Sql sql = anotherSession(Mode.DIRECT);
    assertThat(sql.analysisError("first_name(1)"))
        .contains("library.first_name(name STRING) -> STRING");
    assertThat(sql.rowError("first_name('Joy')"))
        .contains("library.first_name", "StringIndexOutOfBounds");
  }

  @Test
  void aTemporaryFunctionMayNameTheClassToo() {
    Sql sql = anotherSession(Mode.DIRECT);
    sql.spark()
        .sql(
            "CREATE TEMPORARY FUNCTION times AS '"
                + LIBRARY.packageName()
                + ".FunctionsUdfs$Scaled'");
    assertThat(sql.select("times(2, 4)")).isEqualTo("8");
  }

  @Test
  void anyOtherClassIsLeftToSpark() {
    SparkSession spark = anotherSession(Mode.DIRECT).spark();
    spark.sql("CREATE TEMPORARY FUNCTION text AS 'java.lang.String'");
    assertThatThrownBy(() -> spark.sql("SELECT text(1)"))
        .isInstanceOf(AnalysisException.class)
        .hasMessageContaining("No handler for UDAF 'java.lang.String'");
  }
}
