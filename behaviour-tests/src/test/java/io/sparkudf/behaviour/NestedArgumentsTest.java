package io.sparkudf.behaviour;

import static org.apache.spark.sql.functions.expr;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import org.apache.spark.sql.Column;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** A value inside a struct arrives as it would at the top. */
@ParameterizedClass
@EnumSource(Mode.class)
record NestedArgumentsTest(Mode mode) {
  private static final UserProject PROJECT =
      UserProject.of(
          """
          import org.apache.spark.sql.Row;
          record Alarm(LocalTime at) {}
          record Anything(Object at) {}
          @SparkUdf static String inspect(Object value) {
            Row row = (Row) ((List<?>) value).get(0);
            List<?> tags = row.getAs("tags");
            Instant at = row.getAs("at");
            Row inner = (Row) row.getJavaMap(2).get("k");
            LocalDate day = inner.getAs("day");
            return tags + " " + row.getList(0) + " " + at + " " + day;
          }
          @SparkUdf static String asForAUdf(Row row) { return row.getTimestamp(0).toInstant() + " " + (row.get(1) instanceof scala.collection.Seq); }
          @SparkUdf(tryVariant = true) static String alarm(Alarm alarm) { return alarm.at().toString(); }
          @SparkUdf static String classOf(Anything struct) { return struct.at().getClass().getSimpleName(); }
          @SparkUdf static String classOfField(Object struct) { return ((Row) struct).get(0).getClass().getSimpleName(); }
          @SafeVarargs @SparkUdf public static <T> int placeAmong(T first, T... rest) { return Arrays.asList(rest).indexOf(first); }
          @SparkUdf static Date sameTime(Date time) { return time; }
          """);

  @Test
  void anObjectHoldsJavasTypesAtEveryDepthAndARowSparks() {
    assertThat(
            PROJECT
                .registerIn(mode.bare())
                .select(
                    """
                    inspect(array(named_struct('tags', array('a'), 'at', timestamp_seconds(id),
                      'more', map('k', struct(DATE '2024-01-31' AS day))))),
                    asForAUdf(struct(timestamp_seconds(id), array(1))) FROM range(1)
                    """))
        .isEqualTo("[a] [a] 1970-01-01T00:00:00Z 2024-01-31, 1970-01-01T00:00:00Z true");
  }

  @Test
  void aLoneArrayIsOneOfTheVarargsIfTheVariableIsAnArray() {
    Sql sql = PROJECT.registerIn(mode.bare());
    Column[] lone = {expr("array(7, 8)")};

    assertThat(
            sql.select(
                PROJECT.helper("placeAmong", lone[0], lone),
                PROJECT.helper("placeAmong", expr("8"), lone)))
        .isEqualTo("0, 1");
  }

  @Test
  void aDateKeepsItsMicroseconds() {
    assertThat(
            PROJECT
                .registerIn(mode.bare())
                .select(
                    "unix_micros(sameTime(timestamp_micros(id))) FROM range(-1001, 1001, 1001)"))
        .isEqualTo("-1001; 0");
  }

  @Test
  void spark4sTypesAreReadFromAStructInParquet() {
    Sql sql =
        PROJECT.registerIn(
            mode.bare("spark.sql.timeType.enabled=true", "spark.sql.geospatial.enabled=true"));
    assumeFalse(sql.spark().version().startsWith("3."), "Spark 3.5 has neither type.");
    sql.parquet(
        "t",
        """
        SELECT struct(TIME '09:30:00' AS at) AS s,
          struct(st_geomfromwkb(X'0101000000000000000000F03F0000000000000040') AS at) AS g
        """);

    assertThat(
            sql.select(
                "alarm(s), try_alarm(s), classOf(s), classOfField(s), classOf(g), classOfField(g)"
                    + " FROM t"))
        .isEqualTo("09:30, 09:30, LocalTime, LocalTime, Geometry, Geometry");
  }
}
