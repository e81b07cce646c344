package io.sparkudf.behaviour;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.udaf;
import static org.assertj.core.api.Assertions.assertThat;

import io.sparkudf.SparkUdf;
import io.sparkudf.SqlDecimal;
import java.math.BigDecimal;
import java.sql.Date;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoder;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.UDFRegistration;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.api.java.UDF2;
import org.apache.spark.sql.expressions.Aggregator;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Where the manual says that Java's or SQL's types change a value, a hand-written UDF agrees. */
@ParameterizedClass
@EnumSource(
    value = Mode.class,
    names = {"DIRECT", "PORTABLE"})
record HandWrittenLimitsTest(Mode mode) {
  @SparkUdf
  static String legacyDay(Date day) {
    return day.toString();
  }

  @SparkUdf
  static String legacyDayOf(Timestamp time) {
    return time.toString().substring(0, 10);
  }

  @SparkUdf
  static int firstCodePoint(String text) {
    return text.codePointAt(0);
  }

  @SparkUdf
  static boolean equalTexts(String a, String b) {
    return a.equals(b);
  }

  @SparkUdf
  static ZonedDateTime zonedOf(String text) {
    return ZonedDateTime.parse(text);
  }

  @SparkUdf
  @SqlDecimal(precision = 5, scale = 2)
  static BigDecimal inCents(String text) {
    return new BigDecimal(text);
  }

  @SparkUdf
  static String keyOrder(Map<Integer, Integer> map) {
    return map.keySet().toString();
  }

  public static class Vehicle {
    private int wheels;

    public int getWheels() {
      return wheels;
    }

    public void setWheels(int wheels) {
      this.wheels = wheels;
    }
  }

  public static class Lorry extends Vehicle {
    public int tons = 40;

    @Override
    public int getWheels() {
      return 18;
    }
  }

  @SparkUdf
  static Vehicle anyVehicle() {
    return new Lorry();
  }

  @Test
  void aSubclassGivesTheDeclaredPropertiesAsForSparksBeanEncoder() {
    SparkSession spark = mode.bare();
    Dataset<Row> ours = spark.range(1).select(Udfs.anyVehicle().as("v")).select("v.*");
    Dataset<Row> encoded =
        spark.createDataset(List.of(anyVehicle()), Encoders.bean(Vehicle.class)).toDF();
    assertThat(ours.columns()).isEqualTo(encoded.columns());
    assertThat(Sql.text(ours)).isEqualTo(Sql.text(encoded)).isEqualTo("18");
  }

  @Test
  void eachChangedValueIsThatOfAHandWrittenUdf() {
    Sql sql = mode.sql();
    UDFRegistration udf = sql.spark().udf();
    udf.register("hand_legacyDay", (UDF1<Date, String>) d -> legacyDay(d), DataTypes.StringType);
    udf.register(
        "hand_legacyDayOf", (UDF1<Timestamp, String>) t -> legacyDayOf(t), DataTypes.StringType);
    udf.register(
        "hand_firstCodePoint",
        (UDF1<String, Integer>) text -> firstCodePoint(text),
        DataTypes.IntegerType);
    udf.register(
        "hand_equalTexts",
        (UDF2<String, String, Boolean>) (a, b) -> equalTexts(a, b),
        DataTypes.BooleanType);
    udf.register(
        "hand_zonedOf",
        (UDF1<String, Instant>) text -> zonedOf(text).toInstant(),
        DataTypes.TimestampType);
    udf.register(
        "hand_inCents",
        (UDF1<String, BigDecimal>) text -> inCents(text),
        DataTypes.createDecimalType(5, 2));
    String collation = sql.spark().version().startsWith("3.") ? "" : " COLLATE UTF8_LCASE";
    String calls =
        """
        @legacyDay(date'1582-10-10'), @legacyDayOf(timestamp'1582-10-10 12:00:00'),
        @firstCodePoint(string(X'FF')), @equalTexts('a'%s, 'A'), @inCents('0.125'), @inCents('-0.125')
        """
            .formatted(collation);
    assertThat(sql.select(calls.replace("@", "")))
        .isEqualTo(sql.select(calls.replace("@", "hand_")))
        .isEqualTo("1582-10-15, 1582-10-15, 65533, false, 0.13, -0.13");

    sql.spark().conf().set("spark.sql.datetime.java8API.enabled", true);
    String zoned = "zonedOf('1970-01-01T08:59:59.999999999+09:00[Asia/Tokyo]')";
    assertThat(sql.select(zoned))
        .isEqualTo(sql.select("hand_" + zoned))
        .isEqualTo("1969-12-31 23:59:59.999999");
  }

  @Test
  void aMapHasSqlsOrderOrThatOfAHandWrittenUdf() {
    Sql sql = mode.sql();
    UDF1<scala.collection.Map<Integer, Integer>, String> byHand =
        map -> map.keysIterator().mkString("[", ", ", "]");
    sql.spark().udf().register("hand_keyOrder", byHand, DataTypes.StringType);
    String call = "keyOrder(map(9, 0, 8, 0, 7, 0, 6, 0, 5, 0, 4, 0))";
    assertThat(sql.select(call))
        .isEqualTo(mode == Mode.PORTABLE ? sql.select("hand_" + call) : "[9, 8, 7, 6, 5, 4]");
  }

  @Test
  void anEmptyCellOfAPivotIsNullAsForAnAggregator() {
    Column ours = Udfs.countNulls(col("id"));
    Column byHand = udaf(new Count(), Encoders.LONG()).apply(col("id"));
    assertThat(
            Sql.text(mode.bare().range(1).groupBy().pivot("id", List.of(0, 1)).agg(ours, byHand)))
        .isEqualTo("0, 1, null, null");
  }

  static final class Count extends Aggregator<Long, Long, Long> {
    @Override
    public Long zero() {
      return 0L;
    }

    @Override
    public Long reduce(Long count, Long value) {
      return value == null ? count : count + 1;
    }

    @Override
    public Long merge(Long a, Long b) {
      return a + b;
    }

    @Override
    public Long finish(Long count) {
      return count;
    }

    @Override
    public Encoder<Long> bufferEncoder() {
      return Encoders.LONG();
    }

    @Override
    public Encoder<Long> outputEncoder() {
      return Encoders.LONG();
    }
  }
}
