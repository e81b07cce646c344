package io.sparkudf.internal.exec;

import io.sparkudf.SparkUdfException;
import org.jspecify.annotations.Nullable;

/**
 * An instance could not be opened or closed, a class is missing, or a batch's result has the wrong
 * length. No row is at fault, so no {@code try_} function hides that.
 */
final class SetUpException extends SparkUdfException {
  private static final long serialVersionUID = 1L;

  SetUpException(String function, String problem, @Nullable Throwable cause) {
    super(function, problem, cause);
  }

  static SetUpException afterTheTask(String function) {
    return new SetUpException(function, "it was called after its task had ended.", null);
  }
}
