package io.sparkudf.internal.catalyst.aggregates;

import static java.util.Objects.requireNonNull;

import io.sparkudf.internal.catalyst.compat.Capability;
import io.sparkudf.internal.catalyst.compat.Nodes;
import io.sparkudf.internal.catalyst.compat.Trees;
import io.sparkudf.internal.catalyst.rules.SessionRules;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Coalesce;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.First;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.catalyst.trees.TreeNodeTag;
import org.apache.spark.sql.catalyst.trees.TreePattern;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;
import scala.Option;

/**
 * The result of no rows, which Spark wants as a literal when it plans a correlated subquery or a
 * query with several DISTINCT groups.
 *
 * <p>In the latter Spark computes a result for each distinct value too, from no rows, and picks the
 * real one by {@code coalesce(first(result), empty)}. That goes wrong if a result is NULL, or if
 * that of no rows fails. There this rule has Spark pick the state, and computes the result from it.
 */
public final class EmptyResults extends Rule<LogicalPlan> {
  /** Marks a literal that must not stay in such a {@code coalesce}. */
  private static final TreeNodeTag<AggregateContent> CALL =
      new TreeNodeTag<>("sparkudf.emptyResult");

  static Option<Literal> of(AggregateContent call) {
    boolean isAmbiguous = call.isNullable() && !isInActiveSession();
    GroupResult empty = new GroupResult(call, isAmbiguous, new Literal(null, DataTypes.BinaryType));
    try {
      Object value = empty.apply(null);
      if (value == null) {
        return Option.empty();
      }
      // A result of hidden constants could show them in the plan.
      Literal literal =
          call.binding().callee().constants().areHidden()
              ? DeferredLiteral.of(empty)
              : new Literal(value, call.dataType());
      return Option.apply(call.isNullable() ? marked(literal, call) : literal);
    } catch (Exception thrownAgainIfARowNeedsIt) {
      return Option.apply(marked(DeferredLiteral.of(empty), call));
    }
  }

  /** A session lacks the rule if only another has analysed the plan, such as a global view's. */
  private static boolean isInActiveSession() {
    return Capability.RULES.isPresent()
        && SessionRules.has(SparkSession.active(), EmptyResults.class);
  }

  private static Literal marked(Literal literal, AggregateContent call) {
    literal.setTagValue(CALL, call);
    return literal;
  }

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    if (!plan.containsPattern(TreePattern.COALESCE())) {
      return plan;
    }
    LogicalPlan operator = plan.mapChildren(this::apply);
    Predicate<Expression> isAPick = each -> firstIn(each, operator) != null;
    Set<ExprId> results = new HashSet<>();
    for (Expression pick : Trees.find(Nodes.expressions(operator), isAPick)) {
      for (Expression part :
          Arrays.asList(
              Nodes.children(pick).get(0), requireNonNull(firstIn(pick, operator)).child())) {
        if (part instanceof Attribute) {
          results.add(((Attribute) part).exprId());
        }
      }
    }
    return results.isEmpty()
        ? operator
        : withStates(
            operator.mapExpressions(each -> Trees.rewrite(each, isAPick, EmptyResults::fromState)),
            results);
  }

  /** Returns null unless the expression picks one of our results. */
  private static @Nullable First firstIn(Expression pick, LogicalPlan operator) {
    List<Expression> choices =
        pick instanceof Coalesce ? Nodes.children(pick) : Collections.emptyList();
    if (choices.size() != 2 || choices.get(1).getTagValue(CALL).isEmpty()) {
      return null;
    }
    Expression choice = definitionOf(choices.get(0), operator);
    return choice instanceof AggregateExpression
            && ((AggregateExpression) choice).filter().isDefined()
            && ((AggregateExpression) choice).aggregateFunction() instanceof First
        ? (First) ((AggregateExpression) choice).aggregateFunction()
        : null;
  }

  /**
   * For a subquery or a Python UDF among an aggregate's results, Spark moves its functions down.
   */
  private static Expression definitionOf(Expression choice, LogicalPlan operator) {
    if (!(choice instanceof Attribute)) {
      return choice;
    }
    return Trees.findAll(Nodes.children(operator), Aggregate.class::isInstance).stream()
        .flatMap(aggregate -> Nodes.expressions(aggregate).stream())
        .filter(
            each ->
                each instanceof Alias
                    && ((Alias) each).exprId().equals(((Attribute) choice).exprId()))
        .map(alias -> ((Alias) alias).child())
        .findFirst()
        .orElse(choice);
  }

  private static Expression fromState(Expression pick) {
    List<Expression> choices = Nodes.children(pick);
    return new GroupResult(choices.get(1).getTagValue(CALL).get(), false, choices.get(0));
  }

  /** Makes some columns hold states in place of results, all the way from their aggregate. */
  private static LogicalPlan withStates(LogicalPlan plan, Set<ExprId> columns) {
    return plan.mapChildren(child -> withStates(child, columns))
        .mapExpressions(
            each ->
                Trees.rewrite(
                    each,
                    part ->
                        part instanceof NamedExpression
                            && columns.contains(((NamedExpression) part).exprId()),
                    column -> asState(column, columns)));
  }

  private static Expression asState(Expression column, Set<ExprId> columns) {
    return Trees.rewrite(
        column,
        part ->
            part instanceof AggregateNode
                || (part instanceof Attribute && columns.contains(((Attribute) part).exprId())),
        part ->
            part instanceof AggregateNode
                ? new ObjectAggregate(((AggregateNode) part).content().givingState(), 0, 0)
                : ((Attribute) part).withDataType(DataTypes.BinaryType));
  }
}
