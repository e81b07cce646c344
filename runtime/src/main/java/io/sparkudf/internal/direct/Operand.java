package io.sparkudf.internal.direct;

import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeGenerator;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.types.DataType;

/** A value in generated code, and the statements that compute it. */
final class Operand {
  final String code;
  final String isNull;
  final String value;

  /** The value's type in the code: a primitive, or {@code Object}. */
  final String javaType;

  private final String box;

  Operand(String code, String isNull, String value) {
    this(code, isNull, value, "Object", "");
  }

  private Operand(String code, String isNull, String value, String javaType, String box) {
    this.code = code;
    this.isNull = isNull;
    this.value = value;
    this.javaType = javaType;
    this.box = box;
  }

  static Operand of(Expression expression, CodegenContext context) {
    ExprCode generated = expression.genCode(context);
    String code = generated.code() + "\n";
    String isNull = String.valueOf(generated.isNull());
    String value = String.valueOf(generated.value());
    DataType type = expression.dataType();
    return CodeGenerator.isPrimitiveType(type)
        ? new Operand(
            code, isNull, value, CodeGenerator.javaType(type), CodeGenerator.boxedType(type))
        : new Operand(code, isNull, value);
  }

  /** A variable that holds this value, as an object. */
  String boxed(String variable) {
    return box.isEmpty() ? variable : box + ".valueOf(" + variable + ")";
  }
}
