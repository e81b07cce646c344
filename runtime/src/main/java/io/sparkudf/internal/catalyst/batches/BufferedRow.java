package io.sparkudf.internal.catalyst.batches;

import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.unsafe.Platform;
import org.jspecify.annotations.Nullable;

/** A row on its way through a {@link BatchPlan}. */
final class BufferedRow {
  /** The objects of a row, its arguments and its result, apart from their data. */
  private static final int OVERHEAD_BYTES = 256;

  private static final Object NULL = new Object();

  /** The content of a cell that has work left when it is read, or that throws. */
  interface Deferred {
    @Nullable Object get();
  }

  final UnsafeRow input;

  /** What {@code input_file_name()} and its like give on this row. */
  final InputFiles.Block fileBlock;

  long bytes;

  /** While the row waits in a {@link ReadAhead}, this batch answers it, at {@link #index}. */
  @Nullable Batch batch;

  int index;

  /** Whether it is the first row of a call that has failed through no row's fault. */
  boolean hasFatalFailure;

  private final @Nullable Object[] cells;

  BufferedRow(UnsafeRow input, InputFiles.Block fileBlock, int cellCount) {
    this.input = input;
    this.fileBlock = fileBlock;
    this.bytes = OVERHEAD_BYTES + (long) input.getSizeInBytes() + (long) Integer.BYTES * cellCount;
    this.cells = new Object[cellCount];
  }

  /** A failure that counts only if the query reads the cell, as it would have computed it. */
  static Deferred failure(Throwable thrown) {
    return () -> {
      Platform.throwException(thrown);
      return null;
    };
  }

  boolean has(int cell) {
    return cells[cell] != null;
  }

  void set(int cell, @Nullable Object content) {
    cells[cell] = content == null ? NULL : content;
  }

  /** The value or the {@link Deferred} in a cell that has been set. */
  @SuppressWarnings("ReferenceEquality")
  @Nullable Object get(int cell) {
    return cells[cell] == NULL ? null : cells[cell];
  }
}
