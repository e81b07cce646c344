package io.sparkudf.internal.catalyst.batches;

import io.sparkudf.internal.catalyst.values.CatalystFormat;
import io.sparkudf.internal.catalyst.values.UnsafeKeys;
import io.sparkudf.internal.cursors.SingleWriter;
import io.sparkudf.internal.exec.BadRows;
import io.sparkudf.internal.exec.BatchRequest;
import io.sparkudf.internal.spi.MethodFailure;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.jspecify.annotations.Nullable;

/** The rows of one call of a method, and then their results in Catalyst's form. */
final class Batch extends BatchRequest {
  /** How many rows of its {@link ReadAhead} wait for it. With a cache, some may share a result. */
  int waiting;

  /** Whether the task's thread has taken it from the queue, and so may read its outcome. */
  boolean isReceived;

  final BatchInvoker call;

  /** The batches that stand in for one that has a bad row, once the query needs one of its rows. */
  final List<Batch> halves = new ArrayList<>(0);

  final BlockingQueue<Batch> ended;

  private final List<UnsafeRow> arguments;
  private @Nullable Object[] results = {};
  private long resultBytes;

  /** The batch adds itself to {@code ended} when its call has ended. */
  Batch(BatchInvoker call, int likelySize, BlockingQueue<Batch> ended) {
    super(new ArrayList<>(likelySize));
    this.call = call;
    this.arguments = new ArrayList<>(likelySize);
    this.ended = ended;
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

  /** Whether the call has failed through no row's fault. */
  boolean hasFatalFailure() {
    Throwable thrown = failure();
    return thrown != null && !BadRows.areToBlame(call.binding.callee(), thrown);
  }

  @Override
  protected void announceEnd() {
    ended.add(this);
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
        written[i] = new MethodFailure(e);
      }
    }
    results = written;
    resultBytes = bytes;
  }
}
