package com.acme.howto;

import static com.acme.ExamplesTest.values;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.lit;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecipesTest {
  private final SparkSession spark = com.acme.ExamplesTest.newSession();
  private final Dataset<Row> people = spark.read().json("data/people.json");

  @BeforeEach
  void register() {
    com.acme.Udfs.registerAll(spark);
    Udfs.registerAll(spark);
  }

  @Test
  void chooseTheOrderOfTheArguments() {
    Dataset<Row> count = spark.sql("SELECT countMatches('room 101, floor 2', '[0-9]+')");

    assertThat(values(count)).isEqualTo("2");
  }

  @Test
  void returnSeveralColumns() {
    Dataset<Row> places = spark.sql("SELECT p.* FROM (SELECT place('Patna, IN') AS p)");

    assertThat(places.columns()).containsExactly("city", "country_code");
    assertThat(values(places.select("country_code"))).isEqualTo("IN");
  }

  @Test
  void useATypeOfMyOwnOrALibrarys() {
    String tree = "'{\"id\": 1, \"part\": {\"id\": [2]}}'";

    assertThat(values(spark.sql("SELECT findAll(" + tree + ", 'id')"))).isEqualTo("[1, [2]]");
    assertThat(values(spark.sql("SELECT try_domain_of('nobody')"))).isEqualTo("null");
  }

  @Test
  void nameArgumentsAndAcceptNull() {
    Dataset<Row> greeting = spark.sql("SELECT greet(title => NULL, name => 'Joy')");

    assertThat(values(greeting)).isEqualTo("Dear Joy");
    assertThat(values(spark.sql("SELECT greet(NULL, 'Dr')"))).isEqualTo("null");
  }

  @Test
  void returnADecimal() {
    assertThat(values(spark.sql("SELECT gross(0.5)"))).isEqualTo("0.60");
  }

  @Test
  void setUpOnceATask(@TempDir Path folder) throws IOException {
    String path = Files.writeString(folder.resolve("names"), "Andy\nJoy\n").toString();

    assertThat(values(people.limit(1).select(Udfs.lineAt(path, lit(5))))).isEqualTo("Joy");
    assertThat(values(people.select(Udfs.isListed(path, col("name")))))
        .isEqualTo("false; true; false");
  }

  @Test
  void readAKeyOnTheExecutor(@TempDir Path folder) throws IOException {
    String path = Files.writeString(folder.resolve("key"), "Jefe").toString();

    // The second test vector of RFC 4231.
    assertThat(
            values(spark.sql("SELECT pseudonym('" + path + "', 'what do ya want for nothing?')")))
        .isEqualTo("5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843");
  }

  @Test
  void foldAPureCall() {
    Dataset<Row> host = spark.sql("SELECT host_of('https://example.com/a') AS host");

    assertThat(host.queryExecution().optimizedPlan().toString()).contains("[example.com AS host");
  }

  @Test
  void useABroadcast() {
    JavaSparkContext context = JavaSparkContext.fromSparkContext(spark.sparkContext());
    Broadcast<Map<String, String>> dictionary =
        context.broadcast(new HashMap<>(Map.of("Andy", "Andreas")));

    Udfs.registerTranslated(spark, "in_german", dictionary);

    assertThat(values(people.selectExpr("in_german(name)"))).isEqualTo("null; Andreas; null");
  }

  @Test
  void giveADifferentResultEachTime() {
    assertThat(people.select(Udfs.newId()).distinct().count()).isEqualTo(3);
  }

  @Test
  void useAPrefix() {
    Udfs.registerAll(spark, "acme_");

    assertThat(values(spark.sql("SELECT acme_gross(1)"))).isEqualTo("1.19");
  }
}
