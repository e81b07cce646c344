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

  private final BatchInvoker call;
  private final BlockingQueue<Batch> ended;
  private final int batchSize;
  private final int concurrency;

  /** With a cache, this holds the row in the window that has asked for each call. */
  private final Map<UnsafeRow, BufferedRow> askers = new HashMap<>();

  private @Nullable Batch open;
  private long openBytes;
  private int lastSize;
  private int unfinished;

  Batcher(BatchInvoker call, BlockingQueue<Batch> ended) {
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
  boolean add(BufferedRow buffered, InternalRow row, long maxBytes) {
    UnsafeRow arguments = call.argumentsOf(buffered, row);
    if (arguments == null) {
      return false;
    }
    BufferedRow asker = call.hasCache() ? askers.get(arguments) : null;
    if (asker != null) {
      join(buffered, requireNonNull(asker.batch), asker.index);
      return false;
    }
    @Nullable Object[] values = call.read(buffered, arguments);
    if (values == null) {
      return false;
    }
    Batch batch = open != null ? open : new Batch(call, lastSize, ended);
    open = batch;
    join(buffered, batch, batch.add(values, arguments));
    if (call.hasCache()) {
      askers.put(arguments, buffered);
    }
    buffered.bytes += (long) COPIES_OF_AN_ARGUMENT * arguments.getSizeInBytes();
    openBytes += buffered.bytes;
    return batch.size() == batchSize || openBytes * concurrency > maxBytes;
  }

  private static void join(BufferedRow buffered, Batch batch, int index) {
    buffered.batch = batch;
    buffered.index = index;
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
  void answer(BufferedRow buffered, Batch batch) {
    buffered.set(call.cell, call.contentOf(batch, buffered.index));
    buffered.bytes += batch.resultBytes() / batch.size();
    if (call.hasCache()) {
      askers.remove(batch.arguments(buffered.index), buffered);
    }
  }
}
