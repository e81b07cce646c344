package io.sparkudf.internal.portable;

import io.sparkudf.internal.spi.Member;
import io.sparkudf.internal.spi.Signature;
import io.sparkudf.internal.types.Binder;
import io.sparkudf.internal.types.ConversionException;
import io.sparkudf.internal.types.Display;
import io.sparkudf.internal.types.Slot;
import io.sparkudf.internal.types.Varargs;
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
   * What a cursor should read for the value of the last parameter, the varargs. {@code byHelper}
   * says that a helper, not the user, has packed the columns. The {@code call} is a row of all the
   * arguments, if they came in one.
   */
  static @Nullable Object of(
      @Nullable Object value, Slot arguments, boolean byHelper, @Nullable Row call) {
    Slot slot = arguments.child(arguments.childCount() - 1);
    if (!(value instanceof Row)) {
      return value;
    }
    Row row = (Row) value;
    StructField[] fields = SparkValues.schemaOf(row).fields();

    if (byHelper
        && fields.length == 1
        && Varargs.takesWhole(slot.type(), fields[0].dataType(), binderAfter(arguments, call))) {
      return of(row.get(0), arguments, false, null);
    }
    if (!byHelper && fields.length > 0 && Varargs.hasStructElements(slot.type())) {
      throw ConversionException.wrongType(
          slot.path(), Display.type(slot.type()), row.schema(), "; put structs in array(...)");
    }
    return new PackedVarargs(row);
  }

  /** Whether the types of the other columns may decide what a lone array stands for. */
  static boolean needsTheWholeCall(Signature signature) {
    return signature.isVarargs()
        && signature.columns().stream().filter(column -> column.type().isGeneric()).count() > 1;
  }

  /** A binder that has met the type variables of the columns before the varargs. */
  private static Binder binderAfter(Slot arguments, @Nullable Row call) {
    Binder binder = new Binder(arguments.settings());
    for (int i = 0; call != null && i < arguments.childCount() - 1; i++) {
      Member column = arguments.type().members().get(i);
      if (column.type().isGeneric()) {
        binder.parameter(column, SparkValues.schemaOf(call).fields()[i].dataType(), i);
      }
    }
    return binder;
  }
}
