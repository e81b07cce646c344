package io.sparkudf.internal.catalyst.aggregates;

import io.sparkudf.internal.catalyst.compat.JavaExpression;
import java.util.Collections;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;

/**
 * The last child of an aggregate, which is never NULL until Spark makes it so. A pivot, and a query
 * with several DISTINCT groups, feed an aggregate the rows of others with NULL for each child that
 * is not foldable, and an {@code add} that takes null must not get those.
 */
final class RealRow extends JavaExpression {
  private static final long serialVersionUID = 1L;

  RealRow() {
    super(Collections.emptyList());
  }

  @Override
  protected Expression with(List<Expression> newArguments) {
    return new RealRow();
  }

  @Override
  public Object eval(InternalRow input) {
    return true;
  }

  @Override
  public ExprCode doGenCode(CodegenContext context, ExprCode result) {
    return Literal.TrueLiteral().doGenCode(context, result);
  }

  @Override
  public DataType dataType() {
    return DataTypes.BooleanType;
  }

  @Override
  public boolean nullable() {
    return false;
  }

  @Override
  public String prettyName() {
    return "real_row";
  }

  @Override
  protected List<?> fields() {
    return Collections.emptyList();
  }
}
