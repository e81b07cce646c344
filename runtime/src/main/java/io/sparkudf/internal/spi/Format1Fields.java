package io.sparkudf.internal.spi;

import org.jspecify.annotations.Nullable;

/** The fields of a new instance that is given a state in format 1. */
public interface Format1Fields {
  /** Whether a field keeps the container that its constructor made, and gets only elements. */
  boolean keepsItsContainer(String field);

  /** The elements are an array, a list or a map. */
  void refill(String field, Object elements);

  /** A final field stays as it is. */
  void assign(String field, @Nullable Object value);
}
