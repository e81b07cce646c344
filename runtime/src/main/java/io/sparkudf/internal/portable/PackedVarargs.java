package io.sparkudf.internal.portable;

import io.sparkudf.internal.bind.Varargs;
import io.sparkudf.internal.types.Binder;
import io.sparkudf.internal.types.ConversionException;
import io.sparkudf.internal.types.Display;
import io.sparkudf.internal.types.Slot;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;

/** Varargs in one struct, which is how a {@code UDFn} can take columns of different types. */
final class PackedVarargs {

  final Row columns;

  private PackedVarargs(Row columns) {
    this.columns = columns;
  }

  /**
   * What a cursor should read for the value of a varargs parameter. {@code byHelper} says that a
   * helper, not the user, has packed the columns.
   */
  static @Nullable Object of(@Nullable Object value, Slot slot, boolean byHelper) {
    if (!(value instanceof Row)) {
      return value;
    }
    Row row = (Row) value;
    StructField[] fields = SparkValues.schemaOf(row).fields();

    if (byHelper
        && fields.length == 1
        && Varargs.takesWhole(slot.type(), fields[0].dataType(), new Binder(slot.settings()))) {
      return of(row.get(0), slot, false);
    }
    if (!byHelper && fields.length > 0 && Varargs.hasStructElements(slot.type())) {
      throw ConversionException.wrongType(
          slot.path(), Display.type(slot.type()), row.schema(), "; put structs in array(...)");
    }
    return new PackedVarargs(row);
  }
}
