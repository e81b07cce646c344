package io.sparkudf.behaviour;

import static java.util.stream.Collectors.joining;
import static org.apache.spark.sql.functions.lit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.analysis.UnresolvedFunction;
import org.apache.spark.sql.catalyst.parser.ParseException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Functions that have the names of Spark's own. */
class OnClashTest {
  private static final String SKIP = "spark.sparkudf.onClash=skip";
  private static final String REPLACE = "spark.sparkudf.onClash=REPLACE";

  private static final UserProject LIBRARY =
      UserProject.of(
          """
          @SparkUdf static int harmless() { return 1; }
          @SparkUdf static String upper(String a) { return "ours"; }
          @SparkUdf static int st_srid(byte[] shape) { return 4326; }
          @SparkUdf static Iterator<Long> range(long n) { return List.of(-n).iterator(); }
          @SparkUdf static IntUnaryOperator shifted(int by) { return value -> value + by; }
          @SparkAggregate static class Max { int n; void add(long x) { n++; } void merge(Max other) { n += other.n; } int result() { return n; } }
          """);

  @ParameterizedTest
  @EnumSource(names = {"DIRECT", "PORTABLE"})
  void theErrorNamesTheSettingAndSkipLeavesTheNameToSpark(Mode mode) {
    assertThatThrownBy(() -> LIBRARY.registerIn(mode.bare()))
        .hasMessageContainingAll("upper of", "spark.sparkudf.onClash to skip", "or to replace");
    Sql sql = LIBRARY.registerIn(mode.bare(SKIP));
    assertThat(sql.select("harmless(), upper('a'), max(id) FROM range(3)")).isEqualTo("1, A, 2");
    assertThat(sql.select(LIBRARY.helper("upper", lit("a")))).isEqualTo("ours");
  }

  @ParameterizedTest
  @EnumSource(names = {"DIRECT", "PORTABLE"})
  void replaceGivesTheNameToOursInThatSessionAlone(Mode mode) {
    Sql sql = LIBRARY.registerIn(LIBRARY.registerIn(mode.bare(REPLACE)).spark());
    assertThat(sql.select("UPPER('a'), st_srid(X'00')")).isEqualTo("ours, 4326");
    if (mode == Mode.DIRECT) {
      assertThat(sql.select("max(value), min(value) FROM range(3)")).isEqualTo("1, -3");
    }
    assertThat(new Sql(mode.bare()).select("upper('a'), max(id) FROM range(3)")).isEqualTo("A, 2");
  }

  @Test
  void anyOtherValueIsAnErrorEvenWithoutAClash() {
    assertThatThrownBy(() -> Mode.DIRECT.sql("spark.sparkudf.onClash=ignore"))
        .hasMessage("spark.sparkudf.onClash is \"ignore\", but must be fail, skip or replace.");
  }

  @Test
  void aRegisterMethodIsNeverSkipped() {
    assertThatThrownBy(
            () -> LIBRARY.call("Udfs", "registerShifted", Mode.DIRECT.bare(SKIP), "abs", 1))
        .hasMessageContainingAll("abs of", "built-in", "another name");
  }

  @Test
  void twoClassesAlwaysClash() {
    UserProject rival =
        UserProject.of(
            "@SparkUdf static int upper() { return 1; } @SparkUdf static int harmless() { return 2;"
                + " }");
    for (String setting : List.of(SKIP, REPLACE)) {
      SparkSession spark = LIBRARY.registerIn(Mode.DIRECT.bare(setting)).spark();
      assertThatThrownBy(() -> rival.registerIn(spark))
          .hasMessageContainingAll("harmless of", "also a function of");
    }
  }

  @Test
  void aNameThatTheParserKeepsForItselfCannotBeReplaced() {
    SparkSession spark = Mode.DIRECT.bare(REPLACE);
    // The compiler refuses the reserved words.
    List<String> syntax =
        spark.sql("SHOW SYSTEM FUNCTIONS").collectAsList().stream()
            .map(row -> row.getString(0))
            .filter(
                name ->
                    name.matches("\\w+")
                        && !name.matches("case|not|cube|rollup|timestamp(add|diff)|timediff"))
            .filter(
                name ->
                    Stream.of(
                            "()",
                            "(a)",
                            "(a, b)",
                            "(a, b, c)",
                            "(day, b, c)",
                            "(a IN b)",
                            "(a, b, c, d)")
                        .anyMatch(arguments -> bypassesTheRegistry(spark, name, arguments)))
            .toList();
    assertThat(syntax).contains("first", "struct");
    UserProject named =
        UserProject.of(
            syntax.stream()
                .map("static class C_%1$s { @SparkUdf static int %1$s() { return 1; } }"::formatted)
                .collect(joining()));
    assertThatThrownBy(() -> named.registerIn(spark))
        .hasMessageContainingAll(syntax.stream().map(name -> name + " of").toArray(String[]::new))
        .hasMessageContaining("does not let it replace");
  }

  private static boolean bypassesTheRegistry(SparkSession spark, String name, String arguments) {
    try {
      return !(spark.sessionState().sqlParser().parseExpression(name + arguments)
          instanceof UnresolvedFunction);
    } catch (ParseException refusedAloud) {
      return false;
    }
  }
}
