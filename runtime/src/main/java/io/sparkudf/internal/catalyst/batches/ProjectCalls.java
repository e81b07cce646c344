package io.sparkudf.internal.catalyst.batches;

import static java.util.stream.Collectors.toList;

import io.sparkudf.internal.catalyst.compat.JavaExpression;
import io.sparkudf.internal.catalyst.compat.Nodes;
import io.sparkudf.internal.catalyst.compat.Reflection;
import io.sparkudf.internal.catalyst.compat.Trees;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.If;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.ScalarSubquery;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.expressions.UnaryExpression;
import org.apache.spark.sql.catalyst.expressions.UserDefinedExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateFunction;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.Generate;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.LocalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.Sort;
import org.apache.spark.sql.catalyst.plans.logical.Subquery;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.catalyst.trees.TreePattern;
import org.jspecify.annotations.Nullable;

/**
 * Moves batched calls out of aggregates, sorts and generators into projections, where {@link
 * BatchStrategy} finds them. Spark has done that already for grouping keys and for windows.
 */
final class ProjectCalls extends Rule<LogicalPlan> {
  private static final Method KEYS = Reflection.method(Aggregate.class, "groupingExpressions", 0);
  private static final Method RESULTS =
      Reflection.method(Aggregate.class, "aggregateExpressions", 0);
  private static final Method UNREQUIRED =
      Reflection.method(Generate.class, "unrequiredChildIndex", 0);

