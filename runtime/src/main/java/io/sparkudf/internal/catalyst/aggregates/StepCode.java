package io.sparkudf.internal.catalyst.aggregates;

import static io.sparkudf.internal.catalyst.compat.Code.format;

import io.sparkudf.internal.catalyst.compat.Code;
import io.sparkudf.internal.catalyst.compat.Seqs;
import io.sparkudf.internal.catalyst.expressions.ArgumentCode;
import io.sparkudf.internal.catalyst.expressions.Operand;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeGenerator;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.catalyst.expressions.codegen.FalseLiteral$;
import org.apache.spark.sql.types.DataType;

/**
 * Writes the code that Spark compiles for a {@link WordStep}. All the expressions of a step share
 * some fields of the generated class. No text of the user's ever enters the code.
 *
 * <p>This form names only the JDK's classes: it fills the machine's words, and has it run the step.
 */
class StepCode {
  static final String OUT_OF_ORDER = "Spark has evaluated the columns of a state out of order.";

  final WordStep step;
  final CodegenContext context;
  final String machine;
  private final List<Expression> children;

  StepCode(WordStep step, List<Expression> children, CodegenContext context, Class<?> machineType) {
    this.step = step;
    this.children = children;
    this.context = context;
    // Named by position, so that equal queries get equal code, which Spark compiles once.
    List<Object> references = Seqs.toJava(context.references());
    int index = references.indexOf(step);
    if (index < 0) {
      index = references.size();
      context.addReferenceObj("step", step, Supplier.class.getName());
    }
    String type = machineType.getName();
    this.machine =
        shared(
            type,
            "udaf" + index,
            format("(%s) ((%s) references[%s]).get()", type, Supplier.class.getName(), index));
  }

  static StepCode of(WordStep step, List<Expression> children, CodegenContext context) {
    return step.kind == WordStep.Kind.ADD
            && ArgumentCode.canPassOneByOne(step.call.binding())
            && Code.canNameOurClasses()
        ? new AddCode(step, children, context)
        : new StepCode(step, children, context, Function.class);
  }

  /** Adds a field to the generated class, unless another word's code has done so. */
  final String shared(String type, String name, String value) {
    context.addImmutableStateIfNotExists(type, name, unused -> name + " = " + value + ";");
    return name;
  }

  /** Takes a word. The code of the first runs the step. */
  final ExprCode word(int field, ExprCode result) {
    String untaken = shared("int", machine + "Untaken", "0");
    String code =
        String.join(
            "\n",
            field == 0
                ? load()
                    + (step.kind == WordStep.Kind.ADD ? addIfReal() : machine + ".apply(null);")
                    + format("%s = %s;", untaken, step.allFields())
                : format(
                    "if ((%s & %s) == 0) throw new IllegalStateException(\"%s\");",
                    untaken, 1 << field, OUT_OF_ORDER),
            format("%s ^= %s;", untaken, 1 << field),
            format("long %s = %s;", result.value(), get(field)));
    return new ExprCode(Code.block(code), FalseLiteral$.MODULE$, result.value());
  }

  final ExprCode result(DataType type, ExprCode result) {
    return unboxed(load(), machine + ".apply(null)", type, context, result);
  }

  /**
   * Runs some statements, and then takes the value of an expression of the class {@code Object}.
   */
  static ExprCode unboxed(
      String statements, String object, DataType type, CodegenContext context, ExprCode result) {
    String boxed = context.freshName("udafResult");
    String code =
        String.join(
            "\n",
            statements,
            format("Object %s = %s;", boxed, object),
            format("boolean %s = %s == null;", result.isNull(), boxed),
            format(
                "%s %s = %s;",
                CodeGenerator.javaType(type),
                result.value(),
                CodeGenerator.defaultValue(type, false)),
            format("if (%s != null) %s = %s;", boxed, result.value(), Code.unboxed(boxed, type)));
    return new ExprCode(Code.block(code), result.isNull(), result.value());
  }

  String load() {
    StringBuilder code = new StringBuilder();
    for (int i = 0; i < step.loaded; i++) {
      Operand word = Operand.of(children.get(i), context);
      code.append(word.code).append(set(i, word.value)).append('\n');
    }
    return code.toString();
  }

  private String addIfReal() {
    int last = children.size() - 1;
    Operand realRow = Operand.of(children.get(last), context);
    return realRow.code
        + format("if (!%s) {%n%s%n}", realRow.isNull, add(children.subList(step.loaded, last)));
  }

  /** An expression for a word. */
  String get(int index) {
    String words = format("(long[]) ((%s) %s).get()", Supplier.class.getName(), machine);
    return format("%s[%s]", shared("long[]", machine + "Words", words), index);
  }

  /** A statement that sets a word. */
  String set(int index, String value) {
    return format("%s = %s;", get(index), value);
  }

  /** Statements that add a row. */
  String add(List<Expression> inputs) {
    StringBuilder code = new StringBuilder();
    String row = ArgumentCode.inRow(inputs, context, code);
    return code + format("%s.apply(%s);", machine, row);
  }
}
