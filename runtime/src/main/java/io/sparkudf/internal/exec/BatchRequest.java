package io.sparkudf.internal.exec;

import static java.util.Objects.requireNonNull;

import io.sparkudf.SparkUdfException;
import io.sparkudf.internal.bind.Callee;
import io.sparkudf.internal.spi.BatchBody;
import io.sparkudf.internal.spi.MethodFailure;
import java.lang.reflect.Array;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import org.apache.spark.TaskContext;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * One call of a {@link BatchBody}'s method, for one row or many, from its start on a worker until
 * its results have been written.
 */
public abstract class BatchRequest {
  private static final long POLL_MILLIS = 100;

  /** The arguments of each row, until the method has been called. */
  protected final List<@Nullable Object[]> rows;

  private @Nullable Throwable failure;

  /** The call takes over the list of rows. */
  protected BatchRequest(List<@Nullable Object[]> rows) {
    this.rows = rows;
  }

  /** Takes an array with a result for each row, before the method can be called again. */
  protected abstract void write(Object results) throws Throwable;

  /** Tells the task that the call has ended. It runs once, on any thread. */
  protected abstract void announceEnd();

  /** What a call that has ended has thrown, if anything. */
  public final @Nullable Throwable failure() {
    return failure;
  }

  /**
   * Waits for the next call to end. By default Spark marks a cancelled task, but does not interrupt
   * it.
   */
  public static <T extends BatchRequest> T await(BlockingQueue<T> ended)
      throws InterruptedException {
    TaskContext task = TaskContext.get();
    while (task == null || !task.isInterrupted()) {
      T call = ended.poll(POLL_MILLIS, TimeUnit.MILLISECONDS);
      if (call != null) {
        return call;
      }
    }
    throw new InterruptedException("The task was cancelled.");
  }

  /** Calls the method. Gives the stage that the call still waits for, if any. */
  final @Nullable CompletionStage<?> run(
      Callee callee, Lease lease, Runnable whenReturned, Runnable whenOver) {
    BatchBody body = (BatchBody) callee.body();
    int count = rows.size();
    BiConsumer<@Nullable Object, @Nullable Throwable> finish =
        (returned, thrown) -> {
          Throwable problem = thrown != null ? thrown : tryToWrite(callee, returned, count);
          release(lease);
          whenOver.run();
          end(problem == null ? null : new MethodFailure(problem));
        };
    Object returned;
    try {
      try {
        returned = body.call(lease, rows);
      } finally {
        whenReturned.run();
      }
      rows.clear();
      if (body.isAsynchronous()) {
        CompletionStage<?> stage =
            (CompletionStage<?>)
                requireNonNull(returned, "The method returned null instead of a CompletionStage.");
        stage.whenComplete((value, thrown) -> finish.accept(value, unwrap(thrown)));
        return stage;
      }
    } catch (Throwable thrown) {
      finish.accept(null, thrown);
      return null;
    }
    finish.accept(returned, null);
    return null;
  }

  final void end(@Nullable Throwable thrown) {
    failure = thrown;
    announceEnd();
  }

  private @Nullable Throwable tryToWrite(Callee callee, @Nullable Object returned, int count) {
    try {
      write(
          ((BatchBody) callee.body()).batchSize() == 0
              ? new Object[] {returned}
              : oneForEachRow(callee, returned, count));
      return null;
    } catch (Throwable thrown) {
      return thrown;
    }
  }

  private static Object oneForEachRow(Callee callee, @Nullable Object returned, int count) {
    Object results = returned instanceof List ? ((List<?>) returned).toArray() : returned;
    if (results != null && Array.getLength(results) == count) {
      return results;
    }
    throw new SetUpException(
        callee.name(),
        String.format(
            Locale.ROOT,
            "it returned %s for a batch of length %d. Return one element for each row, in order.",
            results == null ? "null" : "a result of length " + Array.getLength(results),
            count),
        null);
  }

  private static @Nullable Throwable unwrap(@Nullable Throwable thrown) {
    return thrown instanceof CompletionException && thrown.getCause() != null
        ? thrown.getCause()
        : thrown;
  }

  /** A call that outlives its task closes the instance, and then has no task to fail. */
  private static void release(Lease lease) {
    try {
      lease.end();
    } catch (SparkUdfException | Error e) {
      // The call must end whatever happens, since its task may be waiting for it.
      LoggerFactory.getLogger(BatchRequest.class).error(e.getMessage(), e);
    }
  }
}
