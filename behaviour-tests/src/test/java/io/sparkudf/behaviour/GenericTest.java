package io.sparkudf.behaviour;

import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.lit;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.util.List;
import org.apache.spark.sql.Column;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** A type variable stands for any SQL type, whose values come back unchanged. */
@ParameterizedClass
@EnumSource(Mode.class)
record GenericTest(Mode mode) {
  static final UserProject PROJECT =
      UserProject.of(
          """
          public record Pair<A, B>(A first, B second) {}
          @SparkUdf static <T> T same(T value) { return value; }
          @SparkUdf @SafeVarargs static <T> T lastOf(T first, T... rest) { return rest.length == 0 ? first : rest[rest.length - 1]; }
          @SparkUdf @SafeVarargs static <T> T firstPresent(T... values) { return Arrays.stream(values).filter(Objects::nonNull).findFirst().orElse(null); }
          @SparkUdf(skipNulls = true) static <T> List<T> unique(List<T> values) { return new ArrayList<>(new LinkedHashSet<>(values)); }
          @SparkUdf(skipNulls = true) static <T> int uniqueCount(Set<T> values) { return values.size(); }
          @SparkUdf(skipNulls = true) static <T> boolean holds(List<T> values, T wanted) { return values.contains(wanted); }
          @SparkUdf(skipNulls = true) static <T extends Comparable<T>> T largest(List<T> values) { return values.stream().filter(Objects::nonNull).max(Comparator.naturalOrder()).orElse(null); }
          @SparkUdf(skipNulls = true) static <T extends Comparable<? super T>> int order(T a, T b) { return Integer.signum(a.compareTo(b)); }
          @SparkUdf(skipNulls = true) static <K, V> Map<K, V> zipped(K[] keys, List<? extends V> values) {
            Map<K, V> map = new LinkedHashMap<>();
            for (int i = 0; i < keys.length; i++) map.put(keys[i], values.get(i));
            return map;
          }
          @SparkUdf static <T> Map<T, Integer> tally(List<T> values) {
            Map<T, Integer> counts = new LinkedHashMap<>();
            values.forEach(value -> counts.merge(value, 1, Integer::sum));
            return counts;
          }
          @SparkUdf static <A, B> Pair<B, A> swapped(Pair<A, B> pair) { return new Pair<>(pair.second(), pair.first()); }
          @SparkUdf static <T> Optional<T> orElse(Optional<T> value, Map<String, T> others) { return value.isPresent() ? value : Optional.ofNullable(others.get("k")); }
          @SparkUdf static <R extends org.apache.spark.sql.Row> R study(List<R> studies, String id) { return studies.stream().filter(s -> id.equals(s.getAs("id"))).findFirst().orElse(null); }
          @SparkUdf static <R extends org.apache.spark.sql.Row> int uniqueRows(Set<R> rows) { return rows.size(); }
          @SparkUdf static <T> Function<List<T>, T> nth(int n) { return values -> values.get(n); }
          @SparkUdf static <T> String shown(T value) { return String.valueOf(value); }
          @SparkUdf @SuppressWarnings("unchecked") static <T> T forged(T value) { return (T) "text"; }
          public static class Lag {
            private Object last;
            @SparkUdf(deterministic = false) @SuppressWarnings("unchecked") public <T> T lagged(T value) { T before = (T) last; last = value; return before; }
          }
          @SparkUdf static String kindOf(Object value) {
            if (value instanceof List<?> list) return "List" + list.stream().map(Functions::kindOf).toList();
            if (value instanceof Map<?, ?> map) return "Map" + map.entrySet().stream().map(e -> kindOf(e.getKey()) + "=" + kindOf(e.getValue())).toList();
            return value == null ? "null" : value instanceof org.apache.spark.sql.Row row ? "Row" + row : value.getClass().getSimpleName();
          }
          @SparkUdf static String kindsOf(Object... values) { return kindOf(Arrays.asList(values)); }
          @SparkUdf static String pick(long value) { return "long"; }
          @SparkUdf static <T> String pick(T value) { return "any"; }
          """);

