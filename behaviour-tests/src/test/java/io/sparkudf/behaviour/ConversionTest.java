package io.sparkudf.behaviour;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.apache.spark.ml.feature.Normalizer;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@EnumSource(Mode.class)
record ConversionTest(Mode mode) {
  @Test
  void numbersGoWhereNothingButRoundingIsLost() {
    assertThat(
            mode.sql()
                .select(
                    "half(1.5), half(3), half(1F), asFloat(2L), asFloat(0.5), asByte(127L),"
                        + " asByte(-128BD)"))
        .isEqualTo("0.75, 1.5, 0.5, 2.0, 0.5, 127, -128");
    assertThat(
            mode.sql().select("digits(9007199254740993L), digits(0.12345678901234567890123456789)"))
        .isEqualTo("9007199254740993, 0.12345678901234567890123456789");
  }

  @Test
  void otherTypesAreRefusedByName() {
    Sql sql = mode.sql();
    assertThat(sql.typeError("half('pear')"))
        .contains("half: parameter x wants DOUBLE, but was given STRING.");
    assertThat(sql.typeError("asByte(1D)"))
        .contains("asByte: parameter b wants TINYINT, but was given DOUBLE.");
    assertThat(sql.typeError("asByte(1.0)")).contains("wants TINYINT, but was given DECIMAL(2,1).");
    assertThat(sql.typeError("asFloat(1D)")).contains("wants FLOAT, but was given DOUBLE.");
    assertThat(sql.typeError("digits(1D)")).contains("wants DECIMAL(38,18), but was given DOUBLE.");
    assertThat(sql.typeError("sameDate(timestamp'2024-01-01')"))
        .contains("wants DATE, but was given TIMESTAMP.");
    assertThat(sql.typeError("inList('a')")).contains("wants ARRAY<STRING>, but was given STRING.");
    assertThat(
            sql.typeError(
                "sameRoute(named_struct('country_code', 'de', 'stops', array(named_struct('x', 1,"
                    + " 'y', true))))"))
        .contains("sameRoute: parameter route.stops[].y wants DOUBLE, but was given BOOLEAN.");
    assertThat(sql.analysisError("half(1, 2)")).contains("half(x DOUBLE) -> DOUBLE", "given 2");
  }

  @Test
  void aValueThatDoesNotFitFailsOnItsRow() {
    Sql sql = mode.sql();
    assertThat(sql.rowError("asByte(128)"))
        .startsWith("asByte: parameter b wants TINYINT, but the INT given is out of its range.")
        .doesNotContain("128");
    assertThat(sql.rowError("asByte(-129BD)"))
        .contains("the DECIMAL(3,0) given is out of its range");
    assertThat(sql.rowError("inSet(array(1, 3000000000))"))
        .contains("parameter numbers[] wants INT, but the BIGINT given");
    assertThat(sql.rowError("sameLevel('MEDIUM')"))
        .contains("sameLevel: parameter level", "Level [LOW, HIGH]")
        .doesNotContain("MEDIUM");
    for (String start :
        List.of(
            "1-1-1-1-1",
            "+000000a-0000-0000-0000-",
            "0000000\uFF11-0000-0000-0000-",
            "0000000-00000-0000-0000-",
            "000-000a-0000-0000-0000-",
            "0000000g-0000-0000-0000-")) {
      assertThat(sql.rowError("sameUuid('" + start + "000000000000')"))
          .contains("sameUuid: parameter id wants a UUID");
    }
    assertThat(sql.rowError("inMap(map(9007199254740992L, 1, 9007199254740993L, 2))"))
        .contains("two keys that are equal in Java");
    assertThat(sql.rowError("aboveZero(named_struct('value', 0))"))
        .contains("aboveZero: building an argument threw java.lang.IllegalArgumentException");
    assertThat(mode.sql("spark.sparkudf.showArguments=true").rowError("asByte(128)"))
        .endsWith("out of its range: 128");
  }

  @Test
  void textMatchesInAnyLetterCase() {
    assertThat(
            mode.sql()
                .select("sameLevel('high'), sameUuid('0000000A-0000-0000-0000-000000000000')"))
        .isEqualTo("HIGH, 0000000a-0000-0000-0000-000000000000");
  }

