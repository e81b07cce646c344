package io.sparkudf.behaviour;

import io.sparkudf.SparkUdf;
import io.sparkudf.behaviour.TwinFunctions.Pair;
import io.sparkudf.behaviour.TwinFunctions.StrictPair;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** Batched and concurrent forms of {@link TwinFunctions}, of every kind. */
final class BatchedTwins {
  private BatchedTwins() {}

  /** The query, with these forms in place of the functions that have one. */
  static String inPlaceOfScalars(String query) {
    return query.replaceAll(
        "\\b(scramble|scatter|spell|lettersIn|shifted|pairCode|strictCode|fussy|try_fussy)\\(",
        "$1_ahead(");
  }

  @SparkUdf(name = "scramble_ahead", batchSize = 7)
  static List<Long> scramble(List<Long> x) {
    return x.stream().map(TwinFunctions::scramble).toList();
  }

  @SparkUdf(name = "scatter_ahead", concurrency = 3)
  static Long scatter(long x) {
    return TwinFunctions.scatter(x);
  }

  @SparkUdf(name = "spell_ahead", skipNulls = true, batchSize = 3, concurrency = 2)
  static CompletionStage<List<String>> spell(Long[] x) {
    List<String> texts = Stream.of(x).map(TwinFunctions::spell).toList();
    return CompletableFuture.supplyAsync(() -> texts);
  }

  @SparkUdf(name = "lettersIn_ahead", batchSize = 5, cacheSize = 4)
  static long[] lettersIn(List<String> texts) {
    return texts.stream().mapToLong(TwinFunctions::lettersIn).toArray();
  }

  @SparkUdf(name = "shifted_ahead", skipNulls = true, batchSize = 4, concurrency = 2)
  static Function<List<Long>, List<Long>> shifted(Integer amount) {
    return x -> x.stream().map(TwinFunctions.shifted(amount)).toList();
  }

  @SparkUdf(name = "pairCode_ahead", batchSize = 100)
  static long[] pairCode(Pair[] pairs) {
    return Stream.of(pairs).mapToLong(TwinFunctions::pairCode).toArray();
  }

  @SparkUdf(name = "fussy_ahead", batchSize = 6, tryVariant = true)
  static long[] fussy(long[] x) {
    return LongStream.of(x).map(RandomGuardedQueries::fussy).toArray();
  }

  @SparkUdf(name = "strictCode_ahead", skipNulls = true, concurrency = 2)
  static long strictCode(StrictPair pair) {
    return TwinFunctions.strictCode(pair);
  }
}
