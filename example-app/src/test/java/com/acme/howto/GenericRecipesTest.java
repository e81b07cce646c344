package com.acme.howto;

import static com.acme.ExamplesTest.newSession;
import static com.acme.ExamplesTest.values;
import static org.apache.spark.sql.functions.col;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GenericRecipesTest {
  private final SparkSession spark = newSession();

  @BeforeEach
  void register() {
    GenericRecipesUdfs.registerAll(spark);
  }

  @Test
  void oneMethodServesEveryType() {
    Dataset<Row> counts = spark.sql("SELECT tally(array(1.50, 2.25, 1.5))");
    assertThat(values(counts)).isEqualTo("{1.50 -> 2, 2.25 -> 1}");
    assertThat(values(spark.sql("SELECT study(array(named_struct('id', 'a', 'n', 1)), 'a').n")))
        .isEqualTo("1");
    assertThat(
            values(
                spark.sql(
                    "SELECT array(isEmptyValue(''), isEmptyValue(array()), isEmptyValue(0))")))
        .isEqualTo("[true, true, false]");
  }

  @Test
  void oneAggregateServesEveryType() {
    assertThat(values(spark.sql("SELECT frequencies(x) FROM VALUES 1.50, 1.5, NULL t(x)")))
        .isEqualTo("{1.50 -> 2}");
  }

  @Test
  void argumentsMayBeLeftOut() {
    Dataset<Row> byPosition = spark.sql("SELECT shorten('Hello, world')");
    Dataset<Row> byName = spark.sql("SELECT shorten('Hello, world', tail => '~')");
    assertThat(values(byPosition.union(byName))).isEqualTo("Hello; Hello~");
  }

  @Test
  void tasksShareADictionary(@TempDir Path folder) throws IOException {
    String path = Files.write(folder.resolve("words"), List.of("1", "3")).toString();
    Column isWord = GenericRecipes_DictionaryUdfs.isWord(path, col("id").cast("string"));
    assertThat(values(spark.range(0, 4, 1, 4).select(isWord)))
        .isEqualTo("false; true; false; true");
  }
}
