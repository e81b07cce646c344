package io.sparkudf.internal.exec;

import io.sparkudf.SparkUdfException;
import io.sparkudf.internal.bind.Binding;
import io.sparkudf.internal.bind.Callee;
import io.sparkudf.internal.cursors.Cursor;
import io.sparkudf.internal.spi.MethodFailure;
import io.sparkudf.internal.types.ConversionException;
import org.jspecify.annotations.Nullable;

/**
 * Builds the error for a row that failed. Values may be personal data, so they appear only on
 * request.
 */
public final class Failures {
  /** The step that an error names, unless it knows a finer one. */
  public static final String THE_CALL = "the call";

  private static final String SHIP_IT =
      " Send its jar to the executors with --jars, or from a Spark Connect client with"
          + " spark.addArtifact(\"path/to/the.jar\").";

  private Failures() {}

  /** Whether a failure gives NULL, since the call is a {@code try_} form and the row is bad. */
  public static boolean givesNull(Callee callee, Throwable thrown) {
    boolean givesNull = callee.isNullOnFailure() && BadRows.areToBlame(callee, thrown);
    if (givesNull) {
      BadRows.count(callee, usersOwn(thrown).getClass());
    }
    return givesNull;
  }

  /** Throws what the user should see of a failure of a scalar call. */
  public static RuntimeException explain(
      Binding binding, Throwable thrown, @Nullable Cursor arguments) {
    return explain(binding, THE_CALL, thrown, arguments);
  }

  /** Throws Spark's error for a failure, as {@link SparkErrors#raise} does. */
  public static RuntimeException explain(
      Binding binding, String step, Throwable thrown, @Nullable Cursor arguments) {
    return SparkErrors.raise(binding.callee(), describe(binding, step, thrown, arguments));
  }

  /**
   * Our exception for a failure. {@code step} is what ran, and {@code arguments} what it was given,
   * if available.
   */
  public static SparkUdfException describe(
      Binding binding, String step, Throwable failure, @Nullable Cursor arguments) {
    String function = binding.callee().name();
    Throwable thrown = MethodFailure.unwrap(failure);
    Throwable cause = usersOwn(failure);
    if (cause instanceof Error) {
      return explainOrRethrow(function, (Error) cause);
    }
    if (cause instanceof InterruptedException) {
      Thread.currentThread().interrupt();
    }
    if (thrown instanceof SetUpException) {
      return (SetUpException) thrown;
    }
    if (thrown instanceof ConversionException) {
      return new SparkUdfException(
          function, ((ConversionException) thrown).describe(binding.settings()), thrown.getCause());
    }
    return new SparkUdfException(
        function,
        step
            + " threw "
            + nameOf(thrown)
            + report(arguments)
            + BadRows.advice(binding.callee(), failure),
        thrown);
  }

  private static String report(@Nullable Cursor arguments) {
    try {
      return arguments == null ? "" : ArgumentReport.of(arguments);
    } catch (RuntimeException unreadable) {
      // Reading the arguments may be the very thing that failed.
      return "";
    }
  }

  /** What a user's method, constructor or adapter threw, without what was wrapped around it. */
  private static Throwable usersOwn(Throwable failure) {
    Throwable thrown = MethodFailure.unwrap(failure);
    return thrown instanceof ConversionException && thrown.getCause() != null
        ? thrown.getCause()
        : thrown;
  }

  /** Lets an {@link Error} through as it is, unless it is one that we can explain. */
  static SetUpException explainOrRethrow(String function, Error error) {
    if (error instanceof NoClassDefFoundError
        && error.getCause() instanceof ClassNotFoundException) {
      return new SetUpException(function, "it needs " + nameOf(error.getCause()), error);
    }
    throw error;
  }

  /** The class alone: an exception's message often quotes the data. */
  static String nameOf(Throwable thrown) {
    return thrown instanceof ClassNotFoundException
        ? "the missing class " + thrown.getMessage() + "." + SHIP_IT
        : thrown.getClass().getName() + ".";
  }
}
