package io.sparkudf.internal.catalyst.batches;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.concurrent.BlockingQueue;
import org.apache.spark.unsafe.Platform;
import org.jspecify.annotations.Nullable;

/**
 * Fills the cells of calls. It reads rows ahead and starts their calls, and gives the rows on in
 * their order as their calls end. It throws nothing before the rows that came first have been
 * consumed.
 *
 * <p>A batch has ended only once this thread has taken it from the queue. So the batch that it
 * waits for is always still to come.
 */
final class ReadAhead implements BufferedRows {
  /** While a call is this many times slower than the others, they still have rows to work on. */
  private static final int ROUNDS_AHEAD = 32;

  /** Enough to fill batches under a guard that is seldom true. */
  private static final int MIN_ROWS = 16_384;

  private final BufferedRows source;
  private final CellEvaluator evaluator;
  private final CellSelector choice;
  private final BlockingQueue<Batch> ended;
  private final ReadAheadMemory memory = ReadAheadMemory.ofThisTask();
  private final ArrayDeque<BufferedRow> window = new ArrayDeque<>();

  /** Each call that a row has needed has one, at the index of its cell. */
  private final @Nullable Batcher[] batchers;

  private long maxRows = MIN_ROWS;
  private long maxBytes;
  private long bytes;
  private int saturatedBatchers;

  /**
   * How many failures in the window will end the query if it consumes them. More calls would only
   * add to the load on a service that is in trouble.
   */
  private int fatalFailures;

  private boolean exhausted;
  private @Nullable Exception sourceFailure;

  ReadAhead(
      BufferedRows source,
      CellEvaluator evaluator,
      CellSelector choice,
      BlockingQueue<Batch> ended) {
    this.source = source;
    this.evaluator = evaluator;
    this.choice = choice;
    this.ended = ended;
    this.batchers = new Batcher[evaluator.cellCount()];
    memory.join(this);
  }

  @Override
  public @Nullable BufferedRow next() {
    if (maxBytes == 0) {
      // By now the operators above this one have joined too.
      maxBytes = memory.share();
    }
    if (hasRoom()) {
      readOne();
    }
    while (!exhausted || !window.isEmpty()) {
      for (Batch batch = ended.poll(); batch != null; batch = ended.poll()) {
        receive(batch);
      }
      BufferedRow first = window.peek();
      Batch needed = first == null ? null : first.batch;
      if (first != null && (needed == null || needed.isReceived)) {
        return answer(window.remove());
      } else if (needed == null || hasRoom()) {
        readOne();
      } else if (batcherOf(needed).isFilling(needed)) {
        submit(batcherOf(needed));
      } else {
        receive(needed.call.await(ended));
      }
    }
    memory.leave(this);
    if (sourceFailure != null) {
      Platform.throwException(sourceFailure);
    }
    return null;
  }

  private boolean hasRoom() {
    return !exhausted
        && saturatedBatchers == 0
        && fatalFailures == 0
        && window.size() < maxRows
        && bytes < maxBytes;
  }

  private void readOne() {
    BufferedRow buffered = null;
    try {
      buffered = source.next();
    } catch (Exception e) {
      sourceFailure = e;
    }
    if (buffered == null) {
      exhausted = true;
      for (Batcher batcher : batchers) {
        if (batcher != null) {
          submit(batcher);
        }
      }
      return;
    }
    // The guards see every row, since one of them may have state.
    BatchInvoker call = choose(buffered);
    if (call != null && !buffered.has(call.cell)) {
      Batcher batcher = batcherOf(call);
      if (batcher.add(buffered, evaluator.rowOf(buffered), maxBytes)) {
        submit(batcher);
      }
    }
    window.add(buffered);
    bytes += buffered.bytes;
    fatalFailures += buffered.hasFatalFailure ? 1 : 0;
  }

  private @Nullable BatchInvoker choose(BufferedRow buffered) {
    try {
      return choice.choose(evaluator, buffered);
    } catch (Exception keptInItsCell) {
      return null;
    }
  }

  private Batcher batcherOf(BatchInvoker call) {
    Batcher batcher = batchers[call.cell];
    if (batcher == null) {
      batcher = new Batcher(call, ended);
      batchers[call.cell] = batcher;
      maxRows = Math.max(maxRows, ROUNDS_AHEAD * batcher.rowsInARound());
    }
    return batcher;
  }

  private Batcher batcherOf(Batch batch) {
    return requireNonNull(batchers[batch.call.cell]);
  }

  private void submit(Batcher batcher) {
    boolean wasSaturated = batcher.isSaturated();
    batcher.submit();
    saturatedBatchers += !wasSaturated && batcher.isSaturated() ? 1 : 0;
    maxBytes = memory.share();
  }

  private void receive(Batch batch) {
    Batcher batcher = batcherOf(batch);
    boolean wasSaturated = batcher.isSaturated();
    batcher.countEnd();
    saturatedBatchers -= wasSaturated && !batcher.isSaturated() ? 1 : 0;
    batch.isReceived = true;
    bytes += batch.resultBytes();
    fatalFailures += batch.hasFatalFailure() ? 1 : 0;
  }

  private BufferedRow answer(BufferedRow buffered) {
    bytes -= buffered.bytes;
    fatalFailures -= buffered.hasFatalFailure ? 1 : 0;
    Batch batch = buffered.batch;
    if (batch != null) {
      buffered.batch = null;
      batcherOf(batch).answer(buffered, batch);
      buffered.hasFatalFailure |= buffered.index == 0 && batch.hasFatalFailure();
      if (--batch.waiting == 0) {
        bytes -= batch.resultBytes();
        fatalFailures -= batch.hasFatalFailure() ? 1 : 0;
      }
    }
    return buffered;
  }
}
