package io.sparkudf.internal.catalyst.batches;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.jspecify.annotations.Nullable;

/** Gathers the rows that need one call into batches, for one {@link ReadAhead}. */
final class Batcher {
  /** An argument is held as Catalyst's bytes, and as Java values that may take twice as many. */
  private static final int COPIES_OF_AN_ARGUMENT = 3;

  private final CallCell call;
  private final BlockingQueue<Batch> ended;
  private final int batchSize;
  private final int concurrency;

  /** With a cache, the row in the window that has asked for each call. */
  private final Map<UnsafeRow, Line> askers = new HashMap<>();

  private @Nullable Batch open;
  private long openBytes;
  private int lastSize;
  private int unfinished;

  Batcher(CallCell call, BlockingQueue<Batch> ended) {
    this.call = call;
    this.ended = ended;
    this.batchSize = Math.max(1, call.body.batchSize());
    this.concurrency = call.body.concurrency();
  }

  /** How many rows keep all the workers busy once. */
  long rowsInARound() {
    return (long) concurrency * batchSize;
  }

  /** Whether each worker has a call and finds its next one queued. */
  boolean isSaturated() {
    return unfinished >= 2 * concurrency;
  }

  /** Sets a row's cell, or gives it a place in a batch. Says whether a batch is now full. */
  boolean add(Line line, InternalRow row, long maxBytes) {
    UnsafeRow arguments = call.argumentsOf(line, row);
    if (arguments == null) {
      return false;
    }
    Line asker = call.hasCache() ? askers.get(arguments) : null;
    if (asker != null) {
      join(line, requireNonNull(asker.batch), asker.index);
      return false;
    }
    @Nullable Object[] values = call.read(line, arguments);
    if (values == null) {
      return false;
    }
    Batch batch = open != null ? open : new Batch(call, lastSize, ended);
    open = batch;
    join(line, batch, batch.add(values, arguments));
    if (call.hasCache()) {
      askers.put(arguments, line);
    }
    line.bytes += (long) COPIES_OF_AN_ARGUMENT * arguments.getSizeInBytes();
    openBytes += line.bytes;
    return batch.size() == batchSize || openBytes * concurrency > maxBytes;
  }

  private static void join(Line line, Batch batch, int index) {
    line.batch = batch;
    line.index = index;
    batch.waiting++;
  }

  boolean isFilling(Batch batch) {
    return batch == open;
  }

  /** Starts the call for the rows that it has gathered, if there are any. */
  void submit() {
    if (open != null) {
      call.submit(open);
      unfinished++;
      lastSize = open.size();
      open = null;
      openBytes = 0;
    }
  }

  void countEnd() {
    unfinished--;
  }

  /** Sets a row's cell from its batch, which has ended. */
  void answer(Line line, Batch batch) {
    line.set(call.cell, call.contentOf(batch, line.index));
    line.bytes += batch.resultBytes() / batch.size();
    if (call.hasCache()) {
      askers.remove(batch.arguments(line.index), line);
    }
  }
}
