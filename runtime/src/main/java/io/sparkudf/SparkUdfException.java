package io.sparkudf;

import org.jspecify.annotations.Nullable;

/** A function failed on a row, or in its set-up. The cause, if any, is what its method threw. */
public class SparkUdfException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** Makes an exception whose message starts with the function's name. */
  public SparkUdfException(String function, String problem, @Nullable Throwable cause) {
    super(function + ": " + problem, cause);
  }
}
