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
final class ReadAhead implements Lines {
  /** While a call is this many times slower than the others, they still have rows to work on. */
  private static final int ROUNDS_AHEAD = 32;

  /** Enough to fill batches under a guard that is seldom true. */
  private static final int MIN_ROWS = 16_384;

  private final Lines source;
  private final Frame frame;
  private final CallChoice choice;
  private final BlockingQueue<Batch> ended;
  private final ReadAheadMemory memory = ReadAheadMemory.ofThisTask();
  private final ArrayDeque<Line> window = new ArrayDeque<>();

  /** By the cell of each call that a row has needed. */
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

  ReadAhead(Lines source, Frame frame, CallChoice choice, BlockingQueue<Batch> ended) {
    this.source = source;
    this.frame = frame;
    this.choice = choice;
    this.ended = ended;
    this.batchers = new Batcher[frame.cellCount()];
    memory.join(this);
  }

  @Override
  public @Nullable Line next() {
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
      Line first = window.peek();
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
    Line line = null;
    try {
      line = source.next();
    } catch (Exception e) {
      sourceFailure = e;
    }
    if (line == null) {
      exhausted = true;
      for (Batcher batcher : batchers) {
        if (batcher != null) {
          submit(batcher);
        }
      }
      return;
    }
    // The guards see every row, since one of them may have state.
    CallCell call = choose(line);
    if (call != null && !line.has(call.cell)) {
      Batcher batcher = batcherOf(call);
      if (batcher.add(line, frame.rowOf(line), maxBytes)) {
        submit(batcher);
      }
    }
    window.add(line);
    bytes += line.bytes;
    fatalFailures += line.hasFatalFailure ? 1 : 0;
  }

  private @Nullable CallCell choose(Line line) {
    try {
      return choice.choose(frame, line);
    } catch (Exception keptInItsCell) {
      return null;
    }
  }

  private Batcher batcherOf(CallCell call) {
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

  private Line answer(Line line) {
    bytes -= line.bytes;
    fatalFailures -= line.hasFatalFailure ? 1 : 0;
    Batch batch = line.batch;
    if (batch != null) {
      line.batch = null;
      batcherOf(batch).answer(line, batch);
      line.hasFatalFailure |= line.index == 0 && batch.hasFatalFailure();
      if (--batch.waiting == 0) {
        bytes -= batch.resultBytes();
        fatalFailures -= batch.hasFatalFailure() ? 1 : 0;
      }
    }
    return line;
  }
}
