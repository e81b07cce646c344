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
 * Writes the code that Spark compiles for a {@link BufferOperation}. All the expressions of an
 * operation share some fields of the generated class. No text of the user's ever enters the code.
 *
 * <p>This form names only the JDK's classes: it fills the evaluator's columns, and has it run the
 * operation.
 */
class BufferCode {
  static final String OUT_OF_ORDER = "Spark has evaluated the columns of a state out of order.";

  final BufferOperation operation;
  final CodegenContext context;
  final String evaluator;
  private final List<Expression> children;

  BufferCode(
      BufferOperation operation,
      List<Expression> children,
      CodegenContext context,
      Class<?> evaluatorType) {
    this.operation = operation;
    this.children = children;
    this.context = context;
    // Names go by position, so that equal queries get equal code, which Spark compiles once.
    List<Object> references = Seqs.toJava(context.references());
    int index = references.indexOf(operation);
    if (index < 0) {
      index = references.size();
      context.addReferenceObj("step", operation, Supplier.class.getName());
    }
    String type = evaluatorType.getName();
    this.evaluator =
        shared(
            type,
            "udaf" + index,
            format("(%s) ((%s) references[%s]).get()", type, Supplier.class.getName(), index));
  }

  static BufferCode of(
      BufferOperation operation, List<Expression> children, CodegenContext context) {
    return operation.kind == BufferOperation.Kind.ADD
            && ArgumentCode.canPassOneByOne(operation.call.binding())
            && Code.canNameOurClasses()
        ? new BufferUpdateCode(operation, children, context)
        : new BufferCode(operation, children, context, Function.class);
  }

  /** Adds a field to the generated class, unless another column's code has done so. */
  final String shared(String type, String name, String value) {
    context.addImmutableStateIfNotExists(type, name, unused -> name + " = " + value + ";");
    return name;
  }

  /** Takes a column. The code of the first runs the operation. */
  final ExprCode column(int field, ExprCode result) {
    String untaken = shared("int", evaluator + "Untaken", "0");
    String code =
        String.join(
            "\n",
            field == 0
                ? load()
                    + (operation.kind == BufferOperation.Kind.ADD
                        ? addIfReal()
                        : evaluator + ".apply(null);")
                    + format("%s = %s;", untaken, operation.allFields())
                : format(
                    "if ((%s & %s) == 0) throw new IllegalStateException(\"%s\");",
                    untaken, 1 << field, OUT_OF_ORDER),
            format("%s ^= %s;", untaken, 1 << field),
            format("long %s = %s;", result.value(), get(field)));
    return new ExprCode(Code.block(code), FalseLiteral$.MODULE$, result.value());
  }

  final ExprCode result(DataType type, ExprCode result) {
    return unboxed(load(), evaluator + ".apply(null)", type, context, result);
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
    for (int i = 0; i < operation.loaded; i++) {
      Operand column = Operand.of(children.get(i), context);
      code.append(column.code).append(set(i, column.value)).append('\n');
    }
    return code.toString();
  }

  private String addIfReal() {
    int last = children.size() - 1;
    Operand realRow = Operand.of(children.get(last), context);
    return realRow.code
        + format(
            "if (!%s) {%n%s%n}", realRow.isNull, add(children.subList(operation.loaded, last)));
  }

  /** An expression for a column. */
  String get(int index) {
    String columns = format("(long[]) ((%s) %s).get()", Supplier.class.getName(), evaluator);
    return format("%s[%s]", shared("long[]", evaluator + "Columns", columns), index);
  }

  /** A statement that sets a column. */
  String set(int index, String value) {
    return format("%s = %s;", get(index), value);
  }

  /** Statements that add a row. */
  String add(List<Expression> inputs) {
    StringBuilder code = new StringBuilder();
    String row = ArgumentCode.inRow(inputs, context, code);
    return code + format("%s.apply(%s);", evaluator, row);
  }
}
