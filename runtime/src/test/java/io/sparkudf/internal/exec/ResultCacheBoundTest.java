package io.sparkudf.internal.exec;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A pure function's cache stays within its bounds, however many values come. */
class ResultCacheBoundTest {
  private record Weighing(long bytes) implements ResultCache.Keys<Integer> {
    @Override
    public Object probe(Integer argument) {
      return argument;
    }

    @Override
    public Object keep(Object probe) {
      return probe;
    }

    @Override
    public long weigh(Object value) {
      return value instanceof String ? bytes : 0;
    }

    @Override
    public Object store(Object result) {
      return result;
    }

    @Override
    public Object handOut(Object stored) {
      return stored;
    }
  }

  @ParameterizedTest
  @CsvSource({"0, 150000, 100000", "1048576, 100, 63", "1048576, 1000, 63"})
  void itKeepsNoMoreThanItsEntriesOrItsBytes(long resultBytes, int values, long kept) {
    // Nothing here heeds a pause, so every value is stored.
    ResultCache<Integer> cache = new ResultCache<>(0, new Weighing(resultBytes), key -> "");
    IntStream.range(0, values).forEach(cache::get);

    assertThat(
            IntStream.range(0, values)
                .filter(n -> !"none".equals(cache.getOrDefault(n, "none")))
                .count())
        .isEqualTo(kept);
  }
}
