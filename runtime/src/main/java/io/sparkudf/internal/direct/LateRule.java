package io.sparkudf.internal.direct;

import io.sparkudf.internal.call.DriverInstances;
import java.util.List;
import org.apache.spark.sql.ExperimentalMethods;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Subquery;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.catalyst.trees.TreePattern;
import scala.Option;

/** Our rewrites. They run after all of Spark's, which would undo them or be hindered by them. */
final class LateRule extends Rule<LogicalPlan> {
  /** Adds the rule to the session that is analysing a query, unless it has it. */
  static void install() {
    Option<SparkSession> active = SparkSession.getActiveSession();
    if (!active.isDefined()) {
      return;
    }
    ExperimentalMethods methods = active.get().experimental();
    synchronized (methods) {
      List<Object> rules = Reflected.rules(methods);
      if (rules.stream().noneMatch(LateRule.class::isInstance)) {
        rules.add(new LateRule());
        Reflected.setRules(methods, rules);
      }
    }
  }

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    // The optimiser has finished calling functions on local data.
    DriverInstances.closeThoseOfThisThread();
    // Spark is not done with a subquery. And it prunes partitions by a join only while the join's
    // side still equals the copy that it took earlier.
    if (plan instanceof Subquery || plan.containsPattern(TreePattern.DYNAMIC_PRUNING_SUBQUERY())) {
      return plan;
    }
    return EvaluateOnce.apply(PruneFields.apply(plan));
  }
}
