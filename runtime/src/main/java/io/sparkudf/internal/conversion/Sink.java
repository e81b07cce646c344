package io.sparkudf.internal.conversion;

import static java.util.stream.Collectors.toList;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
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

  /** The types of a sink's children. */
  static List<DataType> childTypes(DataType type) {
    if (type instanceof StructType) {
      return Arrays.stream(((StructType) type).fields())
          .map(StructField::dataType)
          .collect(toList());
    }
    if (type instanceof MapType) {
      return Arrays.asList(
          DataTypes.createArrayType(((MapType) type).keyType()),
          DataTypes.createArrayType(((MapType) type).valueType()));
    }
    return type instanceof ArrayType
        ? Collections.singletonList(((ArrayType) type).elementType())
        : Collections.emptyList();
  }

  /** Takes each member once, in order, straight after the child sink has made it. */
  interface Container {
    void set(int index, @Nullable Object sqlValue);

    void setBits(int index, Primitive kind, long bits);

    Object close();
  }
}
