package io.sparkudf.internal.catalyst.tables;

import io.sparkudf.internal.exec.Closing;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.apache.spark.TaskContext;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.util.TaskCompletionListener;

/**
 * The streams and closeable iterators that a task has yet to exhaust. Each is closed exactly once:
 * by its reader, or else when the task ends, which may be on another thread.
 */
final class OpenSources {
  private final TaskContext task;
  private final Function<Throwable, RuntimeException> failure;
  private final List<AutoCloseable> open = new ArrayList<>();
  private boolean listening;
  private volatile boolean ended;

  OpenSources(TaskContext task, Function<Throwable, RuntimeException> failure) {
    this.task = task;
    this.failure = failure;
  }

  void add(AutoCloseable source) {
    synchronized (open) {
      open.add(source);
    }
    // Listeners run last to first, so the rows are closed before the instance that made them.
    if (!listening) {
      listening = true;
      TaskCompletionListener closer = completed -> closeAll();
      task.addTaskCompletionListener(closer);
    }
  }

  /** Whether the task's end has closed the sources, which a second thread may still be reading. */
  boolean areClosed() {
    return ended;
  }

  void close(AutoCloseable source) {
    if (take(source)) {
      try {
        Closing.withoutInterrupt(source);
      } catch (Exception e) {
        throw failure.apply(e);
      }
    }
  }

  /** By identity, since a user's iterator may define {@code equals}. */
  @SuppressWarnings("ReferenceEquality")
  private boolean take(AutoCloseable source) {
    synchronized (open) {
      for (int i = open.size() - 1; i >= 0; i--) {
        if (open.get(i) == source) {
          open.remove(i);
          return true;
        }
      }
      return false;
    }
  }

  private void closeAll() {
    ended = true;
    List<AutoCloseable> left;
    synchronized (open) {
      left = new ArrayList<>(open);
    }
    Exception first = null;
    for (AutoCloseable source : left) {
      try {
        close(source);
      } catch (Exception e) {
        first = first == null ? e : first;
      }
    }
    if (first != null) {
      Platform.throwException(first);
    }
  }
}
