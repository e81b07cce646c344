package io.sparkudf.internal.catalyst.batches;

import io.sparkudf.internal.catalyst.compat.Nodes;
import io.sparkudf.internal.catalyst.expressions.BoundMethodCall;
import io.sparkudf.internal.spi.BatchBody;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.LambdaFunction;
import org.apache.spark.sql.catalyst.trees.TreePattern;

/** Finds the calls that can be made ahead of their rows. */
final class BatchableExpressions {
  private BatchableExpressions() {}

  static boolean isOne(Expression expression) {
    return hasBatchBody(expression) && !((BoundMethodCall) expression).binding().isPacked();
  }

  /** Whether it calls a function with a {@code batchSize} or a {@code concurrency}, in any way. */
  static boolean hasBatchBody(Expression expression) {
    return expression instanceof BoundMethodCall
        && ((BoundMethodCall) expression).binding().callee().body() instanceof BatchBody;
  }

  /** Whether an expression is or holds one. A lambda runs for each element, not for each row. */
  static boolean areIn(Expression expression) {
    return expression.containsPattern(TreePattern.SCALA_UDF())
        && !(expression instanceof LambdaFunction)
        && (isOne(expression) || areIn(Nodes.children(expression)));
  }

  static boolean areIn(List<? extends Expression> expressions) {
    return expressions.stream().anyMatch(BatchableExpressions::areIn);
  }
}
