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

/** Looks inside SQL types. */
public final class SqlTypes {
  private SqlTypes() {}

  /** A struct's fields, an array's element, or a map as two arrays: a {@link Sink}'s children. */
  public static List<DataType> children(DataType type) {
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

  public static boolean contains(DataType type, Class<?> wanted) {
    return wanted.isInstance(type)
        || children(type).stream().anyMatch(child -> contains(child, wanted));
  }
}
