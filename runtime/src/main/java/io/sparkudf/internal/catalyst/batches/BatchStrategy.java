package io.sparkudf.internal.catalyst.batches;

import static java.util.stream.Collectors.toList;

import io.sparkudf.internal.catalyst.compat.Nodes;
import io.sparkudf.internal.catalyst.compat.Reflection;
import io.sparkudf.internal.catalyst.compat.Registries;
import io.sparkudf.internal.catalyst.compat.Seqs;
import io.sparkudf.internal.catalyst.compat.Trees;
import io.sparkudf.internal.catalyst.rules.Conditions;
import io.sparkudf.internal.catalyst.rules.RealTimeStreams;
import io.sparkudf.internal.catalyst.rules.SessionRules;
import io.sparkudf.internal.exec.UnbatchedWarnings;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.CollectMetrics;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.GlobalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LocalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Offset;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.RepartitionByExpression;
import org.apache.spark.sql.catalyst.plans.logical.ReturnAnswer;
import org.apache.spark.sql.catalyst.plans.logical.Sort;
import org.apache.spark.sql.catalyst.trees.TreePattern;
import org.apache.spark.sql.execution.CollectLimitExec;
import org.apache.spark.sql.execution.CollectMetricsExec;
import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.GlobalLimitExec;
import org.apache.spark.sql.execution.LimitExec;
import org.apache.spark.sql.execution.LocalLimitExec;
import org.apache.spark.sql.execution.PlanLater;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.SortExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.SparkPlanner;
import org.apache.spark.sql.execution.SparkStrategy;
import org.apache.spark.sql.execution.TakeOrderedAndProjectExec;
import org.apache.spark.sql.execution.exchange.ShuffleExchangeExec;

/**
 * Lets Spark's own strategies plan the projections and filters that hold batched calls, and then
 * puts a {@link BatchCallsExec} in their place. So the scan, the top-N, the statistics and a
 * stream's state are those of the row-by-row query.
 */
public final class BatchStrategy extends SparkStrategy {
  private static final Method STRATEGIES = Reflection.method(SparkPlanner.class, "strategies", 0);
  private static final Method APPLY = Reflection.method(SparkStrategy.class, "apply", 1);
  private static final Method TOP_N_OUTPUTS =
      Reflection.method(TakeOrderedAndProjectExec.class, "projectList", 0);

  /**
   * Spark 4 sorts again after the shuffle of a limit or an offset, but only if it finds nothing
   * except its own operators between that and the ORDER BY.
   */
  private static final boolean LIMITS_KEEP_ORDER =
      Reflection.optionalClass("org.apache.spark.sql.execution.InsertSortForLimitAndOffset")
          != null;

  private BatchStrategy() {}

  /** Adds the strategy and its rules to a session, unless it has them. */
  public static void install(SparkSession spark) {
    SessionRules.add(spark, new ProjectCalls());
    SessionRules.add(spark, new WarnOfUnbatchedCalls());
    restore(spark);
  }

  /** Adds the strategy, which is lost if the user assigns the session's {@code extraStrategies}. */
  static void restore(SparkSession spark) {
    SessionRules.add(spark, new BatchStrategy());
  }

  @Override
  public scala.collection.immutable.Seq<SparkPlan> apply(LogicalPlan plan) {
    return Seqs.toScala(
        leadsToCalls(plan) && !RealTimeStreams.feed(plan)
            ? plan(plan, this::batch)
            : Collections.emptyList());
  }

  /** Whether a strategy of Spark's may plan this operator together with one that holds calls. */
  private static boolean leadsToCalls(LogicalPlan plan) {
    if (!plan.containsPattern(TreePattern.SCALA_UDF())) {
      return false;
    }
    if (plan instanceof Project || plan instanceof Filter) {
      return BatchableExpressions.areIn(Nodes.expressions(plan))
          || leadsToCalls(Trees.onlyChild(plan));
    }
    // A stream has limits of its own, which read all their input so that state is committed.
    return !plan.isStreaming()
        && (plan instanceof ReturnAnswer
            || plan instanceof GlobalLimit
            || plan instanceof LocalLimit
            || plan instanceof Offset)
        && leadsToCalls(Trees.onlyChild(plan));
  }

  /** Whether this is a repartition, or only operators that keep its partitions lie above one. */
  private static boolean leadsToARepartition(LogicalPlan plan) {
    boolean keepsPartitions =
        plan instanceof Project
            || plan instanceof Filter
            || plan instanceof CollectMetrics
            || (plan instanceof Sort && !((Sort) plan).global());
    return keepsPartitions
        ? leadsToARepartition(Trees.onlyChild(plan))
        : plan instanceof RepartitionByExpression;
  }

  /** Whether only operators that keep the order lie between a limit and an ORDER BY. */
  private static boolean isOrdered(SparkPlan limit) {
    return limit instanceof PlanLater
        ? isOrdered(((PlanLater) limit).plan())
        : limit instanceof LimitExec && isOrdered(Nodes.children(limit).get(0));
  }

  private static boolean isOrdered(LogicalPlan plan) {
    return (plan instanceof Project || plan instanceof Filter || plan instanceof LocalLimit)
        ? isOrdered(Trees.onlyChild(plan))
        : plan instanceof Sort && ((Sort) plan).global();
  }

