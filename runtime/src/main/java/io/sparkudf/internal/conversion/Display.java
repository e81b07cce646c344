package io.sparkudf.internal.conversion;

import java.util.Arrays;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/** Types and values as messages and plans show them: cut short. */
public final class Display {
  private static final int TYPE_LENGTH = 300;
  private static final int VALUE_LENGTH = 100;

  private Display() {}

  public static String type(DataType type) {
    return cut(type.sql(), TYPE_LENGTH);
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
