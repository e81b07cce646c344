package io.sparkudf.internal.catalyst.batches;

import io.sparkudf.internal.catalyst.values.CatalystFormat;
import io.sparkudf.internal.catalyst.values.UnsafeKeys;
import io.sparkudf.internal.cursors.SingleWriter;
import io.sparkudf.internal.exec.BatchCall;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.jspecify.annotations.Nullable;

/** The rows of one call of a method, and then their results in Catalyst's form. */
final class Batch extends BatchCall {
  /** How many rows of its {@link ReadAhead} wait for it. With a cache, some may share a result. */
  int waiting;

  private final CallCell call;

  private final List<UnsafeRow> arguments;
  private final AtomicLong heldBytes;
  private @Nullable Object[] results = {};
  private long resultBytes;

  /** The size of the results is added to {@code heldBytes} before {@code ended} is released. */
  Batch(CallCell call, int likelySize, Semaphore ended, AtomicLong heldBytes) {
    super(new ArrayList<>(likelySize), ended);
    this.call = call;
    this.arguments = new ArrayList<>(likelySize);
    this.heldBytes = heldBytes;
  }

  /** Adds a row, and gives its index. */
  int add(@Nullable Object[] values, UnsafeRow sqlValues) {
    rows.add(values);
    arguments.add(sqlValues);
    return arguments.size() - 1;
  }

  int size() {
    return arguments.size();
  }

  UnsafeRow arguments(int index) {
    return arguments.get(index);
  }

  /** A row's result, or the {@link Throwable} of its conversion. */
  @Nullable Object result(int index) {
    return results[index];
  }

  long resultBytes() {
    return resultBytes;
  }

  @Override
  protected void write(Object returned) {
    @Nullable Object[] written = new Object[size()];
    long bytes = 0;
    for (int i = 0; i < written.length; i++) {
      try {
        SingleWriter out = new SingleWriter(CatalystFormat.SHARED, call.binding.result());
        call.body.write(out, returned, i);
        written[i] = out.result();
        bytes += UnsafeKeys.sizeOf(written[i]);
      } catch (Throwable e) {
        written[i] = e;
      }
    }
    results = written;
    resultBytes = bytes;
    heldBytes.addAndGet(bytes);
  }
}
