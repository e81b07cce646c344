package io.sparkudf.behaviour;

import static java.util.stream.Collectors.joining;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.lit;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

@ParameterizedClass
@EnumSource(Mode.class)
record WideTest(Mode mode) {
  private static final String THIRTY = repeat(10, i -> "9007199254740993L, 0.5D, 't" + i + "'");
  private static final String THIRTY_SEEN =
      "[" + repeat(10, i -> "9007199254740993, 0.5, t" + i) + "]";

  private static final UserProject AT_THE_LIMIT =
      UserProject.of(
          "@SparkUdf public static long widest(%s) { return p0 * 1000L + p254; }"
                  .formatted(repeat(255, i -> "int p" + i))
              + IntStream.rangeClosed(0, 23)
                  .mapToObj(
                      n ->
                          "@SparkUdf public static String arity%d(%s) { return Arrays.asList(%s).toString(); }"
                              .formatted(n, repeat(n, i -> "int p" + i), repeat(n, i -> "p" + i)))
                  .collect(joining()));

  private static String repeat(int count, IntFunction<String> part) {
    return IntStream.range(0, count).mapToObj(part).collect(joining(", "));
  }

  private static Column[] columns(int count, IntFunction<String> part) {
    return IntStream.range(0, count).mapToObj(i -> expr(part.apply(i))).toArray(Column[]::new);
  }

  @Test
  void mixedArgumentsArriveExactly() {
    Sql sql = mode.sql();
    assertThat(
            sql.select(
                "mixed30(struct("
                    + THIRTY
                    + ")), mixed30(NULL)"
                        .replace("NULL", "IF(true, NULL, struct(" + THIRTY + "))")))
        .isEqualTo(THIRTY_SEEN + ", null");
    sql.parquet("t", "SELECT struct(" + THIRTY + ") AS s");
    assertThat(sql.select("mixed30(s) FROM t")).isEqualTo(THIRTY_SEEN);
    if (mode == Mode.PORTABLE) {
      assertThat(sql.analysisError("mixed30(" + THIRTY + ")"))
          .contains("flat calls of wide and varargs functions need", "SparkUdfExtension");
    } else {
      assertThat(sql.select("mixed30(" + THIRTY + ")")).isEqualTo(THIRTY_SEEN);
    }
  }

  @Test
  void aBadPackIsRefused() {
    Sql sql = AT_THE_LIMIT.registerIn(mode.sql().spark());
    assertThat(sql.typeError("mixed30(array_repeat('1', 30))"))
        .contains("wants 30 values in struct(...), but was given ARRAY<STRING>");
    assertThat(sql.typeError("mixed30(struct(1, 2))"))
        .contains("wants 30 values in struct(...)", "which has 2");
    assertThat(sql.rowError("arity23(array_repeat(1, 22))"))
        .contains("wants 23 values in struct(...) or array(...)", "has 22");
  }

  @Test
  void upToTheJvmsLimit() {
    Sql sql = AT_THE_LIMIT.registerIn(mode.bare());
    Object[] columns = Arrays.copyOf(columns(255, i -> "id + " + (i + 1)), 255, Object[].class);
    assertThat(sql.select(AT_THE_LIMIT.helper("widest", columns), expr("widest(sequence(1, 255))")))
        .isEqualTo("1255, 1255");
  }

  @Test
  void aWrapperOfEachArityWorksAlone() throws ReflectiveOperationException {
    SparkSession spark = mode.bare();
    for (int arity = 0; arity <= 23; arity++) {
      Class<?> wrapper = AT_THE_LIMIT.load("FunctionsUdfs$Arity" + arity);
      assertThat(wrapper.getInterfaces())
          .extracting(Class::getSimpleName)
          .containsExactly("UDF" + (arity == 23 ? 1 : arity));
      org.apache.spark.sql.UDFRegistration.class
          .getMethod("register", String.class, wrapper.getInterfaces()[0], DataType.class)
          .invoke(
              spark.udf(),
              "f" + arity,
              wrapper.getConstructor().newInstance(),
              wrapper.getField("RETURN_TYPE").get(null));
    }
    assertThat(
            new Sql(spark)
                .select(
                    repeat(23, n -> "f" + n + "(" + repeat(n, i -> i + "L") + ")")
                        + ", f23(sequence(0, 22))"))
        .isEqualTo(repeat(24, n -> "[" + repeat(n, String::valueOf) + "]"));
  }

  @Test
  void pastTenArguments() {
    Sql sql = mode.sql();
    Column one = lit(1);
    String twelve = repeat(12, i -> String.valueOf(i + 1));
    assertThat(
            sql.select(
                Udfs.ends12(one, one, one, one, one, one, one, one, one, one, one, lit(12)),
                Udfs.unstable12(one, one, one, one, one, one, one, one, one, one, one, lit(12)),
                expr("ends12(" + twelve + ")"),
                expr("unstable12(struct(" + twelve + "))")))
        .isEqualTo("112, 112, 112, 112");
  }

  @Test
  void varargsTakeAnyNumberOfColumnsOrOneArray() {
    Sql sql = mode.sql();
    assertThat(
            sql.select(
                Udfs.total(),
                Udfs.total(lit(1)),
                Udfs.total(expr("array(1, 2)")),
                Udfs.total(lit(1), expr("0.5"), lit(null))))
        .isEqualTo("0.0, 1.0, 3.0, null");
    assertThat(sql.select(Udfs.total(columns(500, i -> "id + " + i)))).isEqualTo("124750.0");
    assertThat(
            sql.select(
                "total(array(1, 2)), total(struct(1, 0.5)), joinWith('-', array('a', NULL))"))
        .isEqualTo("3.0, 1.5, a-null");
    assertThat(
            sql.select(
                Udfs.joinWith(lit("-")),
                Udfs.joinWith(lit("-"), lit("a"), lit(null)),
                Udfs.joinPresent(lit("a"), lit(null))))
        .isEqualTo(", a-null, null");
    Column point = expr("named_struct('x', 1, 'y', 2)");
    assertThat(
            sql.select(
                Udfs.sumOfX(point),
                Udfs.sumOfX(point, point),
                Udfs.sumOfX(org.apache.spark.sql.functions.array(point))))
        .isEqualTo("1.0, 2.0, 1.0");
  }

  @Test
  void flatVarargsInSql() {
    Sql sql = mode.sql();
    if (mode == Mode.PORTABLE) {
      assertThat(sql.analysisError("total(1, 2)"))
          .contains("flat calls of wide and varargs functions need");
      return;
    }
    sql.parquet("t", "SELECT " + repeat(500, i -> "id + " + i + " AS c" + i) + " FROM range(1)");
    assertThat(sql.select("total(), total(c1), total(*), joinWith('-', 'a', 'b') FROM t"))
        .isEqualTo("0.0, 1.0, 124750.0, a-b");
    assertThat(sql.analysisError("total(1, 'a')"))
        .contains("parameter xs[] wants DOUBLE, but was given STRING", "total(xs DOUBLE...)");
    assertThat(sql.analysisError("joinWith()")).contains("parameter separator is missing");
  }
}
