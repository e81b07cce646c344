package io.sparkudf.behaviour;

import static java.util.stream.Collectors.joining;
import static org.apache.spark.sql.functions.array;
import static org.apache.spark.sql.functions.explode;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/**
 * Parquet tables with the columns {@code id, a, b, part, s}. The struct {@code s} has {@code x},
 * {@code y}, {@code added} and a struct {@code p} of {@code x} and {@code y}, among other fields
 * and in a random order.
 */
final class RandomTables {
  private static final int ROWS = 40;

  private final Random random;
  private final Sql ours;
  private final Sql byHand;
  private final Path folder = UserProject.temporaryFolder();
  private final List<String> outer;
  private final List<String> inner;

  /** Writes the table {@code t}, which is partitioned, and makes it a view in both sessions. */
  RandomTables(Random random, Sql ours, Sql byHand) {
    this.random = random;
    this.ours = ours;
    this.byHand = byHand;
    outer = shuffled(withExtras("x", "y", "added", "p"));
    inner = shuffled(withExtras("x", "y"));
    rows(0, ROWS, outer, inner).write().partitionBy("part").parquet(path("t"));
    for (Sql sql : List.of(ours, byHand)) {
      StructType schema = rows(0, 0, outer, inner).schema();
      sql.spark().read().schema(schema).parquet(path("t")).createOrReplaceTempView("t");
    }
  }

  /** Adds {@code strict} and {@code local}, in which nothing is nullable, and {@code joined}. */
  private static void addStrictTables(SparkSession spark) {
    Dataset<Row> strict =
        spark
            .range(0, 12, 1, 1)
            .selectExpr(
                "id",
                "(id * 7) & 15 AS a",
                "(id * 13) & 31 AS b",
                "id & 1 AS part",
                "struct(id AS x, id + 1 AS y, id + 2 AS added, struct(id + 3 AS x, id + 4 AS y) AS"
                    + " p) AS s");
    strict.createOrReplaceTempView("strict");
    spark.createDataFrame(strict.collectAsList(), strict.schema()).createOrReplaceTempView("local");
    // A data set's own column stays "not nullable" above an outer join.
    Dataset<Row> right = spark.range(6).toDF("v");
    strict
        .join(right, strict.col("id").equalTo(right.col("v")), "left")
        .select(strict.col("id"), explode(array(right.col("v"))).as("a"))
        .createOrReplaceTempView("joined");
  }

  /** Adds those, and the tables {@code merged}, {@code wide} and {@code renamed}. */
  void addVariants() {
    addStrictTables(ours.spark());
    addStrictTables(byHand.spark());
    List<String> extra = List.of("extra0");
    write("merged", rows(0, 15, outer, inner));
    write("merged", rows(15, 25, extra, extra));
    write("merged", rows(25, ROWS, someOf(outer), someOf(inner)));
    Stream<String> padding = IntStream.range(0, 100).mapToObj(i -> "id AS c" + i);
    write(
        "wide",
        rows(0, ROWS, outer, inner)
            .selectExpr(Stream.concat(Stream.of("*"), padding).toArray(String[]::new)));
    for (Sql sql : List.of(ours, byHand)) {
      view(sql, "merged", "merged");
      view(sql, "wide", "wide");
    }

    // A UNION goes by position. A hand-written UDF sees each branch's own names, so it is right
    // only on a table that has the names of the first.
    write("renamed", rows(ROWS, 2 * ROWS, renamed(outer), renamed(inner)));
    write("same", rows(ROWS, 2 * ROWS, outer, inner));
    view(ours, "renamed", "renamed");
    view(byHand, "renamed", "same");
  }

  private Dataset<Row> rows(int from, int to, List<String> outerNames, List<String> innerNames) {
    return byHand
        .spark()
        .range(from, to, 1, 1)
        .selectExpr(
            "id",
            "nullif(id * 7 % 41, id % 9) AS a",
            "IF(id % 4 = 0, NULL, id * 13 % 37) AS b",
            struct(outerNames, 6, struct(innerNames, 7, "")) + " AS s",
            "id % 2 AS part");
  }

  /** A number depends on its field's position alone. One struct in {@code period} is NULL. */
  private static String struct(List<String> names, int period, String p) {
    String number = "IF(id %% %1$d = 1, NULL, (id * %1$d + %2$d) %% 43)";
    return IntStream.range(0, names.size())
        .mapToObj(
            i ->
                "'%s', %s"
                    .formatted(
                        names.get(i),
                        names.get(i).equals("p") ? p : number.formatted(i + 4, period)))
        .collect(joining(", ", "IF(id % " + period + " = 0, NULL, named_struct(", "))"));
  }

  private List<String> withExtras(String... names) {
    Stream<String> extras = IntStream.rangeClosed(0, random.nextInt(3)).mapToObj(i -> "extra" + i);
    return Stream.concat(Stream.of(names), extras).toList();
  }

  private List<String> someOf(List<String> names) {
    return shuffled(names).subList(0, 1 + random.nextInt(names.size()));
  }

  /** The numbers swap their names, and now and then get new ones. */
  private List<String> renamed(List<String> names) {
    String prefix = random.nextInt(4) == 0 ? "other_" : "";
    List<String> result = shuffled(names.stream().filter(name -> !name.equals("p")).toList());
    result.replaceAll(prefix::concat);
    if (names.contains("p")) {
      result.add(names.indexOf("p"), "p");
    }
    return result;
  }

  private List<String> shuffled(List<String> names) {
    List<String> result = new ArrayList<>(names);
    Collections.shuffle(result, random);
    return result;
  }

  private void write(String files, Dataset<Row> rows) {
    rows.write().mode("append").parquet(path(files));
  }

  private void view(Sql sql, String name, String files) {
    sql.spark()
        .read()
        .option("mergeSchema", true)
        .parquet(path(files))
        .createOrReplaceTempView(name);
  }

  private String path(String files) {
    return folder.resolve(files).toString();
  }
}
