package io.sparkudf.internal.catalyst.rules;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import io.sparkudf.internal.catalyst.compat.Nodes;
import io.sparkudf.internal.catalyst.compat.Trees;
import io.sparkudf.internal.catalyst.expressions.BoundMethodCall;
import io.sparkudf.internal.types.SqlTypes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.execution.WholeStageCodegenExec;
import org.apache.spark.sql.internal.SQLConf;

/**
 * Makes a call once for each row, where a filter makes it and the operator above needs it again.
 * The filter is split once, at the first condition that makes such a call:
 *
 * <pre>
 * Project f(x)                   Project y
 *   Filter a, f(x) > 0, b    to    Filter y > 0, b
 *                                    Project once(f(x)) AS y
 *                                      Filter a
 * </pre>
 *
 * <p>So the call is made on no row that did not get it before. A later condition that the scan can
 * use goes below the split too. From Spark 4.2 the optimiser leaves a filter above the projection
 * whose result it tests, and such a plan does not match.
 */
final class EvaluateOnce extends TransformDownRule {
  /** Ours, which copy their arguments, and Spark's built-in functions. */
  private static final Pattern KNOWN_CLASSES =
      Pattern.compile(
          "io\\.sparkudf\\..*|org\\.apache\\.spark\\.sql\\.catalyst\\.expressions\\.(aggregate\\.)?"
              + "(?!ScalaUDF|ApplyFunctionExpression|V2Aggregator)\\w+");

  @Override
  LogicalPlan rewrite(LogicalPlan consumer) {
    if (!(consumer instanceof Project || consumer instanceof Aggregate)) {
      return consumer;
    }
    LogicalPlan below = Trees.belowColumnDrop(Trees.onlyChild(consumer));
    return below instanceof Filter
            && ((Filter) below).condition().deterministic()
            && !mayChangeAResult(consumer)
            && !mayChangeAResult(below)
            && !isOurs(consumer)
            && !isOurs(((Filter) below).child())
        ? split(consumer, (Filter) below)
        : consumer;
  }

  /** A hand-written function may change the bytes that it gets, so they must be its own. */
  private static boolean mayChangeAResult(LogicalPlan operator) {
    return Trees.findAll(Nodes.expressions(operator), EvaluateOnce::mayRunUsersCode).stream()
        .flatMap(udf -> Nodes.children(udf).stream())
        .anyMatch(argument -> SqlTypes.holdsBytes(argument.dataType()));
  }

  private static boolean mayRunUsersCode(Expression expression) {
    return !KNOWN_CLASSES.matcher(expression.getClass().getName()).matches();
  }

  private static boolean isOurs(LogicalPlan plan) {
    return plan instanceof Project
        && !Trees.find(Nodes.expressions(plan), Pinned.class::isInstance).isEmpty();
  }

  private static LogicalPlan split(LogicalPlan consumer, Filter filter) {
    Conditions scan = new Conditions(filter.child());
    List<Expression> conditions = Conditions.split(filter.condition());
    List<Expression> users = new ArrayList<>(conditions);
    users.removeIf(scan::canTake);
    users.addAll(Trees.find(Nodes.expressions(consumer), seesEachRow(consumer)));
    Map<Expression, Long> uses =
        Trees.findAll(users, BoundMethodCall.class::isInstance).stream()
            .collect(groupingBy(Expression::canonicalized, Collectors.counting()));
    List<Expression> below = new ArrayList<>();
    List<Expression> above = new ArrayList<>();
    List<Expression> calls = Collections.emptyList();
    for (Expression condition : conditions) {
      boolean pushable = scan.canTake(condition);
      if (!pushable && calls.isEmpty()) {
        calls =
            Conditions.callsAlwaysMade(
                condition, call -> uses.getOrDefault(call.canonicalized(), 0L) > 1);
      }
      (pushable || calls.isEmpty() ? below : above).add(condition);
    }
    if (calls.isEmpty() || above.stream().anyMatch(scan::canTakePartOf)) {
      return consumer;
    }
    LogicalPlan input =
        below.isEmpty() ? filter.child() : new Filter(Conditions.join(below), filter.child());
    LogicalPlan hoisted = hoist(consumer, above, calls, input);
    return copiesRows(hoisted, filter) ? consumer : hoisted;
  }

  /** Outside its aggregate functions, an aggregate sees only groups. */
  private static Predicate<Expression> seesEachRow(LogicalPlan consumer) {
    return expression -> consumer instanceof Project || expression instanceof AggregateExpression;
  }

  private static LogicalPlan hoist(
      LogicalPlan consumer,
      List<Expression> conditions,
      List<Expression> calls,
      LogicalPlan input) {
    Map<Expression, Alias> results = new LinkedHashMap<>();
    calls.forEach(
        call ->
            results.putIfAbsent(
                call.canonicalized(), Nodes.alias(new Pinned(call), "_" + call.prettyName())));
    UnaryOperator<Expression> useResults =
        root ->
            Trees.rewrite(
                root,
                part ->
                    part instanceof BoundMethodCall && results.containsKey(part.canonicalized()),
                call -> requireNonNull(results.get(call.canonicalized())).toAttribute());
    Expression rest =
        useResults.apply(
            Conditions.join(conditions.stream().map(Conditions::keptInPlace).collect(toList())));
    LogicalPlan reader =
        consumer.mapExpressions(root -> Trees.rewrite(root, seesEachRow(consumer), useResults));
    List<Expression> columns = new ArrayList<>(Nodes.output(input));
    columns.removeIf(
        column ->
            !rest.references().contains((Attribute) column)
                && !reader.references().contains((Attribute) column));
    columns.addAll(results.values());
    return reader.mapChildren(old -> new Filter(rest, Nodes.project(columns, input)));
  }

  /** Past the widest row of whole-stage code, the new projection would cost more than it saves. */
  private static boolean copiesRows(LogicalPlan consumer, Filter original) {
    LogicalPlan projection = Trees.onlyChild(Trees.onlyChild(consumer));
    List<Attribute> scanned = Nodes.output(original);
    scanned.removeIf(
        column ->
            !original.references().contains(column) && !projection.references().contains(column));
    return Stream.of(
            consumer.schema(),
            projection.schema(),
            SqlTypes.structOf(scanned.stream().map(Attribute::dataType).collect(toList())))
        .anyMatch(schema -> WholeStageCodegenExec.isTooManyFields(SQLConf.get(), schema));
  }
}