  @Test
  void collectionsCarryNullWhereJavaCan() {
    assertThat(
            mode.sql()
                .select(
                    "inList(array('a', NULL, 'b')), inArray(array('a', NULL, 'b')), inSet(array(2,"
                        + " 1, 2)), inList(array())"))
        .isEqualTo("['a',null,'b'], ['a',null,'b'], [2,1], []");
    assertThat(
            mode.sql()
                .select("sumAll(array(1, 2)), sumAll(array(1, NULL)), sumAll(array(1D, NULL))"))
        .isEqualTo("3.0, null, null");
  }

  @Test
  void aMapArgumentIsAnOrdinaryMap() {
    assertThat(
            mode.sql()
                .select("useMap(map('a', 'one', 'n', NULL, 'é', 'a longer value than most are'))"))
        .isEqualTo("['one','a longer value than most are',true,null,null]['new',null,3,true]");
  }

  @Test
  void structFieldsMatchByName() {
    Sql sql = mode.sql();
    assertThat(
            sql.select(
                "mirror(named_struct('y', 2d, 'label', 'a', 'X', 1d)), inRow(named_struct('a', 1,"
                    + " 'b', 'x'))"))
        .isEqualTo("{2.0, 1.0}, x of 2");
    assertThat(sql.typeError("mirror(named_struct('x', 1d))")).contains("which has no field y");
    assertThat(sql.typeError("mirror(named_struct('x', 1, 'X', 2, 'y', 3))"))
        .contains("more than one field x");
    Sql exact = mode.sql("spark.sql.caseSensitive=true");
    assertThat(exact.select("mirror(named_struct('x', 1, 'X', 2, 'y', 3))"))
        .isEqualTo("{3.0, 1.0}");
    assertThat(exact.select("mirror(named_struct('X', 2, 'y', 3))")).isEqualTo("{3.0, 2.0}");
    assertThat(exact.typeError("mirror(named_struct('X', 2, '_x', 1, 'y', 3))"))
        .contains("more than one field x");
  }

