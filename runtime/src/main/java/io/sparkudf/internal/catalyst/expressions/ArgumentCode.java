package io.sparkudf.internal.catalyst.expressions;

import static io.sparkudf.internal.catalyst.compat.Code.format;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.sparkudf.internal.bind.Binding;
import io.sparkudf.internal.catalyst.compat.Code;
import io.sparkudf.internal.catalyst.values.ArgumentCursor;
import io.sparkudf.internal.catalyst.values.Bits;
import io.sparkudf.internal.catalyst.values.CatalystValues;
import io.sparkudf.internal.types.Slot;
import io.sparkudf.internal.types.SqlKind;
import io.sparkudf.internal.types.SqlTypes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.SpecificInternalRow;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeGenerator;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.types.StructType;

/**
 * Writes the code that stores a call's inputs where a cursor will read them. It converts nothing.
 */
public final class ArgumentCode {
  private final Slot arguments;
  private final List<Operand> operands;

  /** The operands are the inputs of a call that {@link #canPassOneByOne}. */
  public ArgumentCode(Slot arguments, List<Operand> operands) {
    this.arguments = arguments;
    this.operands = operands;
  }

  /** Whether each parameter has one input, and an {@link ArgumentCursor} has room for them. */
  public static boolean canPassOneByOne(Binding binding) {
    return !binding.isPacked()
        && binding.arguments().childCount() <= ArgumentCursor.MAX_ARGUMENTS
        && binding.arguments().children().stream().noneMatch(Slot::isSpread);
  }

  /** The parameters of a method that takes the inputs: {@code nullMask}, and one for each. */
  public String parameters() {
    return "int nullMask" + each(i -> ", " + operands.get(i).javaType + " input" + i, "");
  }

  /** What a caller passes for those. */
  public String passed() {
    return "0"
        + each(
            i ->
                operands.get(i).isNull.equals("false")
                    ? ""
                    : format(" | (%s ? %s : 0)", operands.get(i).isNull, 1 << i),
            "")
        + each(i -> ", " + operands.get(i).value, "");
  }

  /**
   * Returns code for that method, which stores the inputs that a cursor reads from an array of
   * bits.
   */
  public String storeBits(String array) {
    return each(i -> inBits(i) ? format("%s[%s] = %s;%n", array, i, toBits(i)) : "", "");
  }

  /** Returns code for the other inputs as a cursor takes them: the first, the second, the rest. */
  public String objects() {
    String rest =
        IntStream.range(2, operands.size()).allMatch(this::inBits)
            ? "(Object[]) null"
            : IntStream.range(2, operands.size())
                .mapToObj(this::object)
                .collect(joining(", ", "new Object[] {", "}"));
    return String.join(", ", object(0), object(1), rest);
  }

  private String object(int index) {
    return index < operands.size() && !inBits(index)
        ? operands.get(index).boxed("input" + index)
        : "null";
  }

  private boolean inBits(int index) {
    return Bits.kindOf(arguments.child(index)) != null;
  }

  private String toBits(int index) {
    SqlKind wanted = requireNonNull(Bits.kindOf(arguments.child(index)));
    String template =
        wanted.isFloating()
            ? "Double.doubleToRawLongBits((double) input%s)"
            : wanted == SqlKind.BOOLEAN ? "input%s ? 1L : 0L" : "(long) input%s";
    return format(template, index);
  }

  private String each(IntFunction<String> part, String separator) {
    return IntStream.range(0, operands.size()).mapToObj(part).collect(joining(separator));
  }

  /** Appends statements that put any inputs in a reused row, and gives that row's name. */
  public static String inRow(List<Expression> inputs, CodegenContext context, StringBuilder code) {
    StructType schema =
        SqlTypes.structOf(
            inputs.stream()
                .map(input -> CatalystValues.storedAs(input.dataType()))
                .collect(toList()));
    String row =
        Code.field(
            context,
            SpecificInternalRow.class,
            format(
                "new %s(%s)",
                SpecificInternalRow.class.getName(),
                context.addReferenceObj("schema", schema, StructType.class.getName())));
    List<String> statements = new ArrayList<>();
    for (Expression input : inputs) {
      Operand operand = Operand.of(input, context);
      String setter =
          operand.isPrimitive()
              ? "set" + CodeGenerator.primitiveTypeName(operand.javaType)
              : "update";
      statements.add(
          operand.code
              + format(
                  "if (%1$s) %2$s.setNullAt(%3$s); else %2$s.%4$s(%3$s, %5$s);%n",
                  operand.isNull, row, statements.size(), setter, operand.value));
    }
    code.append(Code.split(context, statements));
    return row;
  }
}
