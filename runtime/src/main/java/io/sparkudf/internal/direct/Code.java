package io.sparkudf.internal.direct;

import io.sparkudf.internal.conversion.Primitive;
import java.util.Locale;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeGenerator;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.types.DataType;

/** The small things that our generated code is made of. */
final class Code {
  private Code() {}

  static String format(String template, Object... parts) {
    return String.format(Locale.ROOT, template, parts);
  }

  /** Adds a field to the generated class, and gives its name. */
  static String field(CodegenContext context, Class<?> type, String initialValue) {
    return field(context, type.getCanonicalName(), initialValue);
  }

  /** Adds a field for a type that Spark holds as a primitive. */
  static String primitiveField(CodegenContext context, DataType type) {
    return field(context, CodeGenerator.javaType(type), CodeGenerator.defaultValue(type, false));
  }

  private static String field(CodegenContext context, String type, String initialValue) {
    return context.addMutableState(
        type, "udfState", name -> name + " = " + initialValue + ";", true, true);
  }

  static String toBits(Primitive kind, String value) {
    if (kind.isFloating()) {
      return format("Double.doubleToRawLongBits((double) %s)", value);
    }
    return kind.isInteger() ? "(long) " + value : format("(%s ? 1L : 0L)", value);
  }

  static String fromBits(Primitive kind, String bits) {
    if (kind == Primitive.BOOLEAN) {
      return bits + " != 0L";
    }
    String number = kind.isFloating() ? "Double.longBitsToDouble(" + bits + ")" : bits;
    return "(" + CodeGenerator.javaType(kind.sqlType()) + ") " + number;
  }

  static String unbox(DataType type, String object) {
    String cast = format("(%s) %s", CodeGenerator.boxedType(type), object);
    return CodeGenerator.isPrimitiveType(type)
        ? format("(%s).%sValue()", cast, CodeGenerator.javaType(type))
        : cast;
  }
}
