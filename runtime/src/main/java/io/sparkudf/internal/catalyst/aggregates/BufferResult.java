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

/** The result of a group whose state is the columns that are its children. */
final class BufferResult extends JavaExpression {
  private static final long serialVersionUID = 1L;

  private final BufferOperation operation;

  BufferResult(BufferOperation operation, List<Expression> columns) {
    super(columns);
    this.operation = operation;
  }

  @Override
  protected Expression with(List<Expression> newArguments) {
    return new BufferResult(operation, newArguments);
  }

  @Override
  public @Nullable Object eval(InternalRow input) {
    return operation.interpret(arguments, input);
  }

  @Override
  public ExprCode doGenCode(CodegenContext context, ExprCode result) {
    return BufferCode.of(operation, arguments, context).result(dataType(), result);
  }

  @Override
  public DataType dataType() {
    return operation.call.dataType();
  }

  @Override
  public boolean nullable() {
    return true;
  }

  @Override
  public String prettyName() {
    return "buffer_result";
  }

  @Override
  protected List<?> fields() {
    return Collections.singletonList(operation);
  }
}
