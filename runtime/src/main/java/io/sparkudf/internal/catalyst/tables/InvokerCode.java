package io.sparkudf.internal.catalyst.tables;

import static io.sparkudf.internal.catalyst.compat.Code.format;
import static java.util.stream.Collectors.toList;

import io.sparkudf.internal.bind.Binding;
import io.sparkudf.internal.catalyst.compat.Code;
import io.sparkudf.internal.catalyst.expressions.ArgumentCode;
import io.sparkudf.internal.catalyst.expressions.Operand;
import io.sparkudf.internal.spi.TableBody;
import java.io.Serializable;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;

/**
 * Writes the code with which a stage uses a {@link TableInvoker}. It converts nothing.
 *
 * <p>Where it can, it adds copies of the invoker's {@code accept} and {@code get}. Each function
 * has its own, so the JIT sees one body and one iterator there, and inlines both.
 */
final class InvokerCode {
  private final BoundTableCall call;
  private final Binding binding;
  private final CodegenContext context;
  private final boolean callsTheBodyItself;
  private final String invoker;

  /** The call's columns must be bound to their positions. */
  InvokerCode(BoundTableCall call, boolean outer, CodegenContext context) {
    this.call = call;
    this.context = context;
    this.binding = call.scalar().binding();
    this.callsTheBodyItself =
        ArgumentCode.canPassOneByOne(binding)
            && !TableInvoker.collects(binding)
            && Code.canNameOurClasses();
    Class<?> type = callsTheBodyItself ? TableInvoker.class : Supplier.class;
    String maker =
        context.addReferenceObj("table", new Maker(call, outer), Supplier.class.getName());
    this.invoker = Code.field(context, type, format("(%s) %s.get()", type.getName(), maker));
  }

  /** Statements that evaluate the inputs and start a call. */
  String startCall() {
    StringBuilder code = new StringBuilder();
    List<Expression> inputs = call.scalar().inputs();
    if (!callsTheBodyItself) {
      String row = ArgumentCode.inRow(inputs, context, code);
      return code + format("((%s) %s).accept(%s);", Consumer.class.getName(), invoker, row);
    }
    List<Operand> operands =
        inputs.stream().map(each -> Operand.of(each, context)).collect(toList());
    operands.forEach(operand -> code.append(operand.code));
    ArgumentCode arguments = new ArgumentCode(binding.arguments(), operands);
    return code + format("%s(%s, %s);", addAccept(arguments), invoker, arguments.passed());
  }

  /** An expression for the call's next row, which is null after the last. */
  String nextRow() {
    return callsTheBodyItself
        ? format("%s(%s)", addGet(), invoker)
        : format("(InternalRow) %s.get()", invoker);
  }

  private String addAccept(ArgumentCode arguments) {
    return addMethod(
        "void",
        format("(%s call, %s) {", TableInvoker.class.getName(), arguments.parameters()),
        arguments.storeBits("call.bits"),
        "try {",
        format(
            "Object result = call.body.open(call, call.arguments(nullMask, %s));",
            arguments.objects()),
        "if (result instanceof AutoCloseable) call.hold((AutoCloseable) result);",
        format(
            "call.startRows(result == null ? null : %s.rowsOf(result));",
            TableBody.class.getName()),
        "} catch (Throwable thrown) {",
        "throw call.failedToOpen(thrown);",
        "}",
        "}");
  }

  private String addGet() {
    return addMethod(
        "InternalRow",
        format("(%s call) {", TableInvoker.class.getName()),
        "call.startStep();",
        "boolean found = false;",
        "try {",
        "found = call.elements.hasNext();",
        "if (found) call.body.writeRow(call.elements.next(), call.startRow());",
        "} catch (Throwable thrown) {",
        "throw call.failed(thrown);",
        "}",
        "return found ? call.endRow() : call.endCall();",
        "}");
  }

  private String addMethod(String returnType, String... lines) {
    return Code.method(
        context, binding.callee().body().getClass(), returnType, String.join("\n", lines));
  }

  /** Makes an invoker for each instance of the generated class. */
  private static final class Maker implements Supplier<TableInvoker>, Serializable {
    private static final long serialVersionUID = 1L;

    private final BoundTableCall call;
    private final boolean outer;

    Maker(BoundTableCall call, boolean outer) {
      this.call = call;
      this.outer = outer;
    }

    @Override
    public TableInvoker get() {
      return call.newInvoker(outer);
    }
  }
}
