package io.sparkudf.internal.exec;

import static java.util.stream.Collectors.joining;

import io.sparkudf.SparkUdfException;
import io.sparkudf.internal.bind.Callee;
import io.sparkudf.internal.bind.DriverClasses;
import io.sparkudf.internal.types.Display;
import java.util.Arrays;
import org.apache.spark.QueryContext;
import org.apache.spark.SparkException;
import org.apache.spark.unsafe.Platform;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** Hands a function's failure to Spark, in the form that the failure of Spark's own UDFs has. */
public final class SparkErrors {
  private static final String CONDITION = "FAILED_EXECUTE_UDF";

  /** Causes can form a circle. */
  private static final int MAX_DEPTH = 20;

  private SparkErrors() {}

  /**
   * Throws Spark's exception, which is a checked one. This never returns, and has a result only so
   * that a caller can write {@code throw}.
   */
  public static RuntimeException raise(Callee callee, SparkUdfException failure) {
    Platform.throwException(
        new SparkException(
            "[" + CONDITION + "] " + failure.getMessage(),
            readable(callee.driverClasses(), failure),
            Option.apply(CONDITION),
            new scala.collection.immutable.Map.Map4<>(
                "functionName",
                "`" + callee.name() + "`",
                "signature",
                callee.signature().columns().stream()
                    .map(column -> Display.type(column.type()))
                    .collect(joining(", ")),
                "result",
                Display.type(callee.signature().result()),
                "reason",
                failure.toString()),
            new QueryContext[0]));
    return failure;
  }

  /** The failure itself if the driver can read it; else one with its text, stack and causes. */
  public static RuntimeException readable(DriverClasses classes, RuntimeException failure) {
    return classes.areAll() || isReadable(failure, classes, MAX_DEPTH)
        ? failure
        : standIn(failure, classes, MAX_DEPTH);
  }

  private static RuntimeException standIn(Throwable failure, DriverClasses classes, int depth) {
    Throwable cause = depth == 0 ? null : failure.getCause();
    RuntimeException standIn =
        new RuntimeException(
            failure.toString(),
            cause == null || isReadable(cause, classes, depth - 1)
                ? cause
                : standIn(cause, classes, depth - 1));
    standIn.setStackTrace(failure.getStackTrace());
    return standIn;
  }

  private static boolean isReadable(@Nullable Throwable failure, DriverClasses classes, int depth) {
    return failure == null
        || (depth > 0
            && classes.include(failure.getClass())
            && isReadable(failure.getCause(), classes, depth - 1)
            && Arrays.stream(failure.getSuppressed())
                .allMatch(other -> isReadable(other, classes, depth - 1)));
  }
}