  /** The plan of the first strategy after this one that has any, with a change made to it. */
  private List<SparkPlan> plan(LogicalPlan plan, UnaryOperator<SparkPlan> change) {
    List<Object> strategies =
        Reflection.list(STRATEGIES, Registries.stateOf(SparkSession.active()).planner());
    for (Object strategy : strategies.subList(strategies.indexOf(this) + 1, strategies.size())) {
      List<SparkPlan> candidates = Reflection.list(APPLY, strategy, plan);
      if (!candidates.isEmpty()) {
        return Collections.singletonList(change.apply(candidates.get(0)));
      }
    }
    return Collections.emptyList();
  }

  private SparkPlan planNow(PlanLater later, UnaryOperator<SparkPlan> change) {
    List<SparkPlan> now = plan(later.plan(), change);
    // Adaptive execution finds the logical plan of a stage by this link.
    now.forEach(each -> each.setLogicalLink(later.plan()));
    return now.isEmpty() ? later : now.get(0);
  }

  private SparkPlan rowByRow(SparkPlan planned) {
    return planned instanceof PlanLater && leadsToCalls(((PlanLater) planned).plan())
        ? planNow((PlanLater) planned, this::rowByRow)
        : planned.mapChildren(this::rowByRow);
  }

  private SparkPlan batch(SparkPlan planned) {
    if (planned instanceof PlanLater) {
      LogicalPlan later = ((PlanLater) planned).plan();
      return leadsToCalls(later) || leadsToARepartition(later)
          ? planNow((PlanLater) planned, this::batch)
          : planned;
    }
    if (LIMITS_KEEP_ORDER && planned instanceof GlobalLimitExec && isOrdered(planned)) {
      SparkPlan single = rowByRow(planned);
      UnbatchedWarnings.warn(
          WarnOfUnbatchedCalls.describe(
              Trees.findAll(Collections.singletonList(single), any -> true).stream()
                  .flatMap(operator -> Nodes.expressions(operator).stream())
                  .collect(toList()),
              "between an ORDER BY and an OFFSET or a LIMIT",
              "Make the call before the ORDER BY, or after the limit."));
      return single;
    }
    if (planned instanceof ProjectExec) {
      SparkPlan project = planned.mapChildren(this::batch);
      List<Expression> outputs = Nodes.expressions(project);
      return BatchableExpressions.areIn(outputs)
          ? project(outputs, Nodes.children(project).get(0))
          : project;
    }
    if (planned instanceof FilterExec) {
      return filter((FilterExec) planned.mapChildren(this::batch));
    }
    if (planned instanceof TakeOrderedAndProjectExec) {
      return topN(planned);
    }
    if (planned instanceof SortExec || planned instanceof CollectMetricsExec) {
      return planned.mapChildren(this::batch);
    }
    if (planned instanceof ShuffleExchangeExec) {
      return planned.mapChildren(KeepRepartitionExec::new);
    }
    // Any other operator is left as it is, since it may come from a stage that has run already.
    return planned instanceof LimitExec ? limit(planned.mapChildren(this::batch)) : planned;
  }

  /**
   * Spark's own projection reads the results. So where its generated code would have spared a call,
   * as for a row that a join drops, a failure of that call is never read.
   */
  private static SparkPlan project(List<Expression> outputs, SparkPlan child) {
    List<Expression> results = new ArrayList<>();
    List<Expression> readers = new ArrayList<>();
    for (Expression output : outputs) {
      if (BatchableExpressions.areIn(output)) {
        Alias result = Nodes.alias(((Alias) output).child(), ((Alias) output).name());
        results.add(result);
        readers.add(output.mapChildren(call -> result.toAttribute()));
      } else {
        readers.add(output);
      }
    }
    BatchCallsExec filter =
        child instanceof BatchCallsExec
            ? (BatchCallsExec) child
            : BatchCallsExec.of(Nodes.output(child), Collections.emptyList(), child);
    return Nodes.projectExec(readers, filter.withResults(results));
  }

  private static SparkPlan filter(FilterExec filter) {
    FilterSplit split = new FilterSplit(filter.condition());
    if (split.ours.isEmpty() || !split.keepsTheAnswer()) {
      return filter;
    }
    SparkPlan input =
        split.sparks.isEmpty()
            ? filter.child()
            : new FilterExec(Conditions.join(split.sparks), filter.child());
    return BatchCallsExec.of(Nodes.output(filter), split.ours, input);
  }

  private static SparkPlan topN(SparkPlan topN) {
    List<Expression> outputs = Reflection.list(TOP_N_OUTPUTS, topN);
    if (!BatchableExpressions.areIn(outputs)) {
      return topN;
    }
    List<Attribute> input = Nodes.output(Nodes.children(topN).get(0));
    return project(outputs, Nodes.with(topN, TOP_N_OUTPUTS, input));
  }

  /** These two read no more than their limit, which includes any offset, from each partition. */
  private static SparkPlan limit(SparkPlan limit) {
    int rows = ((LimitExec) limit).limit();
    return (limit instanceof LocalLimitExec || limit instanceof CollectLimitExec) && rows >= 0
        ? limit.mapChildren(child -> limited(child, rows))
        : limit;
  }

  private static SparkPlan limited(SparkPlan plan, int rows) {
    if (plan instanceof ProjectExec) {
      return plan.mapChildren(child -> limited(child, rows));
    }
    if (!(plan instanceof BatchCallsExec)) {
      return plan;
    }
    SparkPlan calls = ((BatchCallsExec) plan).withLimit(rows);
    return ((BatchCallsExec) plan).filters()
        ? calls
        : calls.mapChildren(child -> limited(child, rows));
  }
}
