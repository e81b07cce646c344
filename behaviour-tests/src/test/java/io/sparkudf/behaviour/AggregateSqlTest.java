package io.sparkudf.behaviour;

import static java.util.stream.Collectors.joining;
import static org.apache.spark.sql.functions.expr;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Aggregates that are called by name. */
class AggregateSqlTest {
  private static final String ROWS = " FROM VALUES 1, 1, 2, 3 t(x)";

  @ParameterizedTest
  @EnumSource(names = "PORTABLE", mode = EnumSource.Mode.EXCLUDE)
  void constantsDistinctAndFilterSideBySide(Mode mode) {
    assertThat(
            mode.sql()
                .select(
                    "top_n(2, x), my_sum(DISTINCT x) FILTER (WHERE x < 3), count(DISTINCT x % 2)"
                        + ROWS))
        .isEqualTo("[3, 2], 3, 2");
  }

  @ParameterizedTest
  @EnumSource(names = "PORTABLE", mode = EnumSource.Mode.EXCLUDE)
  void callsOfOneFunctionKeepApartAndAFilterSavesTheCall(Mode mode) {
    Sql sql = mode.sql();
    Calls.reset();
    assertThat(
            sql.select("my_sum(x), my_sum(-x), my_sum(x) FILTER (WHERE x > 1), my_sum(5)" + ROWS))
        .isEqualTo("7, -7, 5, 20");
    assertThat(Calls.take("my_sum")).isEqualTo(4 + 4 + 2 + 4);
  }

  @Test
  void theVectorisedHashMapTakesInitialValuesHoweverCodeIsSplit() {
    Sql sql =
        Mode.DIRECT.sql(
            "spark.sql.codegen.aggregate.map.vectorized.enable=true",
            "spark.sql.codegen.methodSplitThreshold=1");
    assertThat(sql.select("id % 2, my_sum(id) FROM range(5) GROUP BY 1 ORDER BY 1"))
        .isEqualTo("0, 6; 1, 4");
  }

