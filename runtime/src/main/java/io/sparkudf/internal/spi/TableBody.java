package io.sparkudf.internal.spi;

import java.util.Iterator;
import java.util.stream.BaseStream;
import org.jspecify.annotations.Nullable;

/**
 * The body of a table function. Its signature's result is an array of the rows. The direct path
 * reads them one at a time; {@link #invoke} collects them, for the callers that need all at once.
 */
public abstract class TableBody extends ScalarBody {
  /** The name of the only column, where a row is not a struct. */
  public static final String VALUE_COLUMN = "value";

  private static final long serialVersionUID = 1L;

  /** Reads the arguments and calls the method. Gives its stream or iterator; null for no rows. */
  public abstract @Nullable Object open(Target target, In in) throws Throwable;

  public abstract void writeRow(@Nullable Object row, Out out) throws Throwable;

  /** The rows of what {@link #open} gave. The caller closes that, if it is closeable. */
  public static Iterator<?> rowsOf(Object source) {
    return source instanceof BaseStream
        ? ((BaseStream<?, ?>) source).iterator()
        : (Iterator<?>) source;
  }

  @Override
  @SuppressWarnings("try") // The second resource is there only to be closed.
  public final @Nullable Object invoke(
      Cursors cursors,
      @Nullable Object first,
      @Nullable Object second,
      @Nullable Object @Nullable [] rest)
      throws Throwable {
    try (Lease lease = new Lease(cursors.target())) {
      Object source = open(lease, cursors.arguments(first, second, rest));
      if (source == null) {
        return null;
      }
      try (AutoCloseable closed = source instanceof AutoCloseable ? (AutoCloseable) source : null) {
        Out out = cursors.newResult();
        Out array = out.startArray(0);
        for (Iterator<?> rows = rowsOf(source); rows.hasNext(); ) {
          writeRow(rows.next(), array);
        }
        out.end(array);
        return cursors.valueOf(out);
      } catch (Exception e) {
        throw new MethodFailure(e);
      }
    }
  }

  /** Keeps the set-up's instance open after the method has returned, since its rows may use it. */
  private static final class Lease implements Target, AutoCloseable {
    private final Target target;
    private boolean held;

    Lease(Target target) {
      this.target = target;
    }

    @Override
    public Object acquire() {
      Object instance = target.acquire();
      held = true;
      return instance;
    }

    @Override
    public void release() {}

    @Override
    public void close() {
      if (held) {
        target.release();
      }
    }
  }
}
