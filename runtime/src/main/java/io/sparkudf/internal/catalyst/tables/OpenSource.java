package io.sparkudf.internal.catalyst.tables;

import io.sparkudf.internal.bind.Binding;
import io.sparkudf.internal.exec.Closing;
import io.sparkudf.internal.exec.Failures;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.spark.TaskContext;
import org.apache.spark.TaskKilledException;
import org.apache.spark.util.TaskCompletionListener;
import org.apache.spark.util.UninterruptibleThread;
import org.jspecify.annotations.Nullable;

/**
 * Holds the stream or closeable iterator that is being read. Each is closed exactly once: by its
 * reader, or else when the task ends, which may be on another thread.
 */
final class OpenSource {
  private final Binding binding;
  private final TaskContext task = TaskContext.get();
  private final AtomicReference<@Nullable AutoCloseable> source = new AtomicReference<>();
  private boolean listening;
  private volatile boolean taskHasEnded;

  /** Whether a thread other than the task's own is reading a row. */
  private volatile boolean lent;

  OpenSource(Binding binding) {
    this.binding = binding;
  }

  /** The one before it must have been closed. */
  void hold(AutoCloseable opened) {
    source.set(opened);
    // Listeners run last to first, so the rows are closed before the instance that made them.
    if (!listening) {
      listening = true;
      TaskCompletionListener closer =
          completed -> {
            taskHasEnded = true;
            if (!lent) {
              close();
            }
          };
      task.addTaskCompletionListener(closer);
    }
  }

  /**
   * Spark looks for a cancellation only as it reads its input, which may be never again. And a
   * thread that feeds another process can outlive its task.
   */
  void startStep() {
    // A task ends on its own thread, which is of this class, and so never during its own step.
    if (listening && !(Thread.currentThread() instanceof UninterruptibleThread)) {
      lent = true;
    }
    if (task.isInterrupted() || taskHasEnded) {
      close();
      throw new TaskKilledException();
    }
  }

  /** Closes the source if the task has ended during the step, and so has left that to us. */
  void endStep() {
    if (listening && lent) {
      lent = false;
      if (taskHasEnded) {
        close();
      }
    }
  }

  void close() {
    AutoCloseable taken = source.get() == null ? null : source.getAndSet(null);
    if (taken != null) {
      try {
        Closing.withoutInterrupt(taken);
      } catch (Exception e) {
        throw Failures.explain(binding, "closing its rows", e, null);
      }
    }
  }
}
