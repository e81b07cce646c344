package io.sparkudf.internal.spi;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The body of a scalar function with a {@code batchSize} or a {@code concurrency}. Reading, calling
 * and writing are separate steps, so that rows can be gathered and calls made on other threads.
 */
public abstract class BatchBody extends ScalarBody {
  private static final long serialVersionUID = 1L;

  /** The most rows in a call; 0 if the method takes one row and no lists. */
  public int batchSize() {
    return 0;
  }

  /** The most calls in flight in a task. */
  public int concurrency() {
    return 1;
  }

  /** Whether the method returns a {@code CompletionStage}. */
  public boolean isAsynchronous() {
    return false;
  }

  /** One row's arguments, or null if the NULL rule prevents a call. */
  public abstract @Nullable Object @Nullable [] read(In in) throws Throwable;

  /** Calls the method with rows that {@link #read} gave, and gives what it returned. */
  public abstract @Nullable Object call(Target target, List<@Nullable Object[]> rows)
      throws Throwable;

  /** Writes one row's element of an array of results. */
  public abstract void write(Out out, Object results, int index) throws Throwable;

  @Override
  public final @Nullable Object invoke(
      Cursors cursors,
      @Nullable Object first,
      @Nullable Object second,
      @Nullable Object @Nullable [] rest)
      throws Throwable {
    @Nullable Object[] row = read(cursors.arguments(first, second, rest));
    if (row == null) {
      return null;
    }
    Out out = cursors.newResult();
    ((BatchTarget) cursors.target()).callAlone(row, out);
    return cursors.valueOf(out);
  }
}
