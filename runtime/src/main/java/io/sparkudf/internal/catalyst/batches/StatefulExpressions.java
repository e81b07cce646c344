package io.sparkudf.internal.catalyst.batches;

import io.sparkudf.internal.catalyst.compat.Nodes;
import io.sparkudf.internal.catalyst.expressions.BoundMethodCall;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Nondeterministic;
import org.apache.spark.sql.catalyst.expressions.UserDefinedExpression;

/**
 * Finds expressions such as {@code rand(1)}, whose value depends on the rows that they have seen.
 * They must see the rows that they would see without batches, in the same order.
 */
final class StatefulExpressions {
  /** These are non-deterministic to Spark, but have no state of their own. */
  private static final List<String> STATELESS =
      Arrays.asList(
          "InputFileName",
          "InputFileBlockStart",
          "InputFileBlockLength",
          "SparkPartitionID",
          "Pinned");

  private StatefulExpressions() {}

  static boolean areIn(Expression expression) {
    return !expression.deterministic()
        && (isOne(expression)
            || Nodes.children(expression).stream().anyMatch(StatefulExpressions::areIn));
  }

  private static boolean isOne(Expression nondeterministic) {
    if (nondeterministic instanceof BoundMethodCall) {
      // The calls of a batched or concurrent function have no order to keep.
      return !BatchableExpressions.isOne(nondeterministic)
          && !((BoundMethodCall) nondeterministic).binding().callee().signature().isDeterministic();
    }
    return !STATELESS.contains(nondeterministic.getClass().getSimpleName())
        && (nondeterministic instanceof Nondeterministic
            || nondeterministic instanceof UserDefinedExpression
            || Nodes.children(nondeterministic).stream().allMatch(Expression::deterministic));
  }
}
