package io.sparkudf.internal.catalyst.aggregates;

import static io.sparkudf.internal.catalyst.compat.Code.format;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.sparkudf.internal.catalyst.expressions.ArgumentCode;
import io.sparkudf.internal.catalyst.expressions.Operand;
import io.sparkudf.internal.catalyst.values.ArgumentCursor;
import io.sparkudf.internal.spi.PrimitiveAggregateBody;
import io.sparkudf.internal.state.PrimitiveState;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;

/**
 * Writes code that adds a row by calling the body itself, with the columns in an instance. Each
 * call has code of its own, so the JIT sees one body there and inlines it.
 */
final class BufferUpdateCode extends BufferCode {
  private final String body;
  private final String group;

  BufferUpdateCode(BufferOperation operation, List<Expression> children, CodegenContext context) {
    super(operation, children, context, BufferEvaluator.class);
    this.body =
        shared(PrimitiveAggregateBody.class.getName(), evaluator + "Body", evaluator + ".body");
    this.group = shared("Object", evaluator + "Group", evaluator + ".group()");
  }

  @Override
  String load() {
    boolean reusable = PrimitiveState.isReusable(operation.call.binding().callee().body());
    return (reusable ? "" : format("%s = %s.group();%n", group, evaluator)) + super.load();
  }

  @Override
  String get(int index) {
    return masked(format("%s.get(%s, %s)", body, group, index), index);
  }

  @Override
  String set(int index, String value) {
    return format("%s.set(%s, %s, %s);", body, group, index, masked(value, index));
  }

  private String masked(String word, int index) {
    if (operation.call.binding().callee().signature().constants().isEmpty()) {
      return word;
    }
    String mask = shared("long", evaluator + "Mask" + index, evaluator + ".masks[" + index + "]");
    return format("(%s ^ %s)", word, mask);
  }

  @Override
  String add(List<Expression> inputs) {
    List<Operand> operands =
        inputs.stream().map(input -> Operand.of(input, context)).collect(toList());
    ArgumentCode arguments = new ArgumentCode(operation.call.binding().arguments(), operands);
    String name = evaluator + "Add";
    // The handler makes a cursor of its own, or the first would have to be on the heap.
    String cursor =
        format(
            "new %1$s(%2$s.arguments, nullMask, %2$s.bits, %3$s)",
            ArgumentCursor.class.getName(), evaluator, arguments.objects());
    String method =
        String.join(
            "\n",
            format("private void %s(%s) {", name, arguments.parameters()),
            arguments.storeBits(evaluator + ".bits"),
            "try {",
            format("%s.add(%s, %s);", body, group, cursor),
            "} catch (Throwable thrown) {",
            format("throw %s.failure(thrown, %s);", evaluator, cursor),
            "}",
            "}");
    return operands.stream().map(operand -> operand.code).collect(joining())
        + format("%s(%s);", context.addNewFunction(name, method, false), arguments.passed());
  }
}