  @Test
  void aRecordGivesItsFieldsTheirNames() {
    SparkSession spark = mode.sql().spark();
    assertThat(spark.sql("SELECT p.* FROM (SELECT mirror(NULL) AS p)").columns())
        .containsExactly("x", "y");
    assertThat(
            new Sql(spark)
                .select(
                    "sameRoute(named_struct('country_code', 'de', 'stops', NULL)).country_code"))
        .isEqualTo("de");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void decimalsRoundHalfUpAndNeverOverflowToNull(boolean ansi) {
    Sql sql = mode.sql("spark.sql.ansi.enabled=" + ansi);
    assertThat(
            sql.select(
                "money('1.005'), money('-1.005'), money('0.005'), money('1E-999999999'),"
                    + " money('0E+9'), digits(money('2.005'))"))
        .isEqualTo("1.01, -1.01, 0.01, 0.00, 0.00, 2.01");
    for (String tooLarge : List.of("1234.5", "999.995", "1E+999999999")) {
      assertThat(sql.rowError("money('" + tooLarge + "')"))
          .startsWith(
              "money: the result is DECIMAL(5,2), but the value returned has too many digits");
    }
  }

  @Test
  void aResultThatSqlCannotHoldIsAnError() {
    Sql sql = mode.sql();
    assertThat(sql.rowError("keyedBy(array('1.01', '1.02'))"))
        .contains("two keys that are equal in SQL");
    assertThat(sql.rowError("keyedBy(array(NULL))")).contains("has a null key");
    assertThat(sql.rowError("ofDays(1)")).contains("ofDays: the result", "has days");
    assertThat(sql.rowError("inYear(6000000)")).contains("out of its range");
    assertThat(sql.rowError("firstChar('😀')")).contains("half of a surrogate pair");
    assertThat(sql.rowError("sameLevel(firstChar('😀'))")).contains("firstChar: the result");
  }

  @Test
  void timesConvertAsSparksCastsDo() {
    Sql sql = mode.sql("spark.sql.session.timeZone=America/Sao_Paulo");
    for (String time :
        List.of(
            "date'2018-11-04'",
            "timestamp_ntz'2018-11-04 00:30:00'",
            "timestamp_ntz'2018-02-17 23:30:00'",
            "timestamp'2018-02-18 02:30:00Z'")) {
      assertThat(
              sql.select(
                  "sameInstant(%1$s) = CAST(%1$s AS TIMESTAMP), sameClock(%1$s) = CAST(%1$s AS TIMESTAMP_NTZ)"
                      .formatted(time)))
          .as(time)
          .isEqualTo("true, true");
    }
    assertThat(
            sql.select(
                "sameClock(timestamp_ntz'2018-11-04 00:30:00'), showInstant(withNanos(1999))"))
        .isEqualTo("2018-11-04 00:30:00, 1969-12-31T23:59:59.000001Z");
  }

  @Test
  void theFirstDateAndTheDaysThatTheJulianCalendarSkips() {
    // Only java.sql.Date, in which the portable path gets dates by default, lacks these.
    Sql sql = mode.sql("spark.sql.datetime.java8API.enabled=" + (mode == Mode.PORTABLE));
    assertThat(
            sql.select(
                "unix_date(sameDate(date_from_unix_date(-2147483648))),"
                    + " sameDate(date'1582-10-10')"))
        .isEqualTo("-2147483648, 1582-10-10");
  }

  @Test
  void aColumnTakesTheZoneOfTheQueryThatUsesIt() {
    Sql sql = mode.sql();
    Column midnight = Udfs.showInstant(expr("date'2024-01-01'"));
    assertThat(sql.select(midnight)).isEqualTo("2024-01-01T00:00:00Z");
    sql.spark().conf().set("spark.sql.session.timeZone", "+8:00");
    assertThat(sql.select(midnight)).isEqualTo("2023-12-31T16:00:00Z");
  }

  @Test
  void theDirectPathParsesTimeLiteralsStrictly() {
    Sql sql = mode.sql("spark.sql.session.timeZone=+01:00");
    if (mode == Mode.PORTABLE) {
      assertThat(sql.rowError("sameDate('2024-02-29')"))
          .contains("wants DATE, but was given STRING");
      return;
    }
    assertThat(
            sql.select(
                "sameDate('2024-02-29'), sameDate('1582-10-10'), showInstant('2024-01-01"
                    + " 10:00:00.5'), showInstant('2024-01-01T10:00Z'), sameClock('2024-01-01')"))
        .isEqualTo(
            "2024-02-29, 1582-10-10, 2024-01-01T09:00:00.500Z, 2024-01-01T10:00:00Z, 2024-01-01"
                + " 00:00:00");
    assertThat(sql.analysisError("showInstant(string(current_timestamp()))"))
        .contains("wants TIMESTAMP, but was given STRING");
    for (String bad : List.of("2023-02-29", "2024", "2024-01-01 pears", "01/02/2024")) {
      assertThat(sql.analysisError("sameDate('" + bad + "')"))
          .contains("sameDate: parameter date", "is not a time like");
    }
    assertThat(sql.analysisError("sameDate(string(id)) FROM range(1)"))
        .contains("wants DATE, but was given STRING");
  }

  @Test
  void collatedTextIsComparedExactly() {
    Sql sql = mode.sql();
    String type = sql.spark().version().startsWith("3.") ? "STRING" : "STRING COLLATE UTF8_LCASE";
    assertThat(
            sql.select(
                "firstChar(CAST(t AS %1$s)), inList(array(CAST(t AS %1$s))) FROM VALUES ('a'), ('A') AS v(t)"
                    .formatted(type)))
        .isEqualTo("a, ['a']; A, ['A']");
  }

  @Test
  void vectorsFeedAnMlStage() {
    Dataset<Row> vectors =
        mode.sql()
            .spark()
            .createDataFrame(
                List.of(
                    RowFactory.create(
                        org.apache.spark.ml.linalg.Vectors.dense(new double[] {3, 4})),
                    RowFactory.create(
                        org.apache.spark.ml.linalg.Vectors.sparse(
                            2, new int[] {1}, new double[] {5}))),
                new StructType().add("v", org.apache.spark.ml.linalg.SQLDataTypes.VectorType()));
    Dataset<Row> unit =
        new Normalizer()
            .setInputCol("v")
            .setOutputCol("unit")
            .transform(vectors.select(Udfs.sameVector(col("v")).as("v")));
    assertThat(Sql.text(unit.select("unit"))).isEqualTo("[0.6,0.8]; (2,[1],[1.0])");
  }
}
