package io.sparkudf.internal.catalyst.batches;

import static java.util.Collections.singletonMap;

import io.sparkudf.internal.catalyst.compat.Nodes;
import io.sparkudf.internal.catalyst.compat.Reflection;
import io.sparkudf.internal.catalyst.compat.Seqs;
import io.sparkudf.internal.catalyst.compat.Trees;
import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.CaseWhen;
import org.apache.spark.sql.catalyst.expressions.EqualTo;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.LambdaFunction;
import org.apache.spark.sql.catalyst.expressions.LessThan;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.UserDefinedExpression;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.Tuple2;

/** Compiles a {@link BatchPlan}, on the driver. */
final class BatchPlanBuilder {
  private static final Constructor<?> CASE_WHEN = Reflection.constructor(CaseWhen.class, 2);

  private final BatchPlan batchPlan;
  private final List<Attribute> input;

  /**
   * Keys are compared by equality, since a canonical form reorders operands, and so changes what
   * guards what.
   */
  private final Map<Expression, BoundReference> cells = new HashMap<>();

  /** The UDFs that occur more than once. Each gets a cell, since Spark's own sharing is off. */
  private final Set<Expression> repeated = new HashSet<>();

  private BatchPlanBuilder(SparkPlan child, List<Expression> expressions) {
    batchPlan = new BatchPlan(child.schema());
    input = Nodes.output(child);
    Set<Expression> seen = new HashSet<>();
    for (Expression udf : Trees.findAll(expressions, UserDefinedExpression.class::isInstance)) {
      if (udf.deterministic() && !seen.add(udf)) {
        repeated.add(udf);
      }
    }
  }

  static BatchPlan build(
      List<Expression> conditions, int limit, List<Expression> results, SparkPlan child) {
    List<Expression> all = new ArrayList<>(conditions);
    all.addAll(results);
    BatchPlanBuilder builder = new BatchPlanBuilder(child, all);
    BatchPlan batchPlan = builder.batchPlan;
    Scope everyRow = new Scope(null);
    for (Expression condition : conditions) {
      batchPlan.steps.add(new BatchPlan.Where(builder.addSteps(condition, everyRow)));
    }
    if (limit != BatchPlan.ALL_ROWS) {
      batchPlan.steps.add(new BatchPlan.Limit(limit));
    }
    for (Expression alias : results) {
      int cell = builder.addSteps(((Alias) alias).child(), everyRow);
      batchPlan.results.add(cell);
      if (!alias.deterministic()) {
        batchPlan.alwaysRead.add(cell);
      }
    }
    return batchPlan;
  }

  /** Adds the steps that make an expression's calls, and gives the cell of its value. */
  private int addSteps(Expression expression, Scope everyRow) {
    int cell = indexOf(cellFor(lift(expression, everyRow)));
    everyRow.steps.forEach(choice -> batchPlan.steps.add(new BatchPlan.Call(choice)));
    everyRow.steps.clear();
    return cell;
  }

  /** Binds an expression, with cells for its calls, and tells its scope how to fill them. */
  private Expression lift(Expression expression, Scope scope) {
    if (!BatchableExpressions.areIn(expression)) {
      return Trees.bind(shareRepeatedUdfs(expression), input);
    }
    List<Expression> children = Nodes.children(expression);
    ChildEvaluation evaluation = ChildEvaluation.of(expression);
    if (evaluation == ChildEvaluation.BRANCHES) {
      liftBranches(children, scope);
    } else {
      liftInTurn(children, evaluation, scope);
    }
    Iterator<Expression> each = children.iterator();
    Expression lifted = expression.mapChildren(old -> each.next());
    if (!BatchableExpressions.isOne(expression)) {
      return repeated.contains(expression) ? cellFor(lifted) : lifted;
    }
    BoundReference cell = cellFor(lifted);
    scope.fill(indexOf(cell));
    return cell;
  }

  private Expression shareRepeatedUdfs(Expression expression) {
    if (repeated.isEmpty() || expression instanceof LambdaFunction) {
      return expression;
    }
    Expression shared = expression.mapChildren(this::shareRepeatedUdfs);
    return expression instanceof UserDefinedExpression && repeated.contains(expression)
        ? cellFor(Trees.bind(shared, input))
        : shared;
  }

