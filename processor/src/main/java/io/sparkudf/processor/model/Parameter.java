package io.sparkudf.processor.model;

import org.jspecify.annotations.Nullable;

/**
 * A column or a constant of a function.
 *
 * @param isPublic whether code in any package can name its type
 * @param whenAbsent the value that {@code @SqlDefault} gives it, if it has one
 */
public record Parameter(String name, SqlType type, boolean isPublic, @Nullable Default whenAbsent) {
  /** Returns whether a call may leave it out. */
  public boolean isOptional() {
    return whenAbsent != null || type.isOptional();
  }
}
