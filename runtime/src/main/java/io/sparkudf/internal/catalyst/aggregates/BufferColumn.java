package io.sparkudf.internal.catalyst.aggregates;

import io.sparkudf.internal.catalyst.compat.JavaExpression;
import io.sparkudf.internal.catalyst.compat.SharesNothing;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;

/**
 * One column of a group's state after an operation. Spark wants an expression for each, and
 * evaluates them in order, but the operation must run once. So the first has the inputs and runs
 * the operation, and the others take what it left, or fail if there is nothing to take. Those
 * inputs are evaluated only on the rows that pass an aggregate's FILTER.
 */
final class BufferColumn extends JavaExpression implements SharesNothing {
  private static final long serialVersionUID = 1L;

  private final BufferOperation operation;
  private final int field;

  BufferColumn(BufferOperation operation, int field, List<Expression> inputs) {
    super(inputs);
    this.operation = operation;
    this.field = field;
  }

  @Override
  protected Expression with(List<Expression> newArguments) {
    return new BufferColumn(operation, field, newArguments);
  }

  @Override
  public Object eval(InternalRow input) {
    BufferEvaluator evaluator = operation.interpreter();
    if (field == 0) {
      operation.interpret(arguments, input);
      evaluator.untaken = operation.allFields();
    } else if ((evaluator.untaken & (1 << field)) == 0) {
      throw new IllegalStateException(BufferCode.OUT_OF_ORDER);
    }
    evaluator.untaken ^= 1 << field;
    return evaluator.columns[field];
  }

  /**
   * Spark moves long code into a method that takes the input row. Its vectorised hash map has no
   * such row where it writes the initial values, which need none.
   */
  @Override
  public ExprCode genCode(CodegenContext context) {
    String row = context.INPUT_ROW();
    context.INPUT_ROW_$eq(arguments.isEmpty() ? null : row);
    try {
      return super.genCode(context);
    } finally {
      context.INPUT_ROW_$eq(row);
    }
  }

  @Override
  public ExprCode doGenCode(CodegenContext context, ExprCode result) {
    return BufferCode.of(operation, arguments, context).column(field, result);
  }

  /** Spark then evaluates it exactly once for each row, and never in the place of another. */
  @Override
  public boolean deterministic() {
    return false;
  }

  @Override
  public DataType dataType() {
    return DataTypes.LongType;
  }

  @Override
  public boolean nullable() {
    return false;
  }

  @Override
  public String prettyName() {
    return "buffer_column";
  }

  @Override
  protected List<?> fields() {
    return Arrays.asList(operation, field);
  }
}
