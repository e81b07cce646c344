package io.sparkudf.behaviour;

import static java.util.stream.Collectors.joining;
import static org.apache.spark.sql.functions.col;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.sparkudf.SparkUdfException;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/** Runs queries, and gives their results and their failures as text. */
record Sql(SparkSession spark) {
  /** The values of some expressions, as Spark casts them to text. */
  String select(String expressions) {
    return rows("SELECT " + expressions);
  }

  String select(Column... columns) {
    return text(spark.range(1).select(columns));
  }

  String rows(String query) {
    return text(spark.sql(query));
  }

  /** Columns between commas, and rows between semicolons. */
  static String text(Dataset<Row> query) {
    String[] names =
        IntStream.range(0, query.columns().length).mapToObj(i -> "c" + i).toArray(String[]::new);
    Column[] texts = Stream.of(names).map(name -> col(name).cast("string")).toArray(Column[]::new);
    return query.toDF(names).select(texts).collectAsList().stream()
        .map(row -> row.mkString(", "))
        .collect(joining("; "));
  }

  /** The message of a query that must fail before any job starts. */
  String analysisError(String expressions) {
    Throwable thrown = catchThrowable(() -> spark.sql("SELECT " + expressions));
    assertThat(thrown).isInstanceOf(AnalysisException.class);
    return thrown.getMessage();
  }

  /** The message of a query that must pass analysis, and fail on a row. */
  String rowError(String expressions) {
    Dataset<Row> query = spark.sql("SELECT " + expressions);
    return failure(query::collectAsList).getMessage();
  }

  /** The error for a wrong type, which only the direct path can give at analysis. */
  String typeError(String expressions) {
    return spark.conf().get("spark.sparkudf.portable", "false").equals("true")
        ? rowError(expressions)
        : analysisError(expressions);
  }

  static SparkUdfException failure(Runnable job) {
    return causeOfType(SparkUdfException.class, job);
  }

  static <T extends Throwable> T causeOfType(Class<T> type, Runnable job) {
    Throwable thrown = catchThrowable(job::run);
    return Stream.iterate(thrown, Objects::nonNull, Throwable::getCause)
        .filter(type::isInstance)
        .map(type::cast)
        .findFirst()
        .orElseThrow(
            () -> new AssertionError("Expected a failure with a " + type.getName(), thrown));
  }

  /** Writes a query to Parquet, and makes the files a view. */
  Dataset<Row> parquet(String view, String query, String... partitionColumns) {
    String path = UserProject.temporaryFolder().resolve(view).toString();
    spark.sql(query).write().partitionBy(partitionColumns).parquet(path);
    Dataset<Row> read = spark.read().parquet(path);
    read.createOrReplaceTempView(view);
    return read;
  }
}
