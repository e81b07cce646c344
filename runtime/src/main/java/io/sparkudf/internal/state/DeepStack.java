package io.sparkudf.internal.state;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.apache.spark.TaskContext;
import org.apache.spark.TaskContext$;

/** Stores or reads a state that is too deep for a task's stack, on a thread with a larger one. */
final class DeepStack {
  /** How many objects deep a state may be on the task's own thread. */
  static final int SHALLOW = 128;

  static final int MAX_DEPTH = 100_000;

  /** The system commits only the pages that are used. */
  private static final long STACK_BYTES = 512L << 20;

  /** Unwinds a writer that has reached its depth. */
  static final class TooDeep extends RuntimeException {
    private static final long serialVersionUID = 1L;

    TooDeep() {
      super(null, null, false, false);
    }
  }

  interface Work<T> {
    T run(int maxDepth) throws Throwable;
  }

  private DeepStack() {}

  /** Nothing counts the depth within a serial form, so an overflow there means the same. */
  static <T> T ifNeeded(Work<T> work) throws Throwable {
    try {
      return work.run(SHALLOW);
    } catch (TooDeep | StackOverflowError e) {
      return run(work);
    }
  }

  static <T> T run(Work<T> work) throws Throwable {
    CompletableFuture<T> result = new CompletableFuture<>();
    TaskContext task = TaskContext.get();
    Runnable job =
        () -> {
          // A serial form or an adapter may ask for the task, as Spark's settings do.
          TaskContext$.MODULE$.setTaskContext(task);
          try {
            result.complete(work.run(MAX_DEPTH));
          } catch (TooDeep | StackOverflowError e) {
            result.completeExceptionally(
                new Unstorable(
                    "is more than 100,000 objects deep. Keep a long chain in a list, or write"
                        + " adapters that flatten it"));
          } catch (Throwable e) {
            result.completeExceptionally(e);
          }
        };
    Thread thread = new Thread(null, job, "sparkudf-deep-state", STACK_BYTES);
    thread.setDaemon(true);
    thread.start();
    try {
      thread.join();
    } catch (InterruptedException cancelled) {
      thread.interrupt();
      Thread.currentThread().interrupt();
    }
    try {
      // An interrupt does not end the wait, since the work uses what belongs to this thread.
      return result.join();
    } catch (CompletionException e) {
      throw requireNonNull(e.getCause());
    }
  }
}
