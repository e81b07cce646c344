package io.sparkudf.internal.types;

import static java.util.stream.Collectors.joining;

import io.sparkudf.internal.spi.ValueType;
import java.util.Arrays;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.UserDefinedType;
import org.jspecify.annotations.Nullable;

/** Types and values as messages and plans show them: cut short. */
public final class Display {
  private static final int TYPE_LENGTH = 300;
  private static final int VALUE_LENGTH = 100;

  private Display() {}

  public static String type(DataType type) {
    return cut(type.sql(), TYPE_LENGTH);
  }

  /** The SQL type that a parameter takes, or that a result has. */
  public static String type(ValueType type) {
    if (type.shape() == ValueType.Shape.JAVA_ONLY || type.shape() == ValueType.Shape.VARIABLE) {
      return type.sqlType() instanceof DataType ? type((DataType) type.sqlType()) : type.name();
    }
    if (type.shape() == ValueType.Shape.STRUCT && type.isGeneric()) {
      return cut(
          type.members().stream()
              .map(field -> field.name() + ": " + type(field.type()))
              .collect(joining(", ", "STRUCT<", ">")),
          TYPE_LENGTH);
    }
    if (type.shape() == ValueType.Shape.ARRAY || type.shape() == ValueType.Shape.MAP) {
      return type.members().stream()
          .map(member -> type(member.type()))
          .collect(joining(", ", type.shape() + "<", ">"));
    }
    if (type.sqlType() instanceof UserDefinedType) {
      return ((UserDefinedType<?>) type.sqlType()).userClass().getName();
    }
    if (type.javaClass() == Number.class) {
      return "a number";
    }
    if (type.shape() == ValueType.Shape.SCALAR && type.javaClass() == Object.class) {
      return "ANY";
    }
    return type.javaClass() == Row.class ? "STRUCT" : type(SqlTypes.of(type));
  }

  public static String value(@Nullable Object value) {
    if (value == null) {
      return "NULL";
    }
    String bracketed = Arrays.deepToString(new Object[] {value});
    return cut(bracketed.substring(1, bracketed.length() - 1), VALUE_LENGTH);
  }

  private static String cut(String text, int length) {
    return text.length() <= length ? text : text.substring(0, length) + "...";
  }
}
