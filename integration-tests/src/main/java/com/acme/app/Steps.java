package com.acme.app;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.functions.map;

import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * A use of each of the {@link Kinds} and {@link States}, from a column {@code n} to another of the
 * same sum.
 */
final class Steps {
  private static final Column N = col("n");

  private Steps() {}

  /** Queries with different ports have different constants. */
  static List<UnaryOperator<Dataset<Row>>> all(int port) {
    return List.of(
        select(Udfs.halves(N)),
        select(Udfs.scalar(N)),
        select(Udfs.connected(port, N)),
        select(Udfs.shared(N)),
        select(Udfs.batched(port, N)),
        select(Udfs.cached(N)),
        select(Udfs.concurrent(port, N)),
        select(Udfs.generic(N, map(N, N))),
        select(Udfs.asynchronous(port, N)),
        select(Udfs.adapted(N)),
        select(Udfs.writable(N)),
        requireEqual(Udfs.remembered(N.mod(100), port), N.mod(100)),
        requireEqual(Udfs.tryScreened(port, N), expr("if(n % 100 = 96, NULL, n)")),
        permanent(
            "Kinds_ConnectionUdfs$Folded",
            requireEqual(expr("folded(7, " + port + ")"), expr("7"))),
        permanent(
            "KindsUdfs$Unsigned",
            rows -> rows.selectExpr("explode(array(n, -1)) AS n").where("unsigned(n) AND n >= 0")),
        onClash("replace", "unix_", select(expr("unix_millis(n)"))),
        onClash("skip", "timestamp_", select(expr("unix_micros(timestamp_millis(n)) DIV 1000"))),
        direct(rows -> ranked(Udfs.ranked(N, List.of(-1L - port))).apply(rows)),
        permanent("StatesUdfs$Ranked", ranked(expr("ranked(string(n), array(-1 - " + port + "))"))),
        select(Udfs.padded(port, N)),
        rows -> rows.groupBy(N.as("key")).agg(Udfs.primitiveSum(N).as("n")).select(N),
        rows -> rows.groupBy(N.mod(100_003)).agg(Udfs.objectSum(N).as("n")).select(N));
  }

  private static UnaryOperator<Dataset<Row>> select(Column call) {
    return rows -> rows.select(call).toDF("n");
  }

  /** Any wrong row raises the sum, even if another row has got its result. */
  private static UnaryOperator<Dataset<Row>> requireEqual(Column call, Column expected) {
    return select(N.plus(call.eqNullSafe(expected).equalTo(false).cast("long")));
  }

  /** A group is lost unless its values are in descending order. */
  private static UnaryOperator<Dataset<Row>> ranked(Column call) {
    return rows ->
        rows.groupBy(N.mod(211))
            .agg(call.as("ranked"), expr("sort_array(collect_list(n), false)").as("sorted"))
            .where("ranked = sorted")
            .selectExpr("explode(ranked) AS n");
  }

  /** Creates a function anew for each query, under its class's simple name. */
  private static UnaryOperator<Dataset<Row>> permanent(
      String functionClass, UnaryOperator<Dataset<Row>> step) {
    return direct(
        rows -> {
          SparkSession spark = rows.sparkSession();
          String name = functionClass.substring(functionClass.indexOf('$') + 1);
          // A function of registerAll would hide the permanent one.
          spark.sql("DROP TEMPORARY FUNCTION IF EXISTS " + name);
          spark.sql(
              "CREATE OR REPLACE FUNCTION %s AS 'com.acme.app.%s' %s"
                  .formatted(name, functionClass, spark.conf().get(UsingJar.CLAUSE, "")));
          return step.apply(rows);
        });
  }

  /** The prefix gives {@link Kinds#millis} the name of a built-in function. */
  private static UnaryOperator<Dataset<Row>> onClash(
      String choice, String prefix, UnaryOperator<Dataset<Row>> step) {
    return direct(
        rows -> {
          rows.sparkSession().conf().set("spark.sparkudf.onClash", choice);
          Udfs.registerAll(rows.sparkSession(), prefix);
          return step.apply(rows);
        });
  }

  /** For what the portable path lacks. */
  private static UnaryOperator<Dataset<Row>> direct(UnaryOperator<Dataset<Row>> step) {
    return rows -> {
      rows.sparkSession().conf().set("spark.sparkudf.portable", false);
      return step.apply(rows);
    };
  }
}
