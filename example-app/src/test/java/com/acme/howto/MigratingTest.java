package com.acme.howto;

import static com.acme.ExamplesTest.newSession;
import static com.acme.ExamplesTest.values;
import static org.apache.spark.sql.functions.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What stays the same when a hand-written function is migrated, and what changes. */
class MigratingTest {
  private final SparkSession before = newSession();
  private final SparkSession after = newSession();

  MigratingTest() {
    HandWritten.registerAll(before);
    Udfs.registerAll(after);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          SELECT clip(t, n) FROM VALUES ('abc', 2), (NULL, 2), ('abc', NULL) v(t, n) | ab; null; null
          SELECT widen(named_struct('low', 1D, 'high', 2D)) | {0.0, 3.0}
          SELECT longest(t) FROM VALUES ('a'), (NULL), ('abc') v(t) | 3
          SELECT longest(t) FROM VALUES ('a') v(t) WHERE false | 0
          """)
  void bothGive(String query, String expected) {
    assertThat(values(before.sql(query))).isEqualTo(expected);
    assertThat(values(after.sql(query))).isEqualTo(expected);
  }

  @Test
  void fieldsAreReadByName() {
    String query = "SELECT widen(named_struct('high', 2D, 'low', 1D))";
    assertThat(values(before.sql(query))).isEqualTo("{1.0, 2.0}");
    assertThat(values(after.sql(query))).isEqualTo("{0.0, 3.0}");
  }

  @Test
  void aNullFieldForAPrimitiveGivesNull() {
    String query = "SELECT widen(named_struct('low', double(NULL), 'high', 2D))";
    assertThatThrownBy(() -> values(before.sql(query))).hasStackTraceContaining("is null");
    assertThat(values(after.sql(query))).isEqualTo("null");
  }

  @Test
  void argumentsAreCheckedAndNeverCastSilently() {
    assertThatThrownBy(() -> values(before.sql("SELECT clip('abc', 2L)")))
        .hasRootCauseInstanceOf(ClassCastException.class);
    assertThat(values(after.sql("SELECT clip('abc', 2L)"))).isEqualTo("ab");
    assertThat(values(before.sql("SELECT longest(1000)"))).isEqualTo("4");
    assertThatThrownBy(() -> after.sql("SELECT longest(1000)"))
        .isInstanceOf(AnalysisException.class);
  }

  @Test
  void aBatchedFunctionReplacesMapPartitions() {
    String url = "a service";
    Dataset<String> cities = after.createDataset(List.of("Patna", "Lyon"), Encoders.STRING());
    Dataset<Row> countries = cities.withColumn("country", Udfs.countryOf(url, col("value")));

    assertThat(values(countries.select("country"))).isEqualTo("IN; FR");
    assertThat(values(HandWritten.countries(cities, url).toDF())).isEqualTo("IN; FR");
  }
}
