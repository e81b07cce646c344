package io.sparkudf.behaviour;

import static org.apache.spark.sql.functions.array;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.assertj.core.api.Assertions.assertThat;

import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A star among a helper's columns stands for the columns that it would in SQL. */
class StarTest {
  private static final UserProject PROJECT =
      UserProject.of(
          """
          @SparkUdf public static double total(double... xs) { return Arrays.stream(xs).sum(); }
          @SparkUdf public static String joined(String glue, long... xs) { return Arrays.toString(xs).replace(", ", glue); }
          @SparkUdf public static java.util.stream.Stream<Long> each(long... xs) { return Arrays.stream(xs).boxed(); }
          @SparkUdf public static List<String> kinds(Object... xs) { return Arrays.stream(xs).map(x -> x.getClass().getSimpleName()).toList(); }
          @SparkAggregate public static class GrandTotal {
            long sum;
            void add(long... xs) { sum += Arrays.stream(xs).sum(); }
            void merge(GrandTotal other) { sum += other.sum; }
            long result() { return sum; }
          }
          """);

  private static Column total(Column... columns) {
    return PROJECT.helper("total", (Object) columns);
  }

  @ParameterizedTest
  @EnumSource(names = {"DIRECT", "PORTABLE"})
  void aStarFillsVarargs(Mode mode) {
    Dataset<Row> row = mode.bare().sql("SELECT 1 AS a, 20L AS b, 300S AS c");
    Column[] all = {col("*")};
    assertThat(
            Sql.text(
                row.select(
                    total(all),
                    total(row.col("*")),
                    total(lit(0.5), col("*"), col("a")),
                    total(total(all), col("*")),
                    total(array(all)),
                    total(row.colRegex("`[ab]`")),
                    PROJECT.helper("joined", lit("-"), all))))
        .isEqualTo("321.0, 321.0, 322.5, 642.0, 321.0, 21.0, [1-20-300]");
    assertThat(Sql.text(row.select(PROJECT.helper("each", (Object) all)))).isEqualTo("1; 20; 300");
    assertThat(Sql.text(row.union(row).agg(PROJECT.helper("grandTotal", (Object) all))))
        .isEqualTo("642");
    assertThat(Sql.text(row.selectExpr("struct(a, c) AS s", "b").select(total(col("s.*")))))
        .isEqualTo("301.0");
  }

  @ParameterizedTest
  @EnumSource(names = {"DIRECT", "PORTABLE"})
  void theColumnsKeepTheirOwnTypes(Mode mode) {
    Dataset<Row> row = mode.bare().sql("SELECT 1 AS a, 'x' AS b");
    assertThat(Sql.text(row.select(PROJECT.helper("kinds", (Object) new Column[] {col("*")}))))
        .isEqualTo("[Integer, String]");
  }
}
