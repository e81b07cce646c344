package io.sparkudf.internal.catalyst.expressions;

import static io.sparkudf.internal.catalyst.compat.Code.format;

import io.sparkudf.internal.bind.Binding;
import io.sparkudf.internal.catalyst.compat.Code;
import io.sparkudf.internal.catalyst.values.CatalystValues;
import io.sparkudf.internal.catalyst.values.ResultForm;
import io.sparkudf.internal.exec.ResultCache;
import io.sparkudf.internal.types.Slot;
import io.sparkudf.internal.types.SqlKind;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.ExpressionEquals;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeGenerator;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.catalyst.expressions.codegen.FalseLiteral$;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.StringType;
import org.jspecify.annotations.Nullable;

/**
 * Writes the code that Spark compiles for a {@link BoundMethodCall}: it stores the inputs and calls
 * the body. Each function gets a method of its own, so the JIT sees one body there and inlines it.
 *
 * <p>No text of the user's ever enters the code.
 */
final class ScalarCode {
  private final BoundMethodCall call;
  private final Binding binding;
  private final CodegenContext context;

  /** A variable that is null if the result is NULL. */
  private final String outcome;

  private final StringBuilder code = new StringBuilder();

  ScalarCode(BoundMethodCall call, CodegenContext context) {
    this.call = call;
    this.binding = call.binding();
    this.context = context;
    this.outcome = context.freshName("udfResult");
  }

  ExprCode generate(ExprCode result) {
    DataType type = call.dataType();
    String value =
        callsTheBodyItself(call) && Code.canNameOurClasses()
            ? callBody(ResultForm.of(binding.result().child(0)))
            : callInvoker();
    if (call.nullable()) {
      code.append(format("boolean %s = %s == null;%n", result.isNull(), outcome));
    }
    code.append(
        format(
            "%s %s = %s;%n",
            CodeGenerator.javaType(type), result.value(), CodeGenerator.defaultValue(type, false)));
    code.append(format("if (%s != null) %s = %s;%n", outcome, result.value(), value));
    return new ExprCode(
        Code.block(code.toString()),
        call.nullable() ? result.isNull() : FalseLiteral$.MODULE$,
        result.value());
  }

  private static boolean callsTheBodyItself(BoundMethodCall call) {
    return ArgumentCode.canPassOneByOne(call.binding());
  }

  /** Appends a call that names only the classes of Spark and the JDK; gives code for its value. */
  private String callInvoker() {
    String row = ArgumentCode.inRow(call.inputs(), context, code);
    String invoker = field(Function.class, new Maker(call, null));
    code.append(format("Object %s = %s.apply(%s);%n", outcome, invoker, row));
    return Code.unboxed(outcome, call.dataType());
  }

  /** Appends a call of the body; gives code for its value. */
  private String callBody(ResultForm form) {
    List<Operand> operands = new ArrayList<>();
    for (Expression input : call.inputs()) {
      operands.add(operand(input, binding.arguments().child(operands.size())));
    }
    operands.forEach(operand -> code.append(operand.code));
    ArgumentCode arguments = new ArgumentCode(binding.arguments(), operands);
    String site = field(CallSite.class, new Maker(call, form));
    code.append(
        format("Object %s = %s(%s, %s);%n", outcome, method(arguments), site, arguments.passed()));
    return form == ResultForm.BITS
        ? fromBits(site + ".resultBits", call.dataType())
        : Code.unboxed(outcome, call.dataType());
  }

  private static String fromBits(String bits, DataType type) {
    if (type instanceof DecimalType) {
      return format(
          "Decimal.createUnsafe(%s, %s, %s)",
          bits, ((DecimalType) type).precision(), ((DecimalType) type).scale());
    }
    SqlKind kind = SqlKind.of(type);
    return kind == SqlKind.BOOLEAN
        ? bits + " != 0L"
        : format(
            kind.isFloating() ? "(%s) Double.longBitsToDouble(%s)" : "(%s) %s",
            CodeGenerator.javaType(type),
            bits);
  }

  /** An input, which skips Catalyst's form if it is a literal or the result of a call of ours. */
  private Operand operand(Expression input, Slot slot) {
    if (!ResultForm.canStayStandard(slot)) {
      return Operand.of(input, context);
    }
    if (input instanceof Literal && ((Literal) input).value() != null) {
      return new Operand(
          "",
          "false",
          context.addReferenceObj(
              "literal",
              CatalystValues.toStandard(((Literal) input).value(), slot.kind()),
              "Object"),
          "Object");
    }
    // Spark has evaluated a common subexpression already.
    if (input instanceof BoundMethodCall
        && callsTheBodyItself((BoundMethodCall) input)
        && !context.subExprEliminationExprs().contains(new ExpressionEquals(input))) {
      ScalarCode nested = new ScalarCode((BoundMethodCall) input, context);
      nested.callBody(ResultForm.STANDARD);
      return new Operand(
          nested.code.toString(), "(" + nested.outcome + " == null)", nested.outcome, "Object");
    }
    return Operand.of(input, context);
  }

  /** Adds the method that stores the inputs and calls the body, and gives its name. */
  private String method(ArgumentCode arguments) {
    String method =
        String.join(
            "\n",
            format("(%s site, %s) {", CallSite.class.getName(), arguments.parameters()),
            "site.nullMask = nullMask;",
            arguments.storeBits("site.bits"),
            ResultCache.serves(binding.callee().signature())
                ? format("if (site.looksUp()) return site.lookUp(%s);", arguments.objects())
                : "",
            "try {",
            format("Object value = site.body.invoke(site, %s);", arguments.objects()),
            call.dataType() instanceof StringType ? "return site.text(value);" : "return value;",
            "} catch (Throwable thrown) {",
            format("return site.failed(thrown, %s);", arguments.objects()),
            "}",
            "}");
    return Code.method(context, binding.callee().body().getClass(), "Object", method);
  }

  /** Adds a field, whose value each instance of the generated class makes for itself. */
  private String field(Class<?> type, Maker maker) {
    String supplier = context.addReferenceObj("udf", maker, Supplier.class.getName());
    return Code.field(context, type, format("(%s) %s.get()", type.getName(), supplier));
  }

  /**
   * Makes a site for a form of result, or else an invoker. Shading can break a serialised lambda.
   */
  private static final class Maker implements Supplier<Object>, Serializable {
    private static final long serialVersionUID = 1L;

    private final BoundMethodCall call;
    private final @Nullable ResultForm form;

    Maker(BoundMethodCall call, @Nullable ResultForm form) {
      this.call = call;
      this.form = form;
    }

    @Override
    public Object get() {
      return form == null ? call.newInvoker() : call.newSite(form);
    }
  }
}
