package com.acme.app;

import com.acme.app.Leftovers.Handle;
import io.sparkudf.FromSql;
import io.sparkudf.SparkAggregate;
import io.sparkudf.SparkUdf;
import io.sparkudf.SqlAdapters;
import io.sparkudf.ToSql;
import io.sparkudf.Writables;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinPool;
import java.util.stream.LongStream;
import org.apache.hadoop.io.LongWritable;
import org.apache.spark.TaskContext;

/** One function of each kind. Each keeps the sum of its column, and can meet a {@link Mishap}. */
@SqlAdapters(Writables.class)
public final class Kinds {
  /** On two cores, the default executor of a future would start a thread for each call. */
  private static final ForkJoinPool COMPLETER = new ForkJoinPool(1);

  private Kinds() {}

  record Ticket(long number) {
    @FromSql
    static Ticket read(long number) {
      return new Ticket(Mishap.at("adapter", number));
    }

    @ToSql
    long write() {
      return number;
    }
  }

  @SparkUdf
  static long scalar(long n) {
    return Mishap.at("scalar", n);
  }

  @SparkUdf(cacheSize = 1_000)
  static long cached(long n) {
    return Mishap.at("cached", n);
  }

  @SparkUdf
  static <T> long generic(T key, Map<T, Long> table) {
    return Mishap.at("generic", Objects.requireNonNull(table.get(key)));
  }

  @SparkUdf
  static Ticket adapted(Ticket ticket) {
    return ticket;
  }

  @SparkUdf
  static long millis(long n) {
    return n;
  }

  @SparkUdf
  static boolean unsigned(long n) {
    if (n < 0) {
      throw new IllegalArgumentException("A plain comparison should have spared this call.");
    }
    return true;
  }

  /** Gives 32 KB, so that a few thousand results fill a cache. */
  @SparkUdf(pure = true)
  static byte[] page(long unusedNumber) {
    return new byte[32 << 10];
  }

  @SparkUdf
  static LongStream halves(long n) {
    return streamOf("resumed table", n / 2, n - n / 2);
  }

  private static LongStream streamOf(String place, long... numbers) {
    Handle handle = new Handle();
    return LongStream.of(numbers).map(n -> handle.use(Mishap.at(place, n))).onClose(handle::close);
  }

  static final class Connection implements AutoCloseable {
    private final Handle handle = new Handle();

    Connection(int unusedPort) {}

    @SparkUdf
    long connected(long n) {
      return handle.use(Mishap.at("set-up", n));
    }

    @SparkUdf(
        pure = true,
        order = {"n", "unusedPort"})
    long remembered(long n) {
      return handle.use(Mishap.at("remembered", n));
    }

    /** Gives its argument only on the driver. */
    @SparkUdf(
        pure = true,
        order = {"n", "unusedPort"})
    long folded(long n) {
      return handle.use(TaskContext.get() == null ? n : -1);
    }

    @SparkUdf
    LongStream padded(long n) {
      return streamOf("table loop", n, 0).map(handle::use);
    }

    @SparkUdf(batchSize = 64)
    long[] batched(long[] numbers) {
      return Arrays.stream(numbers).map(n -> handle.use(Mishap.at("batched", n))).toArray();
    }

    /** A bad row meets its mishap once the splits have left it alone. */
    @SparkUdf(batchSize = 64, concurrency = 2, tryVariant = true, badRows = Rejected.class)
    long[] screened(long[] numbers) throws Rejected {
      handle.use(numbers.length == 1 ? Mishap.at("split batch", numbers[0]) : 0);
      if (Arrays.stream(numbers).anyMatch(n -> n % 100 == 96)) {
        throw new Rejected();
      }
      return numbers;
    }

    @SparkUdf(concurrency = 4)
    long concurrent(long n) {
      return handle.use(Mishap.at("concurrent", n));
    }

    @SparkUdf(concurrency = 4)
    CompletableFuture<Long> asynchronous(long n) {
      return Mishap.hangs("asynchronous", handle.use(n))
          ? new CompletableFuture<>()
          : CompletableFuture.supplyAsync(() -> n, COMPLETER);
    }

    @Override
    public void close() {
      handle.close();
    }
  }

  static final class Rejected extends Exception {
    private static final long serialVersionUID = 1L;
  }

  /** Reuses its result, as a Hive function does. */
  static final class HiveStyle {
    private final LongWritable result = new LongWritable();

    @SparkUdf
    LongWritable writable(LongWritable n) {
      result.set(n.get());
      return result;
    }
  }

  static final class Dictionary {
    @SparkUdf(shared = true)
    long shared(long n) {
      return Mishap.at("shared", n);
    }
  }

  @SparkAggregate
  static final class PrimitiveSum {
    long sum;

    void add(long n) {
      sum += Mishap.at("primitive add", n);
    }

    void merge(PrimitiveSum other) {
      sum += Mishap.at("primitive merge", other.sum);
    }

    long result() {
      return sum;
    }
  }

  @SparkAggregate
  static final class ObjectSum {
    final List<Long> terms = new ArrayList<>();

    void add(long n) {
      terms.add(Mishap.at("object add", n));
    }

    void merge(ObjectSum other) {
      other.terms.forEach(n -> terms.add(Mishap.at("object merge", n)));
    }

    long result() {
      return terms.stream().mapToLong(Long::longValue).sum();
    }
  }
}
