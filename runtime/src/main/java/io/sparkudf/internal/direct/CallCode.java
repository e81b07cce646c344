package io.sparkudf.internal.direct;

import static java.util.Objects.requireNonNull;

import io.sparkudf.internal.call.Invocation;
import io.sparkudf.internal.call.Signature;
import io.sparkudf.internal.call.UdfMethod;
import io.sparkudf.internal.conversion.Conversion;
import io.sparkudf.internal.conversion.Member;
import io.sparkudf.internal.conversion.MemberReader;
import io.sparkudf.internal.conversion.Primitive;
import io.sparkudf.internal.conversion.ScalarConversion;
import io.sparkudf.internal.conversion.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.ExpressionEquals;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeGenerator;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.catalyst.expressions.codegen.FalseLiteral$;
import org.apache.spark.sql.types.DataType;

/**
 * Writes the code that Spark compiles for a {@link MethodCall}: the steps of {@link
 * Invocation#apply}, unrolled into a method of their own. So primitives pass without a box, and the
 * JIT sees one target at the call and inlines the user's method.
 *
 * <p>The code names only our classes and Spark's. No text of the user's ever enters it.
 */
final class CallCode {
  private static final String VALUES = Values.class.getName();

  private final MethodCall node;
  private final CodegenContext context;
  private final Signature signature;

  CallCode(MethodCall node, CodegenContext context) {
    this.node = node;
    this.context = context;
    this.signature = node.call.signature();
  }

  ExprCode generate(ExprCode result) {
    String outcome = context.freshName("udfResult");
    StringBuilder code = new StringBuilder();
    String value = node.packed ? callPacked(code, outcome) : callFlat(code, outcome, false);
    DataType type = node.dataType();
    String javaType = CodeGenerator.javaType(type);
    if (node.nullable()) {
      code.append(format("boolean %s = %s == null;%n", result.isNull(), outcome));
    }
    code.append(
        format("%s %s = %s;%n", javaType, result.value(), CodeGenerator.defaultValue(type, false)));
    code.append(format("if (%s != null) %s = %s;%n", outcome, result.value(), value));
    return new ExprCode(
        Reflected.block(code.toString()),
        node.nullable() ? result.isNull() : FalseLiteral$.MODULE$,
        result.value());
  }

  /** Appends code that sets {@code outcome}, to null for NULL; returns code for the value. */
  private String callPacked(StringBuilder code, String outcome) {
    Operand pack = Operand.of(node.arguments.get(0), context);
    code.append(pack.code)
        .append(
            format(
                "Object %s = %s ? null : %s.applyPacked(%s);%n",
                outcome, pack.isNull, newInvocation(0, false), pack.value));
    return unboxed(outcome);
  }

  /** As {@link #callPacked}. */
  private String callFlat(StringBuilder code, String outcome, boolean plainResult) {
    List<Member> columns = signature.columns();
    List<Operand> operands = new ArrayList<>();
    long plainArguments = 0;
    for (int i = 0; i < columns.size(); i++) {
      Expression argument = node.arguments.get(i);
      boolean plain = canHandOn(argument, columns.get(i));
      operands.add(plain ? handedOn((MethodCall) argument) : Operand.of(argument, context));
      plainArguments |= plain ? 1L << i : 0;
    }
    String invocation = newInvocation(plainArguments, plainResult);
    String bits = field("long[]", invocation + ".arguments().primitives()");
    StringJoiner skipped = new StringJoiner(" || ").setEmptyValue("false");
    StringJoiner passed = new StringJoiner(", ");
    for (int i = 0; i < columns.size(); i++) {
      Operand operand = operands.get(i);
      code.append(operand.code);
      (columns.get(i).acceptsNull() ? passed : skipped).add(operand.isNull);
      passed.add(operand.value);
    }
    code.append(
        format(
            "Object %s = (%s) ? null : %s(%s);%n",
            outcome, skipped, method(operands, invocation, bits), passed));
    Primitive kind = signature.result().primitive();
    return kind == null ? unboxed(outcome) : fromBits(kind, bits + "[" + columns.size() + "]");
  }

  /** Whether an argument is a call of ours whose scalar result need not go through Spark's form. */
  private boolean canHandOn(Expression argument, Member parameter) {
    if (!(argument instanceof MethodCall) || ((MethodCall) argument).packed) {
      return false;
    }
    Conversion result = ((MethodCall) argument).call.signature().result();
    return result.content() instanceof ScalarConversion
        && parameter.conversion().content() instanceof ScalarConversion
        && Primitive.ofType(result.sqlType()) == null
        // Spark has evaluated a common subexpression already.
        && !context.subExprEliminationExprs().contains(new ExpressionEquals(argument));
  }

