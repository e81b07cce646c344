package io.sparkudf.internal.conversion;

import org.jspecify.annotations.Nullable;

/** Turns the SQL values of one {@link Source} into Java values. For one thread. */
public interface Reader {
  /** The Java value, or null if the SQL value holds a NULL that the Java type cannot. */
  @Nullable Object read(Object sqlValue) throws Throwable;
}
