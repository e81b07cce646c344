package io.sparkudf.behaviour;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.assertj.core.api.Assertions.assertThat;

import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Whatever users write in names, documentation and constants stays text. */
@ParameterizedClass
@EnumSource(Mode.class)
record UsersTextTest(Mode mode) {
  private static final String HOSTILE = "a\"b'c`d$e*/f\\u000Ag\nh%s|中😀\\";

  private static final UserProject PROJECT =
      UserProject.of(
          """
          public record Odd(@SqlName("a\\"b'c`d$e*/f\\\\u000Ag\\nh%s|中😀\\\\") String $class, @SqlName("select") int größe) {}
          /** Has $L, "quotes", \\u005c\\u005cu000A, *&#47; and 中. */
          @SparkUdf(name = "größe_中") public static Odd odd(Odd $in, String spark, String args) { return $in; }
          @SparkUdf(name = "class") public static UnaryOperator<String> keyword(String target) { return s -> target + s; }
          """);

  @Test
  void inNames() {
    Sql sql = PROJECT.registerIn(mode.bare());
    Column odd =
        org.apache.spark.sql.functions.struct(
            lit("v").as(HOSTILE), col("id").as("select"), lit(1).as("extra"));
    Dataset<Row> result =
        sql.spark()
            .range(1)
            .select(odd.as("s"))
            .repartition(1)
            .selectExpr("`größe_中`(s, '', '') AS r")
            .select("r.*");
    assertThat(result.columns()).containsExactly(HOSTILE, "select");
    assertThat(result.collectAsList().toString()).isEqualTo("[[v,0]]");
    assertThat(sql.rows("DESCRIBE FUNCTION `größe_中`"))
        .contains("Has $L, \"quotes\", \\\\u000A,", "中.", "$in STRUCT<");
  }

  @Test
  void inConstants() {
    SparkSession spark = mode.bare();
    assertThat(
            spark.range(1).select(PROJECT.helper("class_", HOSTILE, lit("!"))).first().getString(0))
        .isEqualTo(HOSTILE + "!");
  }
}