  @Test
  void aCorrelatedSubqueryOfNoRowsGivesTheResultOfANewInstance() {
    String subquery = "(SELECT %s FROM VALUES (1, NULL), (1, 4) u(k, y) WHERE k = x)";
    String columns =
        Stream.of("count_nulls(y)", "top_n(1, y)", "my_sum(y)")
            .map(subquery::formatted)
            .collect(joining(", "));
    assertThat(Mode.DIRECT.sql().select(columns + " FROM VALUES 1, 2 t(x) ORDER BY x"))
        .isEqualTo("1, [4], 4; 0, [], null");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT x, (SELECT whole_mean(y) + 1 FROM VALUES (1, 2), (1, 4) u(k, y) WHERE k = x) FROM"
            + " %s",
        "SELECT x, m FROM %s, LATERAL (SELECT whole_mean(y) + 1 AS m FROM VALUES (1, 2), (1, 4)"
            + " u(k, y) WHERE k = x)"
      })
  void aResultThatThrowsOnNoRowsFailsOnlyAnOuterRowThatHasNone(String query) {
    Sql sql = Mode.DIRECT.sql();
    assertThat(sql.rows(query.formatted("VALUES 1 t(x)"))).isEqualTo("1, 4");
    assertThat(Sql.failure(() -> sql.rows(query.formatted("VALUES 1, 2 t(x)"))))
        .hasMessageStartingWith("whole_mean: result threw java.lang.ArithmeticException");
  }

  @Test
  void aSessionThatOnlyRunsAPlanRefusesWhatItCannotTellApart() throws AnalysisException {
    String query = "SELECT top_n(1, x), count(DISTINCT x), count(DISTINCT -x)" + ROWS;
    SparkSession analyser = Mode.DIRECT.sql().spark();
    analyser.sql(query).createGlobalTempView("of_rows");
    analyser.sql(query + " WHERE x > 3").createGlobalTempView("of_none");
    Sql other = new Sql(Mode.DIRECT.bare());
    assertThat(other.select("* FROM global_temp.of_rows")).isEqualTo("[3], 3, 3");
    assertThat(other.rowError("* FROM global_temp.of_none")).contains("Call registerAll");
  }

  @Test
  void namesAliasesAndDescriptions() {
    Sql sql = Mode.DIRECT.sql();
    assertThat(sql.select("top_n(value => x, n => 1), max_less_min(x)" + ROWS)).isEqualTo("[3], 2");
    assertThat(sql.spark().sql("SELECT top_n(2, x), my_sum(DISTINCT x)" + ROWS).columns())
        .containsExactly("top_n(2, x)", "my_sum(DISTINCT x)");
    assertThat(sql.rows("DESCRIBE FUNCTION spread"))
        .contains("spread(value BIGINT) -> BIGINT - The maximum less the minimum.");
    Udfs.registerTopN(sql.spark(), "top_two", 2);
    assertThat(sql.select("top_two(x)" + ROWS)).isEqualTo("[3, 2]");
    assertThat(sql.analysisError("top_n(x, x)" + ROWS))
        .contains("top_n: parameter n is a constant");
  }

  @Test
  void overloadsOfAddAndWideState() {
    String fields = IntStream.range(0, 16).mapToObj(i -> "f" + i).collect(joining(", "));
    UserProject project =
        UserProject.of(
            """
            @SparkAggregate static class Length {
              long %s;
              void add(String text) { f15 += text.length(); }
              void add(List<Integer> values) { f15 += 100 * values.size(); }
              void merge(Length o) { f15 += o.f15; }
              long result() { return f15; }
            }
            @SparkAggregate static class Wider extends Length { long oneTooMany; }
            """
                .formatted(fields));
    Sql sql = project.registerIn(Mode.DIRECT.bare(), "my_");
    assertThat(sql.select("my_length('abc'), my_length(array(x))" + ROWS)).isEqualTo("12, 400");
    assertThat(sql.select("my_wider('abc')" + ROWS)).isEqualTo("12");
  }

  @Test
  void addMayBeGenericAndHaveOptionalArguments() {
    UserProject project =
        UserProject.of(
            """
            @SparkAggregate static class Hashes {
              final Set<Integer> seen = new HashSet<>();
              final int scale;
              Hashes(int scale) { this.scale = scale; }
              <T> void add(T value, @SqlDefault("0") int salt) { seen.add(value.hashCode() + salt); }
              void merge(Hashes o) { seen.addAll(o.seen); }
              int result() { return scale * seen.size(); }
            }
            """);
    Sql sql = project.registerIn(Mode.DIRECT.bare());
    assertThat(sql.select("hashes(1, array(x)), hashes(10, 'a', salt => x % 2)" + ROWS))
        .isEqualTo("3, 20");
    Dataset<Row> rows = Mode.PORTABLE.bare().sql("SELECT *" + ROWS);
    assertThat(Sql.text(rows.agg(project.helper("hashes", 1, expr("struct(x)"))))).isEqualTo("3");
  }

  @Test
  void groupsDoNotShareTheBytesOfAConstant() {
    UserProject project =
        UserProject.of(
            """
            @SparkAggregate static class Tally {
              byte[] sum;
              Tally(java.nio.ByteBuffer start) { sum = start.array(); }
              void add(int x) { sum[0] += x; }
              void merge(Tally o) { add(o.result()); }
              int result() { return sum[0]; }
            }
            """);
    Sql sql = project.registerIn(Mode.DIRECT.bare());
    assertThat(sql.select("tally(X'00', x)" + ROWS + " GROUP BY x ORDER BY x"))
        .isEqualTo("2; 2; 3");
  }

  @Test
  void primitiveStateRunsInWholeStageCodeAndEqualCallsAreOne() {
    Sql sql = Mode.DIRECT.sql("spark.sql.adaptive.enabled=false");
    String query = "SELECT my_sum(id) FROM range(9) GROUP BY id % 2 HAVING my_sum(id) > 16";
    assertThat(sql.spark().sql(query).queryExecution().executedPlan().toString())
        .containsPattern("\\*\\(\\d\\) HashAggregate.*functions=\\[partial_my_sum\\(id#\\d+L\\)]");
    Calls.reset();
    assertThat(sql.rows(query)).isEqualTo("20");
    assertThat(Calls.take("my_sum")).isEqualTo(9);
  }

  @Test
  void thePortablePathRefusesTheName() {
    Sql sql = Mode.PORTABLE.sql();
    for (String call :
        List.of("my_sum(x)", "my_sum(DISTINCT x) FILTER (WHERE x < 3)", "my_sum(x) OVER ()")) {
      assertThat(sql.analysisError(call + ROWS))
          .contains("my_sum: aggregates that are called by name need", "its helper");
    }
  }
}
