package io.sparkudf.internal.catalyst.batches;

import static io.sparkudf.internal.exec.Failures.THE_CALL;
import static java.util.Objects.requireNonNull;

import io.sparkudf.internal.bind.Binding;
import io.sparkudf.internal.catalyst.expressions.BoundMethodCall;
import io.sparkudf.internal.catalyst.expressions.Invoker;
import io.sparkudf.internal.catalyst.values.RowCursor;
import io.sparkudf.internal.exec.BatchRequest;
import io.sparkudf.internal.exec.Failures;
import io.sparkudf.internal.exec.ResultCache;
import io.sparkudf.internal.spi.BatchBody;
import java.util.Arrays;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.unsafe.Platform;
import org.jspecify.annotations.Nullable;

/** The cell of one call in one task: reads its arguments, and turns outcomes into contents. */
final class BatchInvoker implements Function<InternalRow, @Nullable Object> {
  private static final Object UNKNOWN = new Object();

  final int cell;
  final BatchBody body;
  final Binding binding;
  final Metrics metrics;

  /**
   * This is null if the arguments are just the input's columns, whose copy then serves for both.
   */
  private final @Nullable Function<InternalRow, UnsafeRow> toArguments;

  private final Invoker invoker;
  private final @Nullable ResultCache<InternalRow> cache;

  BatchInvoker(
      int cell,
      BoundMethodCall call,
      @Nullable Function<InternalRow, UnsafeRow> toArguments,
      Metrics metrics) {
    this.cell = cell;
    this.binding = call.binding();
    this.body = (BatchBody) binding.callee().body();
    this.metrics = metrics;
    this.toArguments = toArguments;
    this.invoker = call.newInvoker();
    this.cache = invoker.cache();
  }

  /** Makes the call for a row that got none ahead. */
  @Override
  public @Nullable Object apply(InternalRow row) {
    return callAlone(toArguments == null ? row : toArguments.apply(row));
  }

  boolean hasCache() {
    return cache != null;
  }

  /** Returns the arguments of a row that needs a call, or else sets its cell and returns null. */
  @Nullable UnsafeRow argumentsOf(BufferedRow buffered, InternalRow row) {
    UnsafeRow arguments;
    try {
      arguments = toArguments == null ? buffered.input : toArguments.apply(row).copy();
    } catch (Exception e) {
      buffered.set(cell, BufferedRow.failure(e));
      return null;
    }
    Object known = cache == null ? UNKNOWN : cache.getOrDefault(arguments, UNKNOWN);
    if (known == UNKNOWN) {
      return arguments;
    }
    buffered.set(cell, known);
    return null;
  }

  /** Returns the arguments as Java values, or else sets the cell and returns null. */
  @Nullable Object @Nullable [] read(BufferedRow buffered, UnsafeRow arguments) {
    try {
      @Nullable Object[] values = body.read(cursorOver(arguments));
      if (values == null) {
        buffered.set(cell, null);
      }
      return values;
    } catch (Throwable e) {
      buffered.set(cell, failure(THE_CALL, e, arguments));
      return null;
    }
  }

  void submit(Batch batch) {
    metrics.calls.add(batch.size());
    metrics.batches.add(1);
    invoker.target().submit(batch);
  }

  /** What a batch that is done gives one of its rows. */
  @Nullable Object contentOf(Batch batch, int index) {
    UnsafeRow arguments = batch.arguments(index);
    Throwable thrown = batch.failure();
    if (thrown == null) {
      Object result = batch.result(index);
      if (result instanceof Throwable) {
        return failure(THE_CALL, (Throwable) result, arguments);
      }
      return cache == null ? result : cache.remember(arguments, result);
    }
    if (batch.size() == 1) {
      return failure(THE_CALL, thrown, arguments);
    }
    return batch.hasFatalFailure()
        ? failure("the call for a batch of " + batch.size() + " rows", thrown, null)
        : (BufferedRow.Deferred) () -> valueFromAHalf(batch, index);
  }

  /** Calls both halves of a batch that has a bad row, and splits them again as needed. */
  private @Nullable Object valueFromAHalf(Batch batch, int index) {
    int middle = batch.size() / 2;
    if (batch.halves.isEmpty()) {
      batch.halves.addAll(
          Arrays.asList(partOf(batch, 0, middle), partOf(batch, middle, batch.size())));
      batch.halves.forEach(this::submit);
    }
    Batch half = batch.halves.get(index < middle ? 0 : 1);
    if (!half.isReceived) {
      await(half.ended).isReceived = true;
    }
    Object content = contentOf(half, index < middle ? index : index - middle);
    return content instanceof BufferedRow.Deferred
        ? ((BufferedRow.Deferred) content).get()
        : content;
  }

  /** The arguments are read again, since the method may have changed those that it was given. */
  private Batch partOf(Batch batch, int from, int to) {
    Batch part = new Batch(this, to - from, new ArrayBlockingQueue<>(1));
    for (int i = from; i < to; i++) {
      UnsafeRow arguments = batch.arguments(i);
      try {
        part.add(requireNonNull(body.read(cursorOver(arguments))), arguments);
      } catch (Throwable e) {
        throw Failures.explain(binding, e, cursorOver(arguments));
      }
    }
    return part;
  }

  /** Waits for the next batch in a queue. */
  Batch await(BlockingQueue<Batch> ended) {
    long start = System.nanoTime();
    try {
      return BatchRequest.await(ended);
    } catch (InterruptedException e) {
      Platform.throwException(e);
      throw new AssertionError(e);
    } finally {
      metrics.waiting.add(System.nanoTime() - start);
    }
  }

  private @Nullable Object callAlone(InternalRow arguments) {
    metrics.calls.add(1);
    metrics.batches.add(1);
    long start = System.nanoTime();
    try {
      return invoker.apply(arguments);
    } finally {
      metrics.waiting.add(System.nanoTime() - start);
    }
  }

  /** A bad row counts towards the task's warning only if the query consumes it. */
  private BufferedRow.Deferred failure(
      String step, Throwable thrown, @Nullable UnsafeRow arguments) {
    return () -> {
      if (Failures.givesNull(binding.callee(), thrown)) {
        return null;
      }
      throw Failures.explain(
          binding, step, thrown, arguments == null ? null : cursorOver(arguments));
    };
  }

  private RowCursor cursorOver(UnsafeRow arguments) {
    return new RowCursor(binding.arguments(), arguments);
  }
}
