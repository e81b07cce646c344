package io.sparkudf.internal.conversion;

import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * How a path holds the SQL values at one place in an argument. A <em>container</em> is an array's
 * elements, a struct's fields or a call's arguments.
 */
public interface Source {
  /** Whether this place is NULL in a container. */
  boolean isNull(Object container, int index);

  /** The SQL value at this place in a container, which must not be NULL. */
  Object get(Object container, int index);

  /** The primitive that every value here is, if that is known beforehand. */
  @Nullable Primitive primitive();

  /** As {@link #get}, without a box; only where {@link #primitive} is known. */
  long getBits(Object container, int index);

  /** The value's type, as far as the path can tell. */
  DataType typeOf(Object sqlValue);

  /** A scalar as a plain value that the caller owns; anything else as it is. */
  Object plain(Object sqlValue);

  /** An array's elements, or null if the value is no array. */
  @Nullable Object elements(Object sqlValue);

  /** A map's keys and its values, as two containers, or null if the value is no map. */
  Object @Nullable [] entries(Object sqlValue);

  /** A struct's type, or null if the value is no struct. A struct is its own container. */
  @Nullable StructType schema(Object sqlValue);

  int size(Object container);

  /**
   * The source of a struct's field, of any element of an array, or of a map's keys (0) or values.
   */
  Source child(int index);

  /** A struct as Spark would give it to a UDF. */
  Row row(Object struct);

  /** A value of a user-defined type as an object that the caller owns. */
  Object userDefined(Object sqlValue);

  /** A container of values of this place as a Java array, if one bulk copy can make it. */
  default @Nullable Object copyPrimitives(Object container) {
    return null;
  }

  /** A copy of a container of strings of this place, if decoding them later saves time. */
  default @Nullable EncodedStrings copyStrings(Object container) {
    return null;
  }
}
