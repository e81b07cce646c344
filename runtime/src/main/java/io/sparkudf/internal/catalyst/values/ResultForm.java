package io.sparkudf.internal.catalyst.values;

import io.sparkudf.internal.types.Slot;
import io.sparkudf.internal.types.SqlKind;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeGenerator;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;

/** How Spark's generated code takes a result. */
public enum ResultForm {
  /** The code takes it as {@link Bits}. */
  BITS,
  /** The code takes it as an object of Catalyst's. */
  OBJECT,
  /** Checked and rounded, but not converted, for another of our calls to take. */
  STANDARD;

  public static ResultForm of(Slot result) {
    DataType type = result.sqlType();
    boolean fits =
        type instanceof DecimalType
            ? ((DecimalType) type).precision() <= Decimal.MAX_LONG_DIGITS()
            : result.kind().isScalar() && CodeGenerator.isPrimitiveType(type);
    return fits && !result.isOpaque() ? BITS : OBJECT;
  }

  /** Whether a value costs an object to convert, and no method can change it. */
  public static boolean canStayStandard(Slot slot) {
    return !slot.isOpaque() && (slot.kind() == SqlKind.STRING || slot.kind() == SqlKind.DECIMAL);
  }
}
