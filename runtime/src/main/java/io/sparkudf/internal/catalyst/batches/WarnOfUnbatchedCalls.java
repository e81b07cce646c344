package io.sparkudf.internal.catalyst.batches;

import static io.sparkudf.internal.exec.UnbatchedWarnings.SELECT_IT_FIRST;

import io.sparkudf.internal.catalyst.compat.Nodes;
import io.sparkudf.internal.catalyst.compat.Trees;
import io.sparkudf.internal.catalyst.expressions.BoundMethodCall;
import io.sparkudf.internal.catalyst.rules.RealTimeStreams;
import io.sparkudf.internal.exec.UnbatchedWarnings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.LambdaFunction;
import org.apache.spark.sql.catalyst.expressions.SubqueryExpression;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.Generate;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.RepartitionByExpression;
import org.apache.spark.sql.catalyst.plans.logical.Sort;
import org.apache.spark.sql.catalyst.plans.logical.Subquery;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.catalyst.trees.TreePattern;

/**
 * Warns of the calls that {@link BatchStrategy} will not batch, once {@link ProjectCalls} has moved
 * those that it can. It changes no plan.
 */
final class WarnOfUnbatchedCalls extends Rule<LogicalPlan> {
  private static final String CACHE_IT_FIRST =
      "Compute it as a column in an earlier step of the query, and cache that step so that Spark"
          + " does not merge the two.";

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    if (!(plan instanceof Subquery)) {
      List<String> calls = new ArrayList<>();
      inPlan(plan, calls);
      UnbatchedWarnings.warn(calls);
    }
    return plan;
  }

  private static void inPlan(LogicalPlan plan, List<String> calls) {
    if (!plan.containsPattern(TreePattern.SCALA_UDF())
        && !plan.containsPattern(TreePattern.PLAN_EXPRESSION())) {
      return;
    }
    List<Expression> expressions = Nodes.expressions(plan);
    for (Expression subquery : Trees.findAll(expressions, SubqueryExpression.class::isInstance)) {
      inPlan(((SubqueryExpression) subquery).plan(), calls);
    }
    if (!Trees.find(expressions, BatchableExpressions::hasBatchBody).isEmpty()) {
      inOperator(plan, expressions, calls);
    }
    Nodes.children(plan).forEach(child -> inPlan(child, calls));
  }

  private static void inOperator(
      LogicalPlan operator, List<Expression> expressions, List<String> calls) {
    if (RealTimeStreams.feed(operator)) {
      calls.addAll(
          describe(expressions, "in a real-time stream", "Use a trigger with micro-batches."));
    } else if (operator instanceof Filter
        && !new FilterSplit(((Filter) operator).condition()).keepsTheAnswer()) {
      calls.addAll(
          describe(
              expressions,
              "in a filter that also has a non-deterministic condition",
              "Test the call in an earlier filter of its own."));
    } else if (operator instanceof Project || operator instanceof Filter) {
      expressions.forEach(expression -> inExpression(expression, calls));
    } else {
      calls.addAll(describe(expressions, placeOf(operator), SELECT_IT_FIRST));
    }
  }

  private static String placeOf(LogicalPlan operator) {
    if (operator instanceof Join) {
      return "in a join condition";
    } else if (operator instanceof Aggregate) {
      return "in an aggregate";
    } else if (operator instanceof Sort) {
      return "in a sort key";
    } else if (operator instanceof Generate) {
      return "in the arguments of a generator";
    } else if (operator instanceof RepartitionByExpression) {
      return "in the keys of a repartition";
    }
    return "in the operator " + operator.nodeName();
  }

  private static void inExpression(Expression parent, List<String> calls) {
    if (!parent.containsPattern(TreePattern.SCALA_UDF())) {
      return;
    }
    if (BatchableExpressions.hasBatchBody(parent) && !BatchableExpressions.isOne(parent)) {
      calls.add(
          UnbatchedWarnings.describe(
              ((BoundMethodCall) parent).name(),
              "with its arguments packed into one",
              "Pass them one by one."));
    }
    List<Expression> children = Nodes.children(parent);
    ChildEvaluation evaluation = ChildEvaluation.of(parent);
    int knownTurns = evaluation.knownTurns(children);
    for (int turn = 0; turn < children.size(); turn++) {
      Expression child = children.get(evaluation.childAt(turn));
      List<Expression> alone = Collections.singletonList(child);
      if (child instanceof LambdaFunction) {
        calls.addAll(
            describe(alone, "in a lambda", "Explode the values, and call it on their column."));
      } else if (turn < knownTurns) {
        inExpression(child, calls);
      } else {
        calls.addAll(describe(alone, "in an argument of " + parent.prettyName(), CACHE_IT_FIRST));
      }
    }
  }

  /** The words for each of the calls in some expressions. */
  static List<String> describe(List<Expression> expressions, String place, String remedy) {
    List<String> calls = new ArrayList<>();
    for (Expression call : Trees.findAll(expressions, BatchableExpressions::hasBatchBody)) {
      calls.add(UnbatchedWarnings.describe(((BoundMethodCall) call).name(), place, remedy));
    }
    return calls;
  }
}
