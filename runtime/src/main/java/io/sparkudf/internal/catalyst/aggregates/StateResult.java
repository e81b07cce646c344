package io.sparkudf.internal.catalyst.aggregates;

import io.sparkudf.internal.catalyst.compat.JavaExpression;
import java.util.Collections;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/** The result of a group whose state is the words that are its children. */
final class StateResult extends JavaExpression {
  private static final long serialVersionUID = 1L;

  private final WordStep step;

  StateResult(WordStep step, List<Expression> words) {
    super(words);
    this.step = step;
  }

  @Override
  protected Expression with(List<Expression> newArguments) {
    return new StateResult(step, newArguments);
  }

  @Override
  public @Nullable Object eval(InternalRow input) {
    return step.interpret(arguments, input);
  }

  @Override
  public ExprCode doGenCode(CodegenContext context, ExprCode result) {
    return StepCode.of(step, arguments, context).result(dataType(), result);
  }

  @Override
  public DataType dataType() {
    return step.call.dataType();
  }

  @Override
  public boolean nullable() {
    return true;
  }

  @Override
  public String prettyName() {
    return "state_result";
  }

  @Override
  protected List<?> fields() {
    return Collections.singletonList(step);
  }
}
