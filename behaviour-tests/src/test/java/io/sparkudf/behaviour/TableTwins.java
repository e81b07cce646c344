package io.sparkudf.behaviour;

import static org.apache.spark.sql.types.DataTypes.LongType;
import static org.apache.spark.sql.types.DataTypes.StringType;
import static org.apache.spark.sql.types.DataTypes.createArrayType;

import io.sparkudf.SparkUdf;
import java.util.Iterator;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.api.java.UDF2;
import org.apache.spark.sql.types.StructType;

/**
 * Table functions that each have a hand-written twin of the same name, which gives the rows in an
 * array. Their streams count in {@link Calls} when they are opened and closed.
 */
final class TableTwins {
  /** How much of an endless stream its twin gives. */
  private static final int ENOUGH = 20;

  private TableTwins() {}

  record Piece(long number, String text) {}

  /** From none to three rows, some of them null. */
  @SparkUdf
  static Iterator<Long> neighbours(Long x) {
    return x == null ? null : near(x).iterator();
  }

  @SparkUdf(cacheSize = 3, skipNulls = true)
  static Stream<Long> cachedNeighbours(Long x) {
    return counted(near(x).stream());
  }

  /** Throws at a null, which may come after other rows. */
  @SparkUdf(tryVariant = true)
  static Stream<Long> riskyNeighbours(long x) {
    return counted(near(x).stream().map(each -> each + 1));
  }

  @SparkUdf
  static Stream<Long> spreadOut(Long... values) {
    return counted(Stream.of(values));
  }

  @SparkUdf
  static Stream<Piece> piecesOf(String text, long x) {
    return counted(cut(text, x));
  }

  @SparkUdf
  static Stream<Long> onwards(Long x) {
    return counted(countFrom(x));
  }

  private static List<Long> near(long x) {
    return LongStream.range(x, x + x % 4).mapToObj(i -> i % 7 == 0 ? null : (Long) i).toList();
  }

  private static Stream<Piece> cut(String text, long x) {
    return near(x + 1).stream()
        .map(i -> i == null ? null : new Piece(i, text == null ? null : text + "é" + i));
  }

  private static Stream<Long> countFrom(Long x) {
    return Stream.iterate(x == null ? 0 : x, i -> i + 1);
  }

  private static <T> Stream<T> counted(Stream<T> rows) {
    Calls.count("twin opened");
    return rows.onClose(() -> Calls.count("twin closed"));
  }

  static boolean haveClosedEachStream() {
    return Calls.peek("twin closed") == Calls.peek("twin opened");
  }

  static void registerByHand(SparkSession spark) {
    twin(spark, "neighbours", x -> x == null ? null : near(x));
    twin(spark, "cachedNeighbours", x -> x == null ? null : near(x));
    twin(
        spark,
        "try_riskyNeighbours",
        x ->
            x == null || near(x).contains(null)
                ? null
                : near(x).stream().map(each -> each + 1).toList());
    twin(spark, "onwards", x -> countFrom(x).limit(ENOUGH).toList());
    UDF2<Long, Long, Long[]> spreadOut = (x, y) -> new Long[] {x, y};
    spark.udf().register("spreadOut", spreadOut, createArrayType(LongType));
    UDF2<String, Long, Row[]> pieces =
        (text, x) -> x == null ? null : cut(text, x).map(TableTwins::row).toArray(Row[]::new);
    StructType piece = new StructType().add("number", LongType).add("text", StringType);
    spark.udf().register("piecesOf", pieces, createArrayType(piece));
  }

  private static Row row(Piece piece) {
    return piece == null ? null : RowFactory.create(piece.number(), piece.text());
  }

  private static void twin(SparkSession spark, String name, UDF1<Long, List<Long>> function) {
    spark.udf().register(name, function, createArrayType(LongType));
  }
}
