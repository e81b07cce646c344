package io.sparkudf.internal.direct;

import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.jspecify.annotations.Nullable;

/**
 * Makes a call once a row where a filter makes it, and the filter or the operator above needs it
 * again. The filter is cut at the condition that makes the call:
 *
 * <pre>
 * Project f(x)                   Project y
 *   Filter a, f(x) > 0, b    to    Filter y > 0, b
 *                                    Project once(f(x)) AS y
 *                                      Filter a
 * </pre>
 *
 * <p>So the call is made on no row that did not get it before. A later condition that the scan can
 * use goes below the cut too.
 */
final class EvaluateOnce {
  private EvaluateOnce() {}

  static LogicalPlan apply(LogicalPlan plan) {
    LogicalPlan rewritten = null;
    if (plan instanceof Filter && hasCall(((Filter) plan).condition())) {
      rewritten = hoist(Reflected.project(Reflected.output(plan), plan), (Filter) plan);
    } else if (plan instanceof Filter && ((Filter) plan).child() instanceof Project) {
      rewritten = hoistAsPlanned((Filter) plan);
    } else if (Trees.choosesItsOutput(plan)) {
      LogicalPlan below = Trees.belowColumnDrop(Trees.onlyChild(plan));
      rewritten = below instanceof Filter ? hoist(plan, (Filter) below) : null;
    }
    return rewritten != null ? apply(rewritten) : plan.mapChildren(EvaluateOnce::apply);
  }

  /**
   * From Spark 4.2 the optimiser leaves a filter above a projection that makes a call. The planner
   * still moves it below, and copies the call into it, if it names each result only once.
   */
  private static @Nullable LogicalPlan hoistAsPlanned(Filter filter) {
    List<Expression> columns = Reflected.expressions(filter.child());
    if (!columns.stream().allMatch(Expression::deterministic)
        || columns.stream().noneMatch(EvaluateOnce::hasCall)) {
      return null;
    }
    Expression condition = filter.condition();
    for (Expression column : columns) {
      if (column instanceof Alias) {
        Attribute name = ((Alias) column).toAttribute();
        if (Trees.find(Collections.singletonList(filter.condition()), name::semanticEquals).size()
            > 1) {
          return null;
        }
        condition = Trees.replace(condition, name, ((Alias) column).child());
      }
    }
    LogicalPlan input = Trees.onlyChild(filter.child());
    return hoist(
        filter.child(),
        input instanceof Filter
            ? new Filter(new And(((Filter) input).condition(), condition), ((Filter) input).child())
            : new Filter(condition, input));
  }

  private static boolean hasCall(Expression condition) {
    return !Trees.find(Collections.singletonList(condition), MethodCall.class::isInstance)
        .isEmpty();
  }

  /** The consumer over a cut filter, or null if no call is worth a cut. */
  private static @Nullable LogicalPlan hoist(LogicalPlan consumer, Filter filter) {
    if (!filter.condition().deterministic() || !hasCall(filter.condition())) {
      return null;
    }
    Conditions scan = new Conditions(filter.child());
    List<Expression> below = new ArrayList<>();
    List<Expression> above = new ArrayList<>();
    Expression call = null;
    List<Expression> conditions = Conditions.split(filter.condition());
    for (int i = 0; i < conditions.size(); i++) {
      Expression condition = conditions.get(i);
      if (scan.canTake(condition)) {
        below.add(condition);
        continue;
      }
      if (call == null) {
        List<Expression> users = new ArrayList<>(conditions.subList(i, conditions.size()));
        users.removeIf(scan::canTake);
        users.addAll(InputExpressions.of(consumer));
        call = repeatedCall(condition, users);
      }
      (call == null ? below : above).add(condition);
    }
    if (call == null || above.stream().anyMatch(scan::canTakePartOf)) {
      return null;
    }
    return cut(consumer, filter.child(), below, call, above);
  }

  private static @Nullable Expression repeatedCall(Expression condition, List<Expression> users) {
    for (Expression call : Conditions.callsAlwaysMade(condition)) {
      if (Trees.find(users, e -> e instanceof MethodCall && e.semanticEquals(call)).size() > 1) {
        return call;
      }
    }
    return null;
  }

  private static LogicalPlan cut(
      LogicalPlan consumer,
      LogicalPlan input,
      List<Expression> below,
      Expression call,
      List<Expression> above) {
    Alias result = Reflected.alias(new Pinned(call), "_" + call.prettyName());
    List<Expression> inOrder = above.stream().map(Conditions::keptInPlace).collect(toList());
    Expression rest = Trees.replace(Conditions.join(inOrder), call, result.toAttribute());
    LogicalPlan reader = InputExpressions.replace(consumer, call, result.toAttribute());
    List<Attribute> needed = Reflected.output(input);
    needed.removeIf(
        column -> !rest.references().contains(column) && !reader.references().contains(column));
    LogicalPlan filtered = below.isEmpty() ? input : new Filter(Conditions.join(below), input);
    return reader.mapChildren(
        old -> new Filter(rest, Reflected.project(Trees.plus(needed, result), filtered)));
  }
}
