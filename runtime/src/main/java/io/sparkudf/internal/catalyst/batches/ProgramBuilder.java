package io.sparkudf.internal.catalyst.batches;

import io.sparkudf.internal.catalyst.compat.Nodes;
import io.sparkudf.internal.catalyst.compat.Trees;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.types.ObjectType;
import org.jspecify.annotations.Nullable;

/** Compiles a {@link Program}, on the driver. */
final class ProgramBuilder {
  private final Program program;
  private final List<Attribute> input;

  /** By the canonical form of a deterministic expression. */
  private final Map<Expression, BoundReference> cells = new HashMap<>();

  /** For each call's cell, the guards under which a step fills it. */
  private final Map<BoundReference, Set<Expression>> guards = new HashMap<>();

  private ProgramBuilder(SparkPlan child) {
    program = new Program(child.schema());
    input = Nodes.output(child);
  }

  static Program build(
      List<Expression> conditions, int limit, List<Expression> results, SparkPlan child) {
    ProgramBuilder builder = new ProgramBuilder(child);
    Program program = builder.program;
    for (Expression condition : conditions) {
      Expression lifted = builder.lift(condition, Evaluation.ALWAYS);
      program.steps.add(new Program.Where(lifted));
    }
    if (limit != Program.ALL_ROWS) {
      program.steps.add(new Program.Limit(limit));
    }
    results.forEach(alias -> builder.addResult(((Alias) alias).child()));
    return program;
  }

  private void addResult(Expression result) {
    Expression lifted = lift(result, Evaluation.ALWAYS);
    int cell =
        indexOf(BatchedCalls.isOne(result) ? (BoundReference) lifted : cellFor(result, lifted));
    program.results.add(cell);
    if (!result.deterministic()) {
      program.alwaysRead.add(cell);
    }
  }

  private int indexOf(BoundReference cell) {
    return cell.ordinal() - program.input.size();
  }

  /**
   * Binds an expression, with cells for its calls, and adds the steps that fill them. The guard
   * holds only on rows where the expression is evaluated; null if there is no such condition.
   */
  private Expression lift(Expression expression, @Nullable Expression guard) {
    if (!BatchedCalls.areIn(expression)) {
      return Trees.bind(expression, input);
    }
    Iterator<Expression> children = liftChildren(expression, guard).iterator();
    Expression lifted = expression.mapChildren(old -> children.next());
    if (!BatchedCalls.isOne(expression)) {
      return lifted;
    }
    BoundReference cell = cellFor(expression, lifted);
    Set<Expression> covered = guards.computeIfAbsent(cell, key -> new HashSet<>());
    if (guard != null && !covered.contains(Evaluation.ALWAYS) && covered.add(guard)) {
      program.steps.add(new Program.Call(indexOf(cell), guard));
    }
    return cell;
  }

  private List<Expression> liftChildren(Expression parent, @Nullable Expression guard) {
    List<Expression> written = Nodes.children(parent);
    List<Expression> lifted = new ArrayList<>(written);
    // A value that guards a call is kept, so that the guard and the parent see the same one.
    IntFunction<Expression> sibling =
        i -> {
          if (!Nodes.children(lifted.get(i)).isEmpty() || !lifted.get(i).deterministic()) {
            lifted.set(i, cellFor(written.get(i), lifted.get(i)));
          }
          return lifted.get(i);
        };
    boolean fitsCells = written.stream().allMatch(ProgramBuilder::fitsACell);
    Evaluation evaluation = fitsCells ? Evaluation.of(parent) : Evaluation.UNKNOWN;
    for (int turn = 0; turn < written.size(); turn++) {
      int i = evaluation.childAt(turn);
      Expression own =
          guard != null && BatchedCalls.areIn(written.get(i)) ? evaluation.guard(i, sibling) : null;
      lifted.set(
          i, lift(written.get(i), own == null ? null : Evaluation.all(Stream.of(guard, own))));
    }
    return lifted;
  }

  /** Spark 4 implements some functions by calling an object, which is then a literal. */
  private static boolean fitsACell(Expression expression) {
    return expression instanceof Literal || !(expression.dataType() instanceof ObjectType);
  }

  private BoundReference cellFor(Expression written, Expression lifted) {
    return written.deterministic()
        ? cells.computeIfAbsent(written.canonicalized(), key -> newCell(lifted))
        : newCell(lifted);
  }

  private BoundReference newCell(Expression lifted) {
    int ordinal = program.input.size() + program.cells.size();
    program.cells.add(lifted);
    return new BoundReference(ordinal, lifted.dataType(), lifted.nullable());
  }
}
