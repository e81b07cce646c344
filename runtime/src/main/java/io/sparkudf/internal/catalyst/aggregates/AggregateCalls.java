package io.sparkudf.internal.catalyst.aggregates;

import io.sparkudf.internal.catalyst.compat.Columns;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.catalyst.expressions.Expression;

/** Makes the expression of an aggregate's call, for a helper or for the analyser. */
public final class AggregateCalls {
  private AggregateCalls() {}

  /** The aggregate function of a call that {@code Calls} has made, bound or refused. */
  public static Expression function(Expression call) {
    return new WrittenAggregate(new AggregateContent(call));
  }

  public static Column column(Expression function) {
    return Columns.column(((WrittenAggregate) function).toAggregateExpression());
  }
}