  private Sql sql() {
    return PROJECT.registerIn(mode.bare());
  }

  private Sql direct() {
    assumeTrue(mode != Mode.PORTABLE);
    return sql();
  }

  private static String typeOf(Sql sql, String expression) {
    return sql.spark().sql("SELECT " + expression).schema().fields()[0].dataType().catalogString();
  }

  @Test
  void aValueComesBackWithItsType() {
    Sql sql = direct();
    for (String value :
        List.of(
            "1.50",
            "-0D",
            "timestamp_ntz'2024-01-31 10:00:00'",
            "named_struct('a', array(1Y), 'B', map('k', X'00'))",
            "interval '3' hour",
            "make_interval(1, 2)",
            "NULL")) {
      assertThat(typeOf(sql, "same(" + value + ")")).isEqualTo(typeOf(sql, value));
      assertThat(sql.select("same(same(" + value + "))")).isEqualTo(sql.select(value));
    }
  }

  @Test
  void aLoneArrayIsOneOfTheVarargsIfAnEarlierArgumentSaysSo() {
    assertThat(
            direct()
                .select(
                    "lastOf(array(1), array(2, 3)), lastOf(1, array(2, 3)), lastOf(NULL, array(2,"
                        + " 3))"))
        .isEqualTo("[2, 3], 3, 3");
  }

  @Test
  void variablesStandAtAnyDepth() {
    Sql sql = direct();
    assertThat(
            sql.select(
                "tally(array('a', 'b', 'a')), swapped(named_struct('first', 1.0, 'second', 'x')),"
                    + " zipped(array(1), array('v')), orElse(NULL, map('k', 2)), nth(1, array(1.5,"
                    + " 2.5)), firstPresent(NULL, struct(1))"))
        .isEqualTo("{a -> 2, b -> 1}, {x, 1.0}, {1 -> v}, 2, 2.5, {1}");
    assertThat(typeOf(sql, "swapped(named_struct('first', 1.0, 'second', 'x'))"))
        .isEqualTo("struct<first:string,second:decimal(2,1)>");
    assertThat(sql.rows("DESCRIBE FUNCTION swapped"))
        .contains("swapped(pair STRUCT<first: A, second: B>) -> STRUCT<first: B, second: A>");
  }

  @Test
  void aRowCanBeReadAndReturned() {
    Sql sql = direct();
    String call =
        "study(array(named_struct('id', 'a', 'n', 1.0), named_struct('id', 'b', 'n', 2.5)), 'b')";
    assertThat(sql.select(call + ".n")).isEqualTo("2.5");
    assertThat(typeOf(sql, call)).isEqualTo("struct<id:string,n:decimal(2,1)>");
  }

  @Test
  void valuesAreEqualAndOrderedAsInSql() {
    assertThat(
            sql()
                .select(
                    "uniqueCount(array(0D, -0D, double('NaN'), double('NaN'))),"
                        + " uniqueCount(array(X'61', X'61')), uniqueCount(array(struct(X'61', -0F),"
                        + " struct(X'61', 0F))), uniqueRows(array(struct(X'61'), struct(X'61'))),"
                        + " uniqueCount(array(map(1, 1, 2, 2), map(2, 2, 1, 1)))"))
        .isEqualTo("2, 1, 1, 1, 1");
    assertThat(
            sql()
                .select(
                    "order(-0D, 0D), order(double('NaN'), double('Infinity')), order('\uFFFD',"
                        + " '😀'), order(X'7F', X'80'), order(2, 10L), order(interval '1' year,"
                        + " interval '11' month)"))
        .isEqualTo("0, 1, -1, -1, -1, 1");
  }

