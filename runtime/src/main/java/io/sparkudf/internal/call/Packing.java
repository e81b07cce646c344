package io.sparkudf.internal.call;

import io.sparkudf.internal.conversion.Conversion;
import io.sparkudf.internal.conversion.ConversionException;
import io.sparkudf.internal.conversion.Member;
import io.sparkudf.internal.conversion.ScalarConversion;
import java.util.List;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;

/** The rules for a wide function's arguments when they come packed into one. */
public final class Packing {
  private static final String PATH = "its packed argument";

  private Packing() {}

  /** Whether all have one scalar type. Spark would silently coerce any others to one. */
  public static boolean fitsAnArray(List<Member> columns) {
    DataType first = columns.get(0).conversion().sqlType();
    for (Member column : columns) {
      Conversion content = column.conversion().content();
      if (!(content instanceof ScalarConversion) || !content.sqlType().equals(first)) {
        return false;
      }
    }
    return true;
  }

  public static ConversionException notPacked(List<Member> columns, DataType given) {
    return ConversionException.wrongType(wanted(columns), given, "").within(PATH);
  }

  /** A struct's size is part of its type, while an array's may differ from row to row. */
  public static ConversionException wrongCount(List<Member> columns, DataType given, int count) {
    String clause = "has " + count;
    ConversionException failure =
        given instanceof StructType
            ? ConversionException.wrongType(wanted(columns), given, ", which " + clause)
            : ConversionException.badArgument(wanted(columns), given, clause, null);
    return failure.within(PATH);
  }

  private static String wanted(List<Member> columns) {
    return columns.size()
        + " values in struct(...)"
        + (fitsAnArray(columns) ? " or array(...)" : "");
  }
}
