package io.sparkudf.internal.exec;

import io.sparkudf.internal.bind.Callee;
import io.sparkudf.internal.spi.BatchBody;
import io.sparkudf.internal.spi.MethodFailure;
import io.sparkudf.internal.types.ConversionException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.SocketException;
import java.nio.channels.ClosedChannelException;
import java.nio.channels.UnresolvedAddressException;
import java.sql.SQLException;
import java.sql.SQLNonTransientConnectionException;
import java.sql.SQLRecoverableException;
import java.sql.SQLTransientException;
import java.time.DateTimeException;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Predicate;
import org.apache.spark.TaskContext;
import org.apache.spark.TaskKilledException;
import org.slf4j.LoggerFactory;

/**
 * The one rule for whether a row is to blame for a failure. It is if its values cannot be
 * converted, or if the method throws one of the function's {@code badRows}.
 */
public final class BadRows {
  /** Any other failure of a batched or concurrent function is usually that of its service. */
  private static final List<Class<?>> BAD_ARGUMENTS =
      Arrays.asList(
          IllegalArgumentException.class, ArithmeticException.class, DateTimeException.class);

  /** Some clients report these as an {@code IllegalArgumentException}, or as its cause. */
  private static final List<Class<?>> OUTAGES =
      Arrays.asList(
          IOException.class,
          SQLException.class,
          TimeoutException.class,
          UnresolvedAddressException.class);

  /** In any other function an {@code IOException} may be a parser's, but these never are. */
  private static final List<Class<?>> LOST_CONNECTIONS =
      Arrays.asList(
          SocketException.class,
          InterruptedIOException.class,
          ClosedChannelException.class,
          TimeoutException.class,
          SQLTransientException.class,
          SQLRecoverableException.class,
          SQLNonTransientConnectionException.class);

  /** A chain of causes may be a cycle. */
  private static final int MAX_CAUSES = 20;

  private static final PerTask<Tally> TALLIES = new PerTask<>(Tally::log);

  private BadRows() {}

  /** Whether a failure blames the row, or one of the rows of a batch. */
  public static boolean areToBlame(Callee callee, Throwable thrown) {
    Throwable cause = judged(thrown);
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
    Throwable cause = judged(thrown);
    if (isUnsplittable(callee)) {
      return " A batch of a function with deterministic = false is never called again, so no row"
          + " can be blamed.";
    }
    if (isListed(callee, cause)) {
      return "";
    }
    if (cause instanceof NullPointerException && hasBatches(callee)) {
      return " If the method cannot take a null element, set skipNulls = true in its annotation.";
    }
    // To list an exception that only wraps others would blame rows for all of those.
    Throwable wrapped = cause.getCause();
    return wrapped != null && isListed(callee, wrapped)
        ? " If its cause, "
            + wrapped.getClass().getName()
            + ", means a bad row, throw that without the wrapper."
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
    return thrown instanceof MethodFailure && couldBlameARow(judged(thrown));
  }

  private static boolean couldBlameARow(Throwable cause) {
    return cause instanceof Exception
        && !(cause instanceof InterruptedException
            || cause instanceof TaskKilledException
            || cause instanceof SetUpException);
  }

  /** What was thrown, without the wrappers that a future's {@code join} and {@code get} add. */
  private static Throwable judged(Throwable thrown) {
    Throwable cause = MethodFailure.unwrap(thrown);
    while ((cause instanceof CompletionException || cause instanceof ExecutionException)
        && cause.getCause() != null) {
      cause = cause.getCause();
    }
    return cause;
  }

  private static boolean isListed(Callee callee, Throwable cause) {
    List<Class<?>> listed = callee.signature().badRows();
    if (listed != null) {
      return isAnyOf(listed, cause);
    }
    return callee.body() instanceof BatchBody
        ? isAnyOf(BAD_ARGUMENTS, cause) && !hasCause(cause, each -> isAnyOf(OUTAGES, each))
        : !hasCause(cause, BadRows::isLostConnection);
  }

  /** Java 8 lacks the JDK's HTTP client, so its time-outs are known by their package. */
  private static boolean isLostConnection(Throwable thrown) {
    return isAnyOf(LOST_CONNECTIONS, thrown)
        || thrown.getClass().getName().startsWith("java.net.http.");
  }

  private static boolean hasCause(Throwable thrown, Predicate<Throwable> test) {
    Throwable cause = thrown;
    for (int depth = 0; cause != null && depth < MAX_CAUSES; depth++, cause = cause.getCause()) {
      if (test.test(cause)) {
        return true;
      }
    }
    return false;
  }

  private static boolean isAnyOf(List<Class<?>> types, Throwable thrown) {
    for (Class<?> type : types) {
      if (type.isInstance(thrown)) {
        return true;
      }
    }
    return false;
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