  @Test
  void twoTypesForOneVariableWidenWithoutLoss() {
    assertThat(
            sql()
                .select(
                    "holds(array(1L, 2L), 2), holds(array(1.50), 1.5), holds(array(1, 2), 2D),"
                        + " holds(array(struct(1L AS a)), struct(1 AS A)), holds(array(0.1F),"
                        + " 0.1D)"))
        .isEqualTo("true, true, true, true, false");
    Sql sql = direct();
    assertThat(typeOf(sql, "firstPresent(1, 0.25)")).isEqualTo("decimal(12,2)");
    assertThat(sql.select("firstPresent(7, 0.25), firstPresent(NULL, array(1), array(3000000000))"))
        .isEqualTo("7.00, [1]");
    assertThat(sql.analysisError("holds(array(1L), 1D)"))
        .contains(
            "holds: parameter wanted wants T, but was given DOUBLE, while another argument makes T"
                + " BIGINT");
    assertThat(sql.analysisError("holds(array(struct(1 AS a)), struct(1 AS b))"))
        .contains("STRUCT<b: INT", "STRUCT<a: INT");
  }

  @Test
  void aTypeThatCannotKeepThePromiseIsRefused() {
    Sql sql = direct();
    assertThat(sql.analysisError("largest(array(array(map(1, 1))))"))
        .contains("only scalars with an order");
    assertThat(sql.analysisError("study(array(1), 'a')")).contains("which is no struct");
    assertThat(sql.analysisError("tally(array(map(1, 1)))")).contains("a map's keys hold no maps");
    assertThat(sql.rowError("forged(1)")).contains("forged: the result", "is not of the type");
    if (!sql.spark().version().startsWith("3.")) {
      assertThat(sql.analysisError("unique(array('a' COLLATE UTF8_LCASE))"))
          .contains("as GROUP BY does");
      assertThat(sql.analysisError("same(parse_json('1'))")).contains("as GROUP BY does");
      assertThat(sql.select("unique(array('a' COLLATE UTF8_BINARY, 'A'))")).isEqualTo("[a, A]");
    }
  }

  @Test
  void theMethodMayKeepAValue() {
    Sql sql = direct();
    sql.spark().conf().set("spark.sql.parquet.columnarReaderBatchSize", 1);
    sql.parquet(
        "t",
        "SELECT struct(string(id), array(binary(string(id))), map(id, id)) AS s FROM range(0, 3, 1,"
            + " 1)");
    assertThat(sql.select("lagged(s) FROM t"))
        .isEqualTo("null; {0, [0], {0 -> 0}}; {1, [1], {1 -> 1}}");
  }

  @Test
  void aValueShowsAsJavaWouldShowIt() {
    assertThat(sql().select("shown('a'), shown(1.50), shown(date'2024-01-31'), shown(array(1, 2))"))
        .isEqualTo("a, 1.50, 2024-01-31, [1, 2]");
  }

  @Test
  void anObjectIsAnOrdinaryJavaValue() {
    Sql sql = sql();
    assertThat(
            sql.select(
                "kindOf(1Y), kindOf(1.5), kindOf(date'2024-01-31'), kindOf(current_timestamp()),"
                    + " kindOf(X'00'), kindOf(NULL), kindOf(map('k', array(date'2024-01-31',"
                    + " NULL))), kindOf(struct(1, 'a'))"))
        .isEqualTo(
            "Byte, BigDecimal, LocalDate, Instant, byte[], null, Map[String=List[LocalDate, null]],"
                + " Row[1,a]");
    assertThat(
            sql.select(
                PROJECT.helper("kindsOf", (Object) new Column[] {lit(1), lit("a")}),
                PROJECT.helper("kindsOf", (Object) new Column[] {expr("struct(1)")})))
        .isEqualTo("List[Integer, String], List[Row[1]]");
  }

  @Test
  void aConcreteOverloadWins() {
    assertThat(direct().select("pick(1), pick('a')")).isEqualTo("long, any");
  }

  @Test
  void thePortablePathRefusesOnlyAGenericResult() {
    assumeTrue(mode == Mode.PORTABLE);
    assertThat(sql().analysisError("same(1)"))
        .contains("same: results whose type depends on a type variable need");
    assertThatThrownBy(() -> PROJECT.helper("same", lit(1)))
        .hasMessageContaining("depends on a type variable");
  }
}
