package io.sparkudf.internal.catalyst.rules;

import io.sparkudf.internal.catalyst.compat.JavaExpression;
import io.sparkudf.internal.catalyst.compat.SharesNothing;
import java.util.Collections;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.types.DataType;

/**
 * Passes its child through. It claims to be non-deterministic, so Spark will not move or copy it.
 * Its parts are evaluated as lazily as in the filter that it came from.
 */
final class Pinned extends JavaExpression implements SharesNothing {
  private static final long serialVersionUID = 1L;

  Pinned(Expression child) {
    super(Collections.singletonList(child));
  }

  @Override
  protected Expression with(List<Expression> children) {
    return new Pinned(children.get(0));
  }

  @Override
  public boolean deterministic() {
    return false;
  }

  @Override
  public DataType dataType() {
    return arguments.get(0).dataType();
  }

  @Override
  public boolean nullable() {
    return arguments.get(0).nullable();
  }

  @Override
  public Object eval(InternalRow input) {
    return arguments.get(0).eval(input);
  }

  @Override
  public ExprCode doGenCode(CodegenContext context, ExprCode result) {
    return arguments.get(0).genCode(context);
  }

  @Override
  public String prettyName() {
    return "once";
  }

  @Override
  protected List<?> fields() {
    return Collections.emptyList();
  }
}
