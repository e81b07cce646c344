package io.sparkudf.internal.portable;

import java.util.Arrays;
import org.apache.spark.sql.Column;
import org.jspecify.annotations.Nullable;

/**
 * A Connect server reads a task's failure without the classes that the client sent. If the failure
 * holds one of them, ours included, all that the client learns is "UnknownReason".
 */
final class ConnectFailures {
  /** Causes can form a circle. */
  private static final int MAX_DEPTH = 20;

  private ConnectFailures() {}

  /** The failure itself if the server can read it; else one with its text, stack and causes. */
  static RuntimeException readable(RuntimeException failure) {
    return isReadable(failure, MAX_DEPTH) ? failure : standIn(failure, MAX_DEPTH);
  }

  private static RuntimeException standIn(Throwable failure, int depth) {
    Throwable cause = depth == 0 ? null : failure.getCause();
    RuntimeException standIn =
        new RuntimeException(
            failure.toString(),
            cause == null || isReadable(cause, depth - 1) ? cause : standIn(cause, depth - 1));
    standIn.setStackTrace(failure.getStackTrace());
    return standIn;
  }

  private static boolean isReadable(@Nullable Throwable failure, int depth) {
    if (failure == null) {
      return true;
    }
    try {
      Class.forName(failure.getClass().getName(), false, Column.class.getClassLoader());
    } catch (ClassNotFoundException sentByTheClient) {
      return false;
    }
    return depth > 0
        && isReadable(failure.getCause(), depth - 1)
        && Arrays.stream(failure.getSuppressed()).allMatch(other -> isReadable(other, depth - 1));
  }
}
