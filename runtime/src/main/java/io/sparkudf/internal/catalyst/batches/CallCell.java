package io.sparkudf.internal.catalyst.batches;

import io.sparkudf.internal.bind.Binding;
import io.sparkudf.internal.catalyst.expressions.BoundMethodCall;
import io.sparkudf.internal.catalyst.expressions.Invoker;
import io.sparkudf.internal.catalyst.values.RowCursor;
import io.sparkudf.internal.exec.Failures;
import io.sparkudf.internal.exec.ResultCache;
import io.sparkudf.internal.spi.BatchBody;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.jspecify.annotations.Nullable;

/** The cell of one call in one task: reads its arguments, and turns outcomes into contents. */
final class CallCell implements Function<InternalRow, @Nullable Object> {
  final int cell;
  final BatchBody body;
  final Binding binding;
  final Metrics metrics;

  /** Null if the arguments are just the input's columns, whose copy then serves for both. */
  private final @Nullable UnsafeProjection toArguments;

  private final Invoker invoker;
  private final @Nullable ResultCache<InternalRow> cache;

  CallCell(
      int cell, BoundMethodCall call, @Nullable UnsafeProjection toArguments, Metrics metrics) {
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

  /** The arguments of a row that needs a call; else null, and the cell is set. */
  @Nullable UnsafeRow argumentsOf(Line line, InternalRow row) {
    UnsafeRow arguments;
    try {
      arguments = toArguments == null ? line.input : toArguments.apply(row).copy();
    } catch (Exception e) {
      line.set(cell, Line.failure(e));
      return null;
    }
    if (cache != null && cache.has(arguments)) {
      line.set(cell, cache.get(arguments));
      return null;
    }
    return arguments;
  }

  /** The arguments as Java values; else null, and the cell is set. */
  @Nullable Object @Nullable [] read(Line line, UnsafeRow arguments) {
    try {
      @Nullable Object[] values = body.read(new RowCursor(binding.arguments(), arguments));
      if (values == null) {
        line.set(cell, null);
      }
      return values;
    } catch (Throwable e) {
      line.set(cell, failure("the call", e, arguments));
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
        return failure("the call", (Throwable) result, arguments);
      }
      if (cache != null) {
        cache.remember(arguments, result);
      }
      return result;
    }
    if (batch.size() == 1) {
      return failure("the call", thrown, arguments);
    }
    return body.signature().isDeterministic() && batch.mayHaveABadRow()
        ? (Line.Deferred) () -> callAlone(arguments)
        : failure("the call for a batch of " + batch.size() + " rows", thrown, null);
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

  private Line.@Nullable Deferred failure(
      String step, Throwable thrown, @Nullable UnsafeRow arguments) {
    if (Failures.givesNull(binding.callee(), thrown)) {
      return null;
    }
    return () -> {
      throw Failures.explain(
          binding,
          step,
          thrown,
          arguments == null ? null : new RowCursor(binding.arguments(), arguments));
    };
  }
}