  /** Replaces children, each of which is evaluated only if the one before it was. */
  private void liftInTurn(List<Expression> children, ChildEvaluation evaluation, Scope scope) {
    int knownTurns = evaluation.knownTurns(children);
    Expression guard = ChildEvaluation.ALWAYS;
    int tested = 0;
    Scope reached = scope;
    for (int turn = 0; turn < children.size(); turn++) {
      int i = evaluation.childAt(turn);
      if (turn >= knownTurns || !BatchableExpressions.areIn(children.get(i))) {
        children.set(i, lift(children.get(i), new Scope(null)));
        continue;
      }
      for (; tested < turn; tested++) {
        int earlier = evaluation.childAt(tested);
        if (evaluation.mayStopAfter(children.get(earlier))) {
          // The value is kept, so that the guard and the parent see the same one.
          children.set(earlier, kept(children.get(earlier)));
          guard = evaluation.goesOn(guard, children.get(earlier));
        }
      }
      if (guard.equals(ChildEvaluation.ALWAYS)) {
        children.set(i, lift(children.get(i), scope));
      } else {
        reached = new Scope(reached);
        children.set(i, lift(children.get(i), reached));
        guard = cellFor(guard);
        addSwitch(scope, guard, singletonMap(true, reached.steps));
      }
    }
  }

  /**
   * Replaces the children of a CASE. A cell holds the number of the branch that a row takes. A
   * condition that has calls starts another such cell, which takes over where the last found none.
   */
  private void liftBranches(List<Expression> children, Scope scope) {
    int none = children.size() / 2;
    Map<Integer, List<CellSelector>> stepsOfValues = new HashMap<>();
    List<Tuple2<Expression, Expression>> tests = new ArrayList<>();
    Scope reached = scope;
    for (int i = 0; i < children.size(); i++) {
      int branch = i / 2;
      Scope own = i == 0 ? scope : new Scope(reached);
      children.set(i, lift(children.get(i), own));
      if (i % 2 == 1 || branch == none) {
        stepsOfValues.put(branch, own.steps);
        continue;
      }
      if (i > 0 && !own.steps.isEmpty()) {
        Expression soFar = branchTaken(tests, none);
        addSwitch(scope, soFar, singletonMap(none, own.steps));
        tests.clear();
        tests.add(new Tuple2<>(new LessThan(soFar, number(none)), soFar));
        reached = own;
      }
      tests.add(new Tuple2<>(children.get(i), number(branch)));
    }
    Expression taken = branchTaken(tests, none);
    addSwitch(scope, taken, stepsOfValues);
    for (int branch = 0; branch < none; branch++) {
      children.set(2 * branch, new EqualTo(taken, number(branch)));
    }
  }

  private Expression branchTaken(List<Tuple2<Expression, Expression>> tests, int none) {
    return cellFor(
        Reflection.invoke(CASE_WHEN, null, Seqs.toScala(tests), Option.apply(number(none))));
  }

  private static Expression number(int value) {
    return new Literal(value, DataTypes.IntegerType);
  }

  private void addSwitch(Scope scope, Expression cell, Map<?, List<CellSelector>> stepsByValue) {
    scope.steps.addAll(CellSelector.byValueOf(indexOf((BoundReference) cell), stepsByValue));
  }

  private Expression kept(Expression lifted) {
    return Nodes.children(lifted).isEmpty() && lifted.deterministic() ? lifted : cellFor(lifted);
  }

  private BoundReference cellFor(Expression lifted) {
    if (lifted instanceof BoundReference && indexOf((BoundReference) lifted) >= 0) {
      return (BoundReference) lifted;
    }
    return lifted.deterministic() ? cells.computeIfAbsent(lifted, this::newCell) : newCell(lifted);
  }

  private BoundReference newCell(Expression lifted) {
    int ordinal = input.size() + batchPlan.cells.size();
    batchPlan.cells.add(lifted);
    return new BoundReference(ordinal, lifted.dataType(), lifted.nullable());
  }

  private int indexOf(BoundReference cell) {
    return cell.ordinal() - input.size();
  }

  /** The rows on which some expression is evaluated, with the steps that make its calls ahead. */
  private static final class Scope {
    final List<CellSelector> steps = new ArrayList<>();
    private final Set<Integer> filled = new HashSet<>();

    /** A scope that has all these rows, and whose steps so far come before these. */
    private final @Nullable Scope wider;

    Scope(@Nullable Scope wider) {
      this.wider = wider;
    }

    void fill(int cell) {
      for (Scope scope = this; scope != null; scope = scope.wider) {
        if (scope.filled.contains(cell)) {
          return;
        }
      }
      filled.add(cell);
      steps.add(CellSelector.of(cell));
    }
  }
}