  private Operand handedOn(MethodCall nested) {
    String outcome = context.freshName("udfPlain");
    StringBuilder code = new StringBuilder();
    new CallCode(nested, context).callFlat(code, outcome, true);
    return new Operand(code.toString(), "(" + outcome + " == null)", outcome);
  }

  /** Adds the method that converts the operands, makes the call and converts its result. */
  private String method(List<Operand> operands, String invocation, String bits) {
    StringJoiner parameters = new StringJoiner(", ");
    StringBuilder locals = new StringBuilder();
    StringBuilder reads = new StringBuilder();
    StringJoiner references = new StringJoiner(", ");
    for (int i = 0; i < operands.size(); i++) {
      Member column = signature.columns().get(i);
      if (column.acceptsNull()) {
        parameters.add("boolean isNull" + i);
      }
      parameters.add(operands.get(i).javaType + " sql" + i);
      if (column.conversion().primitive() != null) {
        reads.append(format("%s[%s] = %s;%n", bits, i, readBits(i, operands.get(i), invocation)));
        references.add("null");
      } else {
        locals.append(format("Object java%s = null;%n", i));
        reads.append(readReference(i, operands.get(i), invocation));
        references.add("java" + i);
      }
    }
    String values =
        locals.length() == 0
            ? field(VALUES, format("new %s(%s, new Object[0])", VALUES, bits))
            : format("new %s(%s, new Object[] {%s})", VALUES, bits, references);
    String method = field(UdfMethod.class.getName(), invocation + ".method()");
    String call =
        signature.hasSetUp()
            ? format(
                "try { result = %1$s.call(%2$s.acquire(), %3$s); } finally { %2$s.release(); }",
                method, invocation, values)
            : format("result = %s.call(null, %s);", method, values);
    String written =
        signature.result().primitive() != null
            ? "result"
            : format("result == null ? null : %s.write(result)", invocation);
    String name = context.freshName("udfCall");
    return context.addNewFunction(
        name,
        String.join(
            "\n",
            format("private Object %s(%s) {", name, parameters),
            locals + "boolean called = false;",
            "try {",
            reads + "called = true;",
            "Object result = null;",
            call,
            format("return %s;", written),
            "} catch (Throwable thrown) {",
            // Made anew, so that the values of a call that succeeds never escape the JIT's sight.
            format("return %s.failed(thrown, called ? %s : null);", invocation, values),
            "}",
            "}"),
        false);
  }

  private String readBits(int index, Operand operand, String invocation) {
    String variable = "sql" + index;
    Primitive from = Primitive.ofType(node.arguments.get(index).dataType());
    if (from == null) {
      return format("%s.readBits(%s)", reader(index, invocation), operand.boxed(variable));
    }
    String bits =
        from.isFloating()
            ? format("Double.doubleToRawLongBits((double) %s)", variable)
            : from.isInteger() ? "(long) " + variable : format("(%s ? 1L : 0L)", variable);
    Primitive to = requireNonNull(signature.columns().get(index).conversion().primitive());
    return to.includes(from) ? bits : format("%s.convertBits(%s)", reader(index, invocation), bits);
  }

  private String readReference(int index, Operand operand, String invocation) {
    String reader = reader(index, invocation);
    String read =
        format(
            "java%1$s = %2$s.read(%3$s); if (java%1$s == null) return null;%n",
            index, reader, operand.boxed("sql" + index));
    return signature.columns().get(index).acceptsNull()
        ? format(
            "if (isNull%1$s) { java%1$s = %2$s.whenNull(); } else { %3$s }%n", index, reader, read)
        : read;
  }

  private String reader(int index, String invocation) {
    return field(
        MemberReader.class.getName(), format("%s.arguments().member(%s)", invocation, index));
  }

  private String newInvocation(long plainArguments, boolean plainResult) {
    String reference = context.addReferenceObj("udf", node, MethodCall.class.getName());
    return field(
        Invocation.class.getName(),
        format("%s.newInvocation(%sL, %s)", reference, plainArguments, plainResult));
  }

  private String field(String type, String initialValue) {
    return context.addMutableState(
        type, "udfState", name -> name + " = " + initialValue + ";", true, true);
  }

  private String unboxed(String object) {
    DataType type = node.dataType();
    String cast = format("(%s) %s", CodeGenerator.boxedType(type), object);
    return CodeGenerator.isPrimitiveType(type)
        ? format("(%s).%sValue()", cast, CodeGenerator.javaType(type))
        : cast;
  }

  private static String fromBits(Primitive kind, String bits) {
    if (kind == Primitive.BOOLEAN) {
      return bits + " != 0L";
    }
    String number = kind.isFloating() ? "Double.longBitsToDouble(" + bits + ")" : bits;
    return "(" + CodeGenerator.javaType(kind.sqlType()) + ") " + number;
  }

  private static String format(String template, Object... parts) {
    return String.format(Locale.ROOT, template, parts);
  }
}
