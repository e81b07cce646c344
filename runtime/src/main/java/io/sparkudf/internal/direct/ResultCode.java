package io.sparkudf.internal.direct;

import static io.sparkudf.internal.direct.Code.format;

import io.sparkudf.internal.conversion.Conversion;
import io.sparkudf.internal.conversion.Primitive;
import io.sparkudf.internal.conversion.ScalarConversion;
import io.sparkudf.internal.conversion.Sink;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeGenerator;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.types.DataType;

/**
 * Writes the way of a method's result to Spark. A call's code returns an <em>outcome</em>, which is
 * null for NULL. What Spark holds as a primitive waits in a field instead, so that it needs no box.
 */
final class ResultCode {
  /** Statements that return the outcome, given the {@code values} and a {@code result} not null. */
  final String returns;

  private final UnaryOperator<String> valueOfOutcome;

  private ResultCode(String returns, UnaryOperator<String> valueOfOutcome) {
    this.returns = returns;
    this.valueOfOutcome = valueOfOutcome;
  }

  /** Code for the value of an outcome that is not null. */
  String valueOf(String outcome) {
    return valueOfOutcome.apply(outcome);
  }

  /** For a scalar that is handed on to another call. */
  static ResultCode ofPlain(CodegenContext context, String invocation) {
    return new ResultCode("return " + toPlain(context, invocation) + ";", outcome -> outcome);
  }

  static ResultCode ofSql(CodegenContext context, String invocation, Conversion result) {
    DataType type = result.sqlType();
    if (!CodeGenerator.isPrimitiveType(type)) {
      return new ResultCode(
          "return " + toSql(context, invocation, result) + ";",
          outcome -> Code.unbox(type, outcome));
    }
    String field = Code.primitiveField(context, type);
    Primitive kind = result.primitive();
    String store =
        kind != null
            ? format("%s = %s;", field, Code.fromBits(kind, "values.resultBits()"))
            : format(
                "Object sql = %s;%nif (sql == null) return null;%n%s = %s;",
                toSql(context, invocation, result), field, Code.unbox(type, "sql"));
    return new ResultCode(store + "\nreturn this;", outcome -> field);
  }

  private static String toSql(CodegenContext context, String invocation, Conversion result) {
    if (!(result instanceof ScalarConversion)) {
      String conversion = Code.field(context, Conversion.class, invocation + ".result()");
      return format("%s.write(result, %s)", conversion, sink(context, invocation));
    }
    String plain = toPlain(context, invocation);
    Kind kind = Kind.of(result.sqlType());
    if (kind == Kind.STRING) {
      return format("%s.scalar(%s)", sink(context, invocation), plain);
    }
    // Any other scalar's sink would only find its kind, in code that all calls share.
    String type = Code.field(context, DataType.class, invocation + ".result().sqlType()");
    return format("%s.toSql(%s, %s)", kind.inCode(), plain, type);
  }

  private static String toPlain(CodegenContext context, String invocation) {
    String cast = format("(%s) %s.result()", ScalarConversion.class.getName(), invocation);
    return Code.field(context, ScalarConversion.class, cast) + ".toPlain(result)";
  }

  private static String sink(CodegenContext context, String invocation) {
    return Code.field(context, Sink.class, invocation + ".sink()");
  }
}
