package io.sparkudf.behaviour;

import io.sparkudf.SparkUdf;
import io.sparkudf.SqlDefault;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Batched and concurrent functions that record what they are given, with row-by-row twins. */
final class BatchFunctions {
  static final Queue<List<?>> BATCHES = new ConcurrentLinkedQueue<>();

  private BatchFunctions() {}

  static List<Integer> takeSizes() {
    List<Integer> sizes = BATCHES.stream().map(List::size).toList();
    BATCHES.clear();
    return sizes;
  }

  static List<String> takeArguments() {
    List<String> arguments =
        BATCHES.stream().flatMap(List::stream).map(String::valueOf).sorted().toList();
    BATCHES.clear();
    return arguments;
  }

  /** Takes null, gives null for a multiple of 7, and throws on 1013. */
  private static Long compute(Long x) {
    if (x != null && x == 1013) {
      throw new IllegalArgumentException("unlucky");
    }
    return x == null ? Long.valueOf(-1) : x % 7 == 0 ? null : (Long) (2 * x);
  }

  @SparkUdf(tryVariant = true)
  static Long rowwise(Long x) {
    BATCHES.add(Collections.singletonList(x));
    return compute(x);
  }

  @SparkUdf(batchSize = 25, tryVariant = true)
  static List<Long> bulk(List<Long> x) {
    BATCHES.add(new ArrayList<>(x));
    x.replaceAll(BatchFunctions::compute);
    return x;
  }

  @SparkUdf(concurrency = 3, tryVariant = true)
  static Long parallel(Long x) {
    return rowwise(x);
  }

  @SparkUdf(batchSize = 4, concurrency = 2, tryVariant = true)
  static CompletionStage<List<Long>> later(List<Long> x) {
    return CompletableFuture.supplyAsync(() -> bulk(x));
  }

  @SparkUdf(batchSize = 25, deterministic = false, tryVariant = true)
  static List<Long> bulkDraw(List<Long> x) {
    return bulk(x);
  }

  @SparkUdf(batchSize = 25, cacheSize = 100)
  static List<Long> bulkCached(List<Long> x) {
    return bulk(x);
  }

  @SparkUdf(batchSize = 25, tryVariant = true)
  static long[] bulkShort(long[] x) {
    BATCHES.add(Arrays.stream(x).boxed().toList());
    return Arrays.copyOf(x, 20);
  }

  @SparkUdf(batchSize = 25)
  static long[] bulkNothing(long[] x) {
    return null;
  }

  @SparkUdf(concurrency = 2, tryVariant = true, badRows = Exception.class)
  static CompletableFuture<Long> noFuture(long x) {
    return x == 3 ? null : CompletableFuture.completedFuture(x);
  }

  @SparkUdf(batchSize = 25)
  static <T> List<T> bulkUnless(List<T> values, @SqlDefault("false") boolean[] drop) {
    BATCHES.add(values);
    return IntStream.range(0, drop.length).mapToObj(i -> drop[i] ? null : values.get(i)).toList();
  }

  record Tagged(String text, int size) {}

  @SparkUdf(batchSize = 3, skipNulls = true)
  static Tagged[] bulkTagged(List<@Nullable String> texts, Integer[] sizes) {
    BATCHES.add(List.of(sizes));
    return IntStream.range(0, sizes.length)
        .mapToObj(i -> new Tagged(texts.get(i), sizes[i]))
        .toArray(Tagged[]::new);
  }

  /** The second result of each batch is no valid text. */
  @SparkUdf(batchSize = 3, tryVariant = true)
  static List<String> bulkBroken(long[] x) {
    BATCHES.add(Arrays.stream(x).boxed().toList());
    return List.of("a", "\ud800", "c");
  }

  /** Returns the same array each time, as the wrapper of a native model may. */
  static final class Scaler implements AutoCloseable {
    private final long factor;
    private final long[] buffer = new long[10];

    Scaler(long factor) {
      this.factor = factor;
      Calls.count("scaler opened");
    }

    @SparkUdf(batchSize = 10)
    long[] bulkScaled(long[] x) {
      Arrays.setAll(buffer, i -> factor * x[i]);
      return buffer;
    }

    @Override
    public void close() {
      Calls.count("scaler closed");
    }
  }
}
