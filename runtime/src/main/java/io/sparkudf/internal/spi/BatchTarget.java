package io.sparkudf.internal.spi;

import org.jspecify.annotations.Nullable;

/**
 * The target of a {@link BatchBody}, which makes every call within the function's limits. Nested in
 * that class, it would hide a user's class of its name from generated code.
 */
public interface BatchTarget extends Target {
  /** Makes the call for one row, waits for it, and writes its result. */
  void callAlone(@Nullable Object[] row, Out out) throws Throwable;
}
