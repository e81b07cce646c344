package io.sparkudf.internal.direct;

import static io.sparkudf.internal.direct.Code.format;

import io.sparkudf.internal.call.Invocation;
import io.sparkudf.internal.call.Signature;
import io.sparkudf.internal.call.UdfMethod;
import io.sparkudf.internal.conversion.Conversion;
import io.sparkudf.internal.conversion.Member;
import io.sparkudf.internal.conversion.Primitive;
import io.sparkudf.internal.conversion.ScalarConversion;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.ExpressionEquals;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeGenerator;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.catalyst.expressions.codegen.FalseLiteral$;
import org.apache.spark.sql.types.DataType;

/**
 * Writes the code that Spark compiles for a {@link MethodCall}: the steps of {@link
 * Invocation#apply}, unrolled into a method of their own. So primitives pass without a box, and the
 * JIT sees one target at each step and inlines it.
 *
 * <p>The code names only our classes and Spark's. No text of the user's ever enters it.
 */
final class CallCode {
  /** More records than this, unrolled, could outgrow what the JIT compiles as one method. */
  private static final int MAX_COLUMNS_TO_UNROLL = 6;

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
    if (node.nullable()) {
      code.append(format("boolean %s = %s == null;%n", result.isNull(), outcome));
    }
    code.append(
        format(
            "%s %s = %s;%n",
            CodeGenerator.javaType(type), result.value(), CodeGenerator.defaultValue(type, false)));
    code.append(format("if (%s != null) %s = %s;%n", outcome, result.value(), value));
    return new ExprCode(
        Reflected.block(code.toString()),
        node.nullable() ? result.isNull() : FalseLiteral$.MODULE$,
        result.value());
  }

  /** Appends code that sets {@code outcome}, to null for NULL; returns code for the value. */
  private String callPacked(StringBuilder code, String outcome) {
    Operand pack = Operand.of(node.arguments.get(0), context);
    // A pack of our own has the right shape.
    String apply =
        node.arguments.get(0) instanceof Pack && !((Pack) node.arguments.get(0)).isNarrowing()
            ? "apply"
            : "applyPacked";
    code.append(pack.code)
        .append(
            format(
                "Object %s = %s ? null : %s.%s(%s);%n",
                outcome, pack.isNull, newInvocation(0), apply, pack.value));
    return Code.unbox(node.dataType(), outcome);
  }

  /** As {@link #callPacked}. With {@code plainResult}, the outcome is a plain value. */
  private String callFlat(StringBuilder code, String outcome, boolean plainResult) {
    List<Member> columns = signature.columns();
    List<Operand> operands = new ArrayList<>();
    StringJoiner skipped = new StringJoiner(" || ").setEmptyValue("false");
    StringJoiner passed = new StringJoiner(", ");
    long plainArguments = 0;
    for (int i = 0; i < columns.size(); i++) {
      Expression argument = node.arguments.get(i);
      Operand operand =
          canHandOn(argument, columns.get(i))
              ? handedOn((MethodCall) argument)
              : Operand.of(argument, context);
      operands.add(operand);
      plainArguments |= operand.plain ? 1L << i : 0;
      code.append(operand.code);
      (columns.get(i).acceptsNull() ? passed : skipped).add(operand.isNull);
      passed.add(operand.value);
    }
    String invocation = newInvocation(plainArguments);
    ReadCode reads =
        new ReadCode(
            context,
            node.settings,
            invocation + ".arguments()",
            columns.size() <= MAX_COLUMNS_TO_UNROLL);
    ResultCode result =
        plainResult
            ? ResultCode.ofPlain(context, invocation)
            : ResultCode.ofSql(context, invocation, signature.result());
    code.append(
        format(
            "Object %s = (%s) ? null : %s(%s);%n",
            outcome, skipped, method(operands, invocation, reads, result), passed));
    return result.valueOf(outcome);
  }

  /** Whether an argument is a call of ours whose scalar result need not go through Spark's form. */
  private boolean canHandOn(Expression argument, Member parameter) {
    if (!(argument instanceof MethodCall) || ((MethodCall) argument).packed) {
      return false;
    }
    Conversion result = ((MethodCall) argument).call.signature().result();
    return result instanceof ScalarConversion
        && parameter.conversion().content() instanceof ScalarConversion
        && Primitive.ofType(result.sqlType()) == null
        // The method may change bytes, and a failure must show them as they were given.
        && Kind.of(result.sqlType()) != Kind.BINARY
        // Spark has evaluated a common subexpression already.
        && !context.subExprEliminationExprs().contains(new ExpressionEquals(argument));
  }

  private Operand handedOn(MethodCall nested) {
    String outcome = context.freshName("udfPlain");
    StringBuilder code = new StringBuilder();
    new CallCode(nested, context).callFlat(code, outcome, true);
    return new Operand(
        nested.dataType(), code.toString(), "(" + outcome + " == null)", outcome, true);
  }

  /** Adds the method that converts the operands, makes the call and converts its result. */
  private String method(
      List<Operand> operands, String invocation, ReadCode reads, ResultCode result) {
    StringJoiner parameters = new StringJoiner(", ");
    List<Operand> received = new ArrayList<>();
    for (int i = 0; i < operands.size(); i++) {
      Operand operand = operands.get(i).named("isNull" + i, "sql" + i);
      if (signature.columns().get(i).acceptsNull()) {
        parameters.add("boolean " + operand.isNull);
      }
      parameters.add(operand.javaType() + " " + operand.value);
      received.add(operand);
    }
    String method = Code.field(context, UdfMethod.class, invocation + ".method()");
    String name = context.freshName("udfCall");
    return context.addNewFunction(
        name,
        String.join(
            "\n",
            format("private Object %s(%s) {", name, parameters),
            "boolean called = false;",
            "try {",
            reads.read(signature.columns(), received, "values"),
            "called = true;",
            "Object result = null;",
            signature.hasSetUp()
                ? format(
                    "try { result = %1$s.call(%2$s.acquire(), values); } finally { %2$s.release();"
                        + " }",
                    method, invocation)
                : format("result = %s.call(null, values);", method),
            "if (result == null) return null;",
            result.returns,
            "} catch (Throwable thrown) {",
            // A handler that can return would keep the JIT from doing without the result's object.
            format(
                node.call.isNullOnFailure() ? "return %s.failed(%s);" : "throw %s.failure(%s);",
                invocation,
                "thrown, called ? " + asRow(received) + " : null"),
            "}",
            "}"),
        false);
  }

  /**
   * A failure gets the SQL values: were it given the Java ones, the JIT would have to make them.
   */
  private String asRow(List<Operand> operands) {
    StringJoiner values = new StringJoiner(", ");
    for (int i = 0; i < operands.size(); i++) {
      Operand operand = operands.get(i);
      values.add(
          signature.columns().get(i).acceptsNull()
              ? format("%s ? null : (Object) %s", operand.isNull, operand.boxed())
              : operand.boxed());
    }
    return format("new %s(new Object[] {%s})", GenericInternalRow.class.getName(), values);
  }

  private String newInvocation(long plainArguments) {
    String reference = context.addReferenceObj("udf", node, MethodCall.class.getName());
    return Code.field(
        context, Invocation.class, format("%s.newInvocation(%sL)", reference, plainArguments));
  }
}
