package com.acme;

import static org.apache.spark.sql.functions.col;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ReadmeTest {
  private final SparkSession spark = ExamplesTest.newSession();
  private final Dataset<Row> staff = spark.read().option("header", true).csv("data/staff.csv");

  @BeforeEach
  void createView() {
    staff.createOrReplaceTempView("staff");
  }

  @Test
  void ours() {
    Dataset<Row> byHelper = staff.select(Udfs.firstName(col("name")));

    Udfs.registerAll(spark);
    Dataset<Row> bySql = spark.sql("SELECT first_name(name) FROM staff");

    assertThat(byHelper.columns()).containsExactly("first_name(name)");
    assertThat(List.of(ExamplesTest.values(byHelper), ExamplesTest.values(bySql)))
        .containsOnly("rahul; Joy; Steve");
  }

  @Test
  void theWrapperAlone() {
    spark
        .udf()
        .register("given_name", new PeopleUdfs.FirstName(), PeopleUdfs.FirstName.RETURN_TYPE);

    assertThat(ExamplesTest.values(staff.selectExpr("given_name(name)")))
        .isEqualTo("rahul; Joy; Steve");
  }
}
