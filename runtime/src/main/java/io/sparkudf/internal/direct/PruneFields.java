package io.sparkudf.internal.direct;

import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.optimizer.ColumnPruning;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.execution.datasources.SchemaPruning;
import org.jspecify.annotations.Nullable;

/**
 * Moves each narrowing {@link Pack} down to the file scan, and has Spark prune the scan again. By
 * itself Spark prunes only for a pack right above the scan: from further up, the test for a NULL
 * struct counts as a use of all of it. A pack calls nothing and cannot fail, so it may go anywhere.
 */
final class PruneFields {
  private static final Set<String> PASS_COLUMNS_ON =
      new HashSet<>(
          Arrays.asList(
              "Filter",
              "Join",
              "Sort",
              "Window",
              "LocalLimit",
              "GlobalLimit",
              "Repartition",
              "RepartitionByExpression"));

  private PruneFields() {}

  static LogicalPlan apply(LogicalPlan plan) {
    LogicalPlan moved = movePacks(plan);
    if (moved == plan) {
      return plan;
    }
    LogicalPlan tidied = ColumnPruning.apply(moved);
    LogicalPlan pruned = SchemaPruning.apply(tidied);
    return pruned.fastEquals(tidied) ? plan : pruned;
  }

  private static LogicalPlan movePacks(LogicalPlan original) {
    LogicalPlan plan = original.mapChildren(PruneFields::movePacks);
    if (!Trees.choosesItsOutput(plan)
        || (plan instanceof Project && isScan(Trees.onlyChild(plan)))) {
      return plan;
    }
    Predicate<Expression> narrowing = e -> e instanceof Pack && ((Pack) e).isNarrowing();
    for (Expression pack : new LinkedHashSet<>(Trees.find(InputExpressions.of(plan), narrowing))) {
      Alias column = Reflected.alias(pack, "_fields");
      LogicalPlan child = pack.nullable() ? provide(Trees.onlyChild(plan), column) : null;
      if (child != null) {
        plan = InputExpressions.replace(plan, pack, column.toAttribute()).mapChildren(old -> child);
      }
    }
    return plan;
  }

  /** The plan with one more column, computed at the scan; or null if it cannot come from there. */
  private static @Nullable LogicalPlan provide(LogicalPlan plan, Alias column) {
    if (!column.references().subsetOf(plan.outputSet())) {
      return null;
    }
    if (isScan(plan)) {
      return Reflected.project(Trees.plus(Reflected.output(plan), column), plan);
    }
    if (plan instanceof Project) {
      LogicalPlan child = provide(Trees.onlyChild(plan), column);
      return child == null
          ? null
          : Reflected.project(Trees.plus(Reflected.expressions(plan), column.toAttribute()), child);
    }
    if (!PASS_COLUMNS_ON.contains(plan.nodeName())) {
      return null;
    }
    for (LogicalPlan child : Reflected.children(plan)) {
      LogicalPlan providing = provide(child, column);
      if (providing != null) {
        return plan.mapChildren(each -> each == child ? providing : each);
      }
    }
    return null;
  }

  private static boolean isScan(LogicalPlan plan) {
    return plan instanceof Filter
        ? isScan(((Filter) plan).child())
        : plan instanceof LogicalRelation;
  }
}
