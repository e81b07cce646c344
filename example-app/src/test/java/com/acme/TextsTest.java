package com.acme;

import static org.assertj.core.api.Assertions.assertThat;

import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;

class TextsTest {
  @Test
  void overloadsAndConstantsInSql() {
    SparkSession spark = ExamplesTest.newSession();
    Udfs.registerAll(spark);

    Dataset<Row> number = spark.sql("SELECT find_first('[0-9]+', 'room 101')");

    assertThat(ExamplesTest.values(number)).isEqualTo("101");
    assertThat(ExamplesTest.values(spark.sql("SELECT describe(1) || ', ' || describe('a')")))
        .isEqualTo("the number 1, the text a");
  }
}
