package io.sparkudf.internal.direct;

import java.util.List;
import java.util.function.Predicate;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/**
 * What an operator evaluates on the rows of its child, and so may take from a new column of it. For
 * an aggregate that is its keys and its aggregate functions; the rest sees only the groups.
 */
final class InputExpressions {
  private InputExpressions() {}

  static List<Expression> of(LogicalPlan plan) {
    return Trees.find(Reflected.expressions(plan), seesInput(plan));
  }

  /** Puts a column of the child in the place of each occurrence of an expression among them. */
  static LogicalPlan replace(LogicalPlan plan, Expression old, Expression column) {
    Predicate<Expression> seesInput = seesInput(plan);
    return plan.mapExpressions(
        root -> Trees.rewrite(root, seesInput, part -> Trees.replace(part, old, column)));
  }

  private static Predicate<Expression> seesInput(LogicalPlan plan) {
    if (!(plan instanceof Aggregate)) {
      return expression -> true;
    }
    List<Expression> keys = Reflected.keys((Aggregate) plan);
    return expression ->
        expression instanceof AggregateExpression
            || keys.stream().anyMatch(expression::semanticEquals);
  }
}
