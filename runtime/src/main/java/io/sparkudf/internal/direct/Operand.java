package io.sparkudf.internal.direct;

import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeGenerator;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.types.DataType;

/** An SQL value in generated code, and the statements that compute it. */
final class Operand {
  final DataType type;
  final String code;
  final String isNull;
  final String value;

  /** Whether it is a plain value, from a nested call, and not in Catalyst's form. */
  final boolean plain;

  Operand(DataType type, String code, String isNull, String value, boolean plain) {
    this.type = type;
    this.code = code;
    this.isNull = isNull;
    this.value = value;
    this.plain = plain;
  }

  static Operand of(Expression expression, CodegenContext context) {
    ExprCode generated = expression.genCode(context);
    return new Operand(
        expression.dataType(),
        generated.code() + "\n",
        String.valueOf(generated.isNull()),
        String.valueOf(generated.value()),
        false);
  }

  /** The same value where other variables hold it. */
  Operand named(String isNullVariable, String variable) {
    return new Operand(type, "", isNullVariable, variable, plain);
  }

  boolean isPrimitive() {
    return !plain && CodeGenerator.isPrimitiveType(type);
  }

  String javaType() {
    return isPrimitive() ? CodeGenerator.javaType(type) : "Object";
  }

  String boxed() {
    return isPrimitive() ? CodeGenerator.boxedType(type) + ".valueOf(" + value + ")" : value;
  }
}
