package io.sparkudf.internal.conversion;

import org.jspecify.annotations.Nullable;

/**
 * How a path makes the SQL values at one place in a result. What it makes shares nothing mutable
 * with the method's own objects.
 */
public interface Sink {
  Object scalar(Object plain);

  /** A whole array, from a Java array of primitives. */
  Object primitives(Primitive kind, Object array);

  Object userDefined(Object value);

  /** Starts a struct, an array, or a map: two arrays, of its keys and of its values. */
  Container open(int size);

  /** The sink of a struct's field, of any element of an array, or of a map's keys (0) or values. */
  Sink child(int index);

  /** Takes each member once, in order, straight after the child sink has made it. */
  interface Container {
    void set(int index, @Nullable Object sqlValue);

    void setBits(int index, Primitive kind, long bits);

    Object close();
  }
}
