package io.sparkudf.behaviour;

import static org.apache.spark.sql.functions.array;
import static org.apache.spark.sql.functions.explode;
import static org.apache.spark.sql.functions.transform;
import static org.assertj.core.api.Assertions.assertThat;

import io.sparkudf.SparkUdfException;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@EnumSource(Mode.class)
record NullTest(Mode mode) {
  private static final UserProject PROJECT =
      UserProject.of(
          """
          @interface NotNull {}
          @interface Nonnull {}
          @interface Nullable {}
          record Count(int n, String label) {}
          static String see(Object... values) {
            io.sparkudf.behaviour.Calls.count("see");
            return io.sparkudf.behaviour.Show.of(values);
          }
          @SparkUdf static String plain(String s, Integer i, Optional<String> o) { return see(s, i, o); }
          @SparkUdf static String primitive(byte b, int i) { return see(b, i); }
          @SparkUdf static String inRecord(List<Count> counts) { return see(counts.size()); }
          @SparkUdf static String notNull(@NotNull String s) { return see(s); }
          @SparkUdf static String nonnull(@Nonnull String s) { return see(s); }
          @SparkUdf static String typeUse(@org.jspecify.annotations.NonNull String s) { return see(s); }
          @SparkUdf(skipNulls = true) static String skipping(String s, @Nullable String n, Optional<String> o) { return see(s, n, o); }
          @org.jspecify.annotations.NullMarked
          static class Marked {
            @SparkUdf static String marked(String s, @org.jspecify.annotations.Nullable String n) { return see(s, n); }
            @SparkUdf static String markedBytes(@org.jspecify.annotations.Nullable byte[] b) { return see(b); }
            @SparkUdf static String markedElements(@org.jspecify.annotations.Nullable String[] a) { return see(a.length); }
            @SparkUdf static Function<@org.jspecify.annotations.Nullable String, String> markedCurried() { return s -> see(s); }
            @org.jspecify.annotations.NullUnmarked @SparkUdf static String unmarked(String s) { return see(s); }
          }
          @SparkUdf static int careless(String first, String second) { return first.length() + second.length(); }
          @SparkUdf static String hopeful(Optional<String> title) { return title.get(); }
          @SparkUdf static Integer evenOnly(int x) { io.sparkudf.behaviour.Calls.count("even"); return x % 2 == 0 ? x : null; }
          @SparkUdf static int countOf(Count count, int[] more) { return count.n() + more.length; }
          @SparkUdf static int next(int x) { return x + 1; }
          @SparkUdf static double[] pair(int x) { return new double[] {x, x}; }
          @SparkUdf static Count counted(int x) { return new Count(x, null); }
          """);

  private Sql sql() {
    Calls.reset();
    return PROJECT.registerIn(mode.bare());
  }

  @Test
  void aMethodGetsNullWhereItsSignatureAllowsIt() {
    assertThat(
            sql()
                .select(
                    "plain(NULL, int(NULL), NULL), skipping('a', NULL, NULL), marked('a', NULL),"
                        + " markedBytes(NULL), markedCurried(NULL), unmarked(NULL)"))
        .isEqualTo("[null,null,?null], ['a',null,?null], ['a',null], [null], [null], [null]");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "primitive(1, NULL), primitive(int(NULL), 1), primitive(999, NULL)",
        "notNull(NULL), nonnull(NULL), typeUse(NULL)",
        "skipping(NULL, 'a', 'b'), marked(NULL, 'a'), markedElements(NULL)",
        "inRecord(array(named_struct('n', NULL, 'label', 'a'))), next(NULL), pair(NULL)"
      })
  void elsewhereNullGivesNullWithoutACall(String calls) {
    assertThat(sql().select(calls)).isEqualTo("null, null, null");
    assertThat(Calls.take("see")).isZero();
  }

  @Test
  void aNullInsideAValueMakesAPrimitiveResultNull() {
    assertThat(
            sql()
                .select(
                    "countOf(struct(nullif(id, 1) AS n, '' AS label), array(0)), countOf(struct(0"
                        + " AS n, '' AS label), array(nullif(id, 0))) FROM range(2)"))
        .isEqualTo("1, null; null, 1");
  }

  @Test
  void aFailureOnNullSaysWhichArgumentItWas() {
    Sql sql = sql();
    SparkUdfException failure = Sql.failure(() -> sql.select("careless('a', NULL)"));
    assertThat(failure)
        .hasMessageContainingAll("careless: ", "Argument second was NULL", "skipNulls = true")
        .hasCauseInstanceOf(NullPointerException.class);
    assertThat(sql.rowError("hopeful(NULL)"))
        .contains("Argument title was NULL.")
        .doesNotContain("skipNulls");
  }

  @Test
  void aNestedCallRunsOnceARow() {
    assertThat(sql().select("next(evenOnly(id)) FROM range(4)")).isEqualTo("1; null; 3; null");
    assertThat(Calls.take("even")).isEqualTo(4);
  }

  @Test
  void aResultIsNotNullableWhereJavaRulesNullOut() {
    StructField[] columns =
        sql()
            .spark()
            .sql("SELECT next(id), careless('a', NULL), pair(id), counted(id) FROM range(1)")
            .schema()
            .fields();
    assertThat(columns[0].nullable()).isTrue();
    assertThat(columns[1].nullable()).isFalse();
    assertThat(((ArrayType) columns[2].dataType()).containsNull()).isFalse();
    assertThat(((StructType) columns[3].dataType()).fields())
        .extracting(StructField::nullable)
        .containsExactly(false, true);
  }

  @Test
  void aColumnOfAnOuterJoinsInputMayBeNull() {
    SparkSession spark = PROJECT.registerIn(mode.bare()).spark();
    Dataset<Row> left = spark.range(2).toDF("a");
    Dataset<Row> right = spark.range(1).toDF("b");
    Dataset<Row> joined = left.join(right, left.col("a").equalTo(right.col("b")), "left");
    Column next = PROJECT.helper("next", right.col("b"));

    assertThat(joined.select(explode(array(next))).collectAsList())
        .map(row -> row.get(0))
        .containsExactlyInAnyOrder(1, null);
    assertThat(joined.select(transform(array(next), each -> each.plus(1))).collectAsList())
        .map(row -> row.getList(0).get(0))
        .containsExactlyInAnyOrder(2, null);
  }
}
