package io.sparkudf.internal.catalyst.rules;

import static java.util.Collections.singletonList;

import io.sparkudf.internal.catalyst.compat.Trees;
import io.sparkudf.internal.catalyst.expressions.BoundMethodCall;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;

/**
 * Tests a filter's cheap conditions before one that has a call, since Spark keeps the order in
 * which they were written. Only a condition that cannot fail moves, and only past deterministic
 * ones.
 */
final class CheapConditionsFirst extends TransformDownRule {
  @Override
  LogicalPlan rewrite(LogicalPlan operator) {
    if (!(operator instanceof Filter)) {
      return operator;
    }
    List<Expression> written = Conditions.split(((Filter) operator).condition());
    List<Expression> ordered = new ArrayList<>();
    List<Expression> postponed = new ArrayList<>();
    for (Expression condition : written) {
      if (!condition.deterministic()) {
        ordered.addAll(postponed);
        postponed.clear();
        ordered.add(condition);
      } else if (hasCall(condition) || !(postponed.isEmpty() || Conditions.isSimple(condition))) {
        postponed.add(condition);
      } else {
        ordered.add(condition);
      }
    }
    ordered.addAll(postponed);
    if (ordered.equals(written)) {
      return operator;
    }
    LogicalPlan reordered = new Filter(Conditions.join(ordered), Trees.onlyChild(operator));
    reordered.copyTagsFrom(operator);
    return reordered;
  }

  private static boolean hasCall(Expression condition) {
    return !Trees.find(singletonList(condition), BoundMethodCall.class::isInstance).isEmpty();
  }
}
