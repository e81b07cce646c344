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

/** Compiles a {@link Program}, on the driver. */
final class ProgramBuilder {
  private static final Constructor<?> CASE_WHEN = Reflection.constructor(CaseWhen.class, 2);

  private final Program program;
  private final List<Attribute> input;

  /** By equality, since a canonical form reorders operands, and so changes what guards what. */
  private final Map<Expression, BoundReference> cells = new HashMap<>();

  /** The UDFs that occur more than once. Each gets a cell, since Spark's own sharing is off. */
  private final Set<Expression> repeated = new HashSet<>();

  private ProgramBuilder(SparkPlan child, List<Expression> expressions) {
    program = new Program(child.schema());
    input = Nodes.output(child);
    Set<Expression> seen = new HashSet<>();
    for (Expression udf : Trees.findAll(expressions, UserDefinedExpression.class::isInstance)) {
      if (udf.deterministic() && !seen.add(udf)) {
        repeated.add(udf);
      }
    }
  }

  static Program build(
      List<Expression> conditions, int limit, List<Expression> results, SparkPlan child) {
    List<Expression> all = new ArrayList<>(conditions);
    all.addAll(results);
    ProgramBuilder builder = new ProgramBuilder(child, all);
    Program program = builder.program;
    Scope everyRow = new Scope(null);
    for (Expression condition : conditions) {
      program.steps.add(new Program.Where(builder.addSteps(condition, everyRow)));
    }
    if (limit != Program.ALL_ROWS) {
      program.steps.add(new Program.Limit(limit));
    }
    for (Expression alias : results) {
      int cell = builder.addSteps(((Alias) alias).child(), everyRow);
      program.results.add(cell);
      if (!alias.deterministic()) {
        program.alwaysRead.add(cell);
      }
    }
    return program;
  }

  /** Adds the steps that make an expression's calls, and gives the cell of its value. */
  private int addSteps(Expression expression, Scope everyRow) {
    int cell = indexOf(cellFor(lift(expression, everyRow)));
    everyRow.steps.forEach(choice -> program.steps.add(new Program.Call(choice)));
    everyRow.steps.clear();
    return cell;
  }

  /** Binds an expression, with cells for its calls, and tells its scope how to fill them. */
  private Expression lift(Expression expression, Scope scope) {
    if (!BatchedCalls.areIn(expression)) {
      return Trees.bind(shareRepeatedUdfs(expression), input);
    }
    List<Expression> children = Nodes.children(expression);
    Evaluation evaluation = Evaluation.of(expression);
    if (evaluation == Evaluation.BRANCHES) {
      liftBranches(children, scope);
    } else {
      liftInTurn(children, evaluation, scope);
    }
    Iterator<Expression> each = children.iterator();
    Expression lifted = expression.mapChildren(old -> each.next());
    if (!BatchedCalls.isOne(expression)) {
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
  private void liftInTurn(List<Expression> children, Evaluation evaluation, Scope scope) {
    int knownTurns = evaluation.knownTurns(children);
    Expression guard = Evaluation.ALWAYS;
    int tested = 0;
    Scope reached = scope;
    for (int turn = 0; turn < children.size(); turn++) {
      int i = evaluation.childAt(turn);
      if (turn >= knownTurns || !BatchedCalls.areIn(children.get(i))) {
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
      if (guard.equals(Evaluation.ALWAYS)) {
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
    Map<Integer, List<CallChoice>> stepsOfValues = new HashMap<>();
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

  private void addSwitch(Scope scope, Expression cell, Map<?, List<CallChoice>> stepsByValue) {
    scope.steps.addAll(CallChoice.byValueOf(indexOf((BoundReference) cell), stepsByValue));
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
    int ordinal = input.size() + program.cells.size();
    program.cells.add(lifted);
    return new BoundReference(ordinal, lifted.dataType(), lifted.nullable());
  }

  private int indexOf(BoundReference cell) {
    return cell.ordinal() - input.size();
  }

  /** The rows on which some expression is evaluated, with the steps that make its calls ahead. */
  private static final class Scope {
    final List<CallChoice> steps = new ArrayList<>();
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
      steps.add(CallChoice.of(cell));
    }
  }
}