  /** Aggregate functions that stop evaluating their argument once they have a value. */
  private static final List<String> LAZY = Arrays.asList("First", "AnyValue");

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    // Spark may yet turn a subquery into a join. One that stays is reached from its query.
    return plan instanceof Subquery
        ? plan
        : rewrite(plan, plan.containsPattern(TreePattern.DYNAMIC_PRUNING_SUBQUERY()), null, null);
  }

  private LogicalPlan rewrite(
      LogicalPlan plan,
      boolean prunesByAJoin,
      @Nullable LogicalPlan parent,
      @Nullable LogicalPlan grandparent) {
    // Spark prunes partitions by a join only while its side equals the copy that it took earlier.
    if (!plan.containsPattern(TreePattern.SCALA_UDF()) || (prunesByAJoin && plan instanceof Join)) {
      return plan;
    }
    LogicalPlan operator =
        plan.mapChildren(child -> rewrite(child, prunesByAJoin, plan, parent))
            .mapExpressions(
                each -> Trees.rewrite(each, ScalarSubquery.class::isInstance, this::subquery));
    if (!BatchableExpressions.areIn(Nodes.expressions(operator))) {
      return operator;
    }
    BatchStrategy.restore(SparkSession.active());
    if (operator instanceof Aggregate) {
      return results(arguments(operator));
    }
    if (operator instanceof Sort) {
      // A top-N is a limit, at most one projection, and a sort.
      boolean isProjected = parent instanceof Project;
      boolean isTopN = (isProjected ? grandparent : parent) instanceof LocalLimit;
      LogicalPlan sort = keys((Sort) operator, isTopN);
      return isProjected || sort.fastEquals(operator)
          ? sort
          : Nodes.project(Nodes.output(operator), sort);
    }
    return operator instanceof Generate ? generator((Generate) operator) : operator;
  }

  private Expression subquery(Expression subquery) {
    return ((ScalarSubquery) subquery).withNewPlan(apply(((ScalarSubquery) subquery).plan()));
  }

  private static LogicalPlan arguments(LogicalPlan aggregate) {
    NewColumns columns = new NewColumns();
    LogicalPlan reader =
        aggregate.mapExpressions(
            each ->
                Trees.rewrite(
                    each,
                    AggregateExpression.class::isInstance,
                    call -> argumentsOf((AggregateExpression) call, columns)));
    // Spark would merge a column that is read only once into a branch, and so compute it less
    // often.
    return columns.below(reader, aggregate.references()::contains);
  }

  private static Expression argumentsOf(AggregateExpression call, NewColumns columns) {
    UnaryOperator<Expression> lift =
        argument ->
            !BatchableExpressions.areIn(argument)
                ? argument
                : columns.add(
                    call.filter().isEmpty()
                        ? argument
                        : new If(
                            call.filter().get(), argument, new Literal(null, argument.dataType())));
    return call.mapChildren(
        child -> {
          if (!(child instanceof AggregateFunction)) {
            return columns.ifItHoldsCalls(child);
          }
          return !call.isDistinct() && !evaluatesItsArguments(child)
              ? child
              : child.mapChildren(
                  each ->
                      each instanceof SortOrder ? each.mapChildren(lift::apply) : lift.apply(each));
        });
  }

  /** One with several columns, such as {@code max_by}, may skip some on a row. */
  private static boolean evaluatesItsArguments(Expression function) {
    return function instanceof UserDefinedExpression
        || (!LAZY.contains(function.getClass().getSimpleName())
            && Nodes.children(function).stream().filter(each -> !each.foldable()).count() == 1);
  }

  /** Keeps the order of the aggregate functions, which is that of a stream's stored state. */
  private static LogicalPlan results(LogicalPlan aggregate) {
    List<Expression> keys = Reflection.list(KEYS, aggregate);
    Predicate<Expression> isOfTheGroup =
        part ->
            part instanceof AggregateExpression
                || part instanceof Attribute
                || (!part.foldable() && keys.stream().anyMatch(part::semanticEquals));
    Set<Expression> inner = new LinkedHashSet<>();
    UnaryOperator<Expression> compute =
        part -> {
          Expression named = part instanceof NamedExpression ? part : Nodes.alias(part, "_group");
          inner.add(named);
          return ((NamedExpression) named).toAttribute();
        };
    List<Expression> outer = new ArrayList<>();
    for (Expression result : Reflection.<Expression>list(RESULTS, aggregate)) {
      outer.add(
          BatchableExpressions.areIn(result)
              ? result.mapChildren(child -> Trees.rewrite(child, isOfTheGroup, compute))
              : compute.apply(result));
    }
    return BatchableExpressions.areIn(outer) && !inner.isEmpty()
        ? Nodes.project(outer, Nodes.with(aggregate, RESULTS, new ArrayList<>(inner)))
        : aggregate;
  }

  /** A later key only breaks ties, unless Spark evaluates all of them to partition by range. */
  private static LogicalPlan keys(Sort sort, boolean isTopN) {
    NewColumns columns = new NewColumns();
    Expression first = Nodes.expressions(sort).get(0);
    LogicalPlan reader =
        sort.mapExpressions(
            order ->
                (sort.global() && !isTopN) || order.equals(first)
                    ? order.mapChildren(columns::ifItHoldsCalls)
                    : order);
    return columns.below(reader, column -> true);
  }

  private static LogicalPlan generator(Generate generate) {
    // Those are explode and its like, and our table functions.
    Object generator = generate.generator();
    if (!(generator instanceof UnaryExpression || generator instanceof JavaExpression)) {
      return generate;
    }
    NewColumns columns = new NewColumns();
    LogicalPlan reader = generate.mapExpressions(each -> each.mapChildren(columns::ifItHoldsCalls));
    List<Integer> dropped = Reflection.list(UNREQUIRED, generate);
    int first = Nodes.output(generate.child()).size();
    IntStream.range(first, first + columns.aliases.size()).forEach(dropped::add);
    return Nodes.with(columns.below(reader, column -> true), UNREQUIRED, dropped);
  }

  /** The columns of a projection that goes below an operator. */
  private static final class NewColumns {
    private final List<Alias> aliases = new ArrayList<>();

    Expression ifItHoldsCalls(Expression expression) {
      return BatchableExpressions.areIn(expression) ? add(expression) : expression;
    }

    /** Equal expressions get one column, so that DISTINCT aggregates of them stay one group. */
    Expression add(Expression expression) {
      for (Alias known : aliases) {
        if (known.child().semanticEquals(expression)) {
          return known.toAttribute();
        }
      }
      Alias alias = Nodes.alias(expression, "_batched");
      aliases.add(alias);
      return alias.toAttribute();
    }

    LogicalPlan below(LogicalPlan reader, Predicate<Attribute> isKept) {
      return aliases.isEmpty()
          ? reader
          : reader.mapChildren(
              child ->
                  Nodes.project(
                      Stream.<Expression>concat(
                              Nodes.output(child).stream().filter(isKept), aliases.stream())
                          .collect(toList()),
                      child));
    }
  }
}
