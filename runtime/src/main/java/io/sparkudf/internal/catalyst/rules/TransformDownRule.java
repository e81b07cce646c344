package io.sparkudf.internal.catalyst.rules;

import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Subquery;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.catalyst.trees.TreePattern;

/** A rule that rewrites operators which hold calls of ours, from the top down. */
abstract class TransformDownRule extends Rule<LogicalPlan> {
  /** An operator with the same output as the given one, which may be that operator itself. */
  abstract LogicalPlan rewrite(LogicalPlan operator);

  @Override
  public final LogicalPlan apply(LogicalPlan plan) {
    // Spark is not done with a subquery. And it prunes partitions by a join only while the join's
    // side still equals the copy that it took earlier.
    return plan instanceof Subquery || plan.containsPattern(TreePattern.DYNAMIC_PRUNING_SUBQUERY())
        ? plan
        : rewriteAll(plan);
  }

  private LogicalPlan rewriteAll(LogicalPlan plan) {
    return plan.containsPattern(TreePattern.SCALA_UDF())
        ? rewrite(plan).mapChildren(this::rewriteAll)
        : plan;
  }
}
