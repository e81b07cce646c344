package io.sparkudf.internal.catalyst.batches;

import static java.util.Objects.requireNonNull;

import io.sparkudf.internal.exec.BatchCall;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.unsafe.Platform;
import org.jspecify.annotations.Nullable;

/**
 * Fills one call's cell. It reads rows ahead, gathers them into batches and starts their calls, and
 * gives the rows on in their order as their calls end. It throws nothing before the rows that came
 * first have been consumed.
 */
final class ReadAhead implements Lines {
  /** While a call is this many times slower than the others, they still have rows to work on. */
  private static final int ROUNDS_AHEAD = 32;

  /** Enough to fill batches under a guard that is seldom true. */
  private static final int MIN_ROWS = 16_384;

  /** An argument is held as Catalyst's bytes, and as Java values that may take twice as many. */
  private static final int COPIES_OF_AN_ARGUMENT = 3;

  private final Lines source;
  private final Frame frame;
  private final Predicate<InternalRow> guard;
  private final CallCell call;
  private final int batchSize;
  private final int maxUnfinished;
  private final long maxRows;
  private final long maxBytes;

  private final ArrayDeque<Line> window = new ArrayDeque<>();
  private final Semaphore ended = new Semaphore(0);
  private final AtomicLong resultBytes = new AtomicLong();

  /** With a cache, the row in the window that has asked for each call. */
  private final Map<UnsafeRow, Line> askers = new HashMap<>();

  private @Nullable Batch open;
  private int lastSize;
  private long openBytes;
  private long rowBytes;
  private int unfinished;
  private boolean exhausted;
  private @Nullable Exception sourceFailure;

  ReadAhead(Lines source, Frame frame, Predicate<InternalRow> guard, CallCell call, long maxBytes) {
    this.source = source;
    this.frame = frame;
    this.guard = guard;
    this.call = call;
    this.batchSize = Math.max(1, call.body.batchSize());
    // Each worker finds its next call queued, so that it never waits for this thread.
    this.maxUnfinished = 2 * call.body.concurrency();
    this.maxRows = Math.max(MIN_ROWS, (long) ROUNDS_AHEAD * call.body.concurrency() * batchSize);
    this.maxBytes = maxBytes;
  }

  @Override
  public @Nullable Line next() {
    if (hasRoom()) {
      readOne();
    }
    while (!exhausted || !window.isEmpty()) {
      Line first = window.peek();
      if (first != null && (first.batch == null || first.batch.isDone())) {
        return answer(window.remove());
      } else if (first == null || hasRoom()) {
        readOne();
      } else if (first.batch == open) {
        submit();
      } else if (!requireNonNull(first.batch).isDone()) {
        // Asked again, since hasRoom may have taken the signal of its end.
        await();
      }
    }
    if (sourceFailure != null) {
      Platform.throwException(sourceFailure);
    }
    return null;
  }

  private boolean hasRoom() {
    if (unfinished >= maxUnfinished) {
      unfinished -= ended.drainPermits();
    }
    return !exhausted
        && unfinished < maxUnfinished
        && window.size() < maxRows
        && rowBytes + resultBytes.get() < maxBytes;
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
      submit();
      return;
    }
    if (!line.has(call.cell)) {
      ask(line);
    }
    window.add(line);
    rowBytes += line.bytes;
  }

  private void ask(Line line) {
    InternalRow row = frame.rowOf(line);
    UnsafeRow arguments = passesGuard(row) ? call.argumentsOf(line, row) : null;
    if (arguments == null) {
      return;
    }
    Line asker = call.hasCache() ? askers.get(arguments) : null;
    if (asker != null) {
      join(line, requireNonNull(asker.batch), asker.index);
      return;
    }
    @Nullable Object[] values = call.read(line, arguments);
    if (values == null) {
      return;
    }
    Batch batch = open != null ? open : new Batch(call, lastSize, ended, resultBytes);
    open = batch;
    join(line, batch, batch.add(values, arguments));
    if (call.hasCache()) {
      askers.put(arguments, line);
    }
    line.bytes += (long) COPIES_OF_AN_ARGUMENT * arguments.getSizeInBytes();
    openBytes += line.bytes;
    if (batch.size() == batchSize || openBytes > maxBytes / call.body.concurrency()) {
      submit();
    }
  }

  private boolean passesGuard(InternalRow row) {
    try {
      return guard.test(row);
    } catch (Exception keptInItsCell) {
      return false;
    }
  }

  private static void join(Line line, Batch batch, int index) {
    line.batch = batch;
    line.index = index;
    batch.waiting++;
  }

  private void submit() {
    if (open != null) {
      call.submit(open);
      unfinished++;
      lastSize = open.size();
      open = null;
      openBytes = 0;
    }
  }

  private void await() {
    long start = System.nanoTime();
    try {
      BatchCall.await(ended);
      unfinished--;
    } catch (InterruptedException e) {
      Platform.throwException(e);
    } finally {
      call.metrics.waiting.add(System.nanoTime() - start);
    }
  }

  private Line answer(Line line) {
    rowBytes -= line.bytes;
    Batch batch = line.batch;
    if (batch != null) {
      line.batch = null;
      line.set(call.cell, call.contentOf(batch, line.index));
      line.bytes += batch.resultBytes() / batch.size();
      if (call.hasCache()) {
        askers.remove(batch.arguments(line.index), line);
      }
      if (--batch.waiting == 0) {
        resultBytes.addAndGet(-batch.resultBytes());
      }
    }
    return line;
  }
}
