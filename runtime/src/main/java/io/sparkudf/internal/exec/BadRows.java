package io.sparkudf.internal.exec;

import io.sparkudf.internal.bind.Callee;
import io.sparkudf.internal.spi.BatchBody;
import io.sparkudf.internal.spi.MethodFailure;
import io.sparkudf.internal.types.ConversionException;
import java.time.DateTimeException;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.spark.TaskContext;
import org.apache.spark.TaskKilledException;
import org.slf4j.LoggerFactory;

/**
 * The one rule for whether a row is to blame for a failure. It is if its values cannot be
 * converted, or if the method throws one of the function's {@code badRows}.
 */
public final class BadRows {
  private static final List<Class<?>> ANY_EXCEPTION = Collections.singletonList(Exception.class);

  /** Any other failure of a batched or concurrent function is usually that of its service. */
  private static final List<Class<?>> BAD_ARGUMENTS =
      Arrays.asList(
          IllegalArgumentException.class, ArithmeticException.class, DateTimeException.class);

  private static final PerTask<Tally> TALLIES = new PerTask<>(Tally::log);

  private BadRows() {}

  /** Whether a failure blames the row, or one of the rows of a batch. */
  public static boolean areToBlame(Callee callee, Throwable thrown) {
    Throwable cause = MethodFailure.unwrap(thrown);
    if (cause instanceof ConversionException) {
      return cause.getCause() == null
          ? !((ConversionException) cause).isWrongType()
          : couldBlameARow(cause.getCause());
    }
    return isOfTheMethod(thrown) && !isUnsplittable(callee) && isListed(callee, cause);
  }

  /** What an error should add about a failure that {@code badRows} could have blamed on a row. */
  static String advice(Callee callee, Throwable thrown) {
    if (!isOfTheMethod(thrown) || !(callee.isNullOnFailure() || hasBatches(callee))) {
      return "";
    }
    Throwable cause = MethodFailure.unwrap(thrown);
    if (isUnsplittable(callee)) {
      return " A batch of a function with deterministic = false is never called again, so no row"
          + " can be blamed.";
    }
    return isListed(callee, cause)
        ? ""
        : " If that exception means a bad row, list it in the annotation: badRows = "
            + cause.getClass().getSimpleName()
            + ".class.";
  }

  /** Counts a NULL that a {@code try_} form gives, for the task's warning. */
  static void count(Callee callee, Class<?> exception) {
    TaskContext task = TaskContext.get();
    if (task != null) {
      TALLIES
          .get(task, callee.name(), () -> new Tally(callee.name(), exception))
          .rows
          .incrementAndGet();
    }
  }

  private static boolean isOfTheMethod(Throwable thrown) {
    return thrown instanceof MethodFailure && couldBlameARow(MethodFailure.unwrap(thrown));
  }

  private static boolean couldBlameARow(Throwable cause) {
    return cause instanceof Exception
        && !(cause instanceof InterruptedException
            || cause instanceof TaskKilledException
            || cause instanceof SetUpException);
  }

  private static boolean isListed(Callee callee, Throwable cause) {
    List<Class<?>> listed = callee.signature().badRows();
    if (listed == null) {
      listed = callee.body() instanceof BatchBody ? BAD_ARGUMENTS : ANY_EXCEPTION;
    }
    return listed.stream().anyMatch(type -> type.isInstance(cause));
  }

  /** This holds for a batch of one row too, or the outcome would depend on where batches end. */
  private static boolean isUnsplittable(Callee callee) {
    return hasBatches(callee) && !callee.signature().isDeterministic();
  }

  private static boolean hasBatches(Callee callee) {
    return callee.body() instanceof BatchBody && ((BatchBody) callee.body()).batchSize() > 0;
  }

  private static final class Tally {
    final AtomicLong rows = new AtomicLong();
    private final String function;
    private final Class<?> firstException;

    Tally(String function, Class<?> firstException) {
      this.function = function;
      this.firstException = firstException;
    }

    void log() {
      LoggerFactory.getLogger("io.sparkudf")
          .warn(
              "{} gave NULL for bad rows in this task. Count: {}. First exception: {}.",
              function,
              rows,
              firstException.getName());
    }
  }
}
