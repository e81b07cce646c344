package io.sparkudf.behaviour;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;
import static org.assertj.core.api.Assertions.assertThat;

import io.sparkudf.FromSql;
import io.sparkudf.SparkUdf;
import io.sparkudf.ToSql;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Features that are used together give what a Java caller would get. */
class CombinationTest {
  /** To SQL it is text, such as {@code 2..4}. */
  static final class Span {
    private final int from;
    private final int to;

    Span(int from, int to) {
      this.from = from;
      this.to = to;
    }

    @ToSql
    static String write(Span span) {
      return span.from + ".." + span.to;
    }

    @FromSql
    static Span read(String text) {
      String[] ends = text.split("\\.\\.", -1);
      return new Span(Integer.parseInt(ends[0]), Integer.parseInt(ends[1]));
    }
  }

  record Piece<T>(Span rest, T value) {}

  @SparkUdf(skipNulls = true, tryVariant = true)
  static <T> Stream<Piece<T>> pieces(List<T> values, Span span) {
    return IntStream.range(span.from, span.to)
        .mapToObj(i -> new Piece<>(new Span(i, span.to), values.get(i)));
  }

  static final class Prices {
    private final long rate;

    Prices(long rate) {
      this.rate = rate;
      Calls.count("prices opened");
    }

    @SparkUdf(shared = true, batchSize = 4, concurrency = 2, cacheSize = 100, tryVariant = true)
    List<Long> priceOf(long[] items) {
      List<Long> prices = new ArrayList<>();
      for (long item : items) {
        Calls.count("price of " + item);
        prices.add(rate / item);
      }
      return prices;
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"DIRECT", "INTERPRETED"})
  void anAdapterInAGenericTableFunction(Mode mode) {
    String query =
        "SELECT s, rest, value FROM VALUES '0..2', '1..3', NULL t(s) LATERAL VIEW OUTER"
            + " %s(array(named_struct('d', 1.50), NULL), s) p";
    Sql sql = mode.sql();
    assertThat(sql.rows(query.formatted("try_pieces")))
        .isEqualTo("0..2, 0..2, {1.50}; 0..2, 1..2, null; 1..3, null, null; null, null, null");
    assertThat(sql.rows(query.formatted("pieces") + " WHERE s = '0..2'"))
        .isEqualTo("0..2, 0..2, {1.50}; 0..2, 1..2, null");
  }

  @ParameterizedTest
  @CsvSource({"DIRECT, 60", "INTERPRETED, 120", "PORTABLE, 180"})
  void aSharedAndBatchedFunctionWithACache(Mode mode, long rate) {
    // Each mode has a rate, and so an instance, of its own.
    Dataset<Row> items = mode.bare().range(0, 40, 1, 2).selectExpr("id % 4 AS item");
    Calls.reset();
    assertThat(items.select(Udfs.tryPriceOf(rate, col("item"))).collectAsList())
        .extracting(row -> row.get(0))
        .isEqualTo(
            IntStream.range(0, 40).mapToObj(i -> i % 4 == 0 ? null : rate / (i % 4)).toList());
    assertThat(Calls.take("prices opened")).isEqualTo(1);
    assertThat(Calls.take("price of 3")).as("once in each task").isEqualTo(2);
  }

  @ParameterizedTest
  @EnumSource(names = {"DIRECT", "PORTABLE"})
  void aggregatesOverABatchedCallInAStreamThatRestarts(Mode mode) throws Exception {
    Path folder = UserProject.temporaryFolder();
    assertThat(run(mode, folder, 0)).containsExactly("[0,12,1,[8]]", "[1,18,0,[10]]");
    assertThat(run(mode, folder, 6)).containsExactly("[0,60,1,[20]]", "[1,58,1,[22]]");
  }

  /** Six ids arrive. The call doubles them, but gives NULL for 0 and 7. */
  private static List<String> run(Mode mode, Path folder, long first) throws Exception {
    SparkSession spark = mode.bare();
    Column doubled = Udfs.bulk(col("id"));
    return FileStreams.aggregate(
        folder,
        spark.range(first, first + 6),
        ids ->
            ids.groupBy(expr("id % 2"))
                .agg(Udfs.mySum(doubled), Udfs.countNulls(doubled), Udfs.topN(1, doubled)));
  }
}
