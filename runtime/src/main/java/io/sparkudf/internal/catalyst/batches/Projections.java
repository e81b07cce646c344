package io.sparkudf.internal.catalyst.batches;

import static java.util.stream.Collectors.toList;

import io.sparkudf.internal.catalyst.compat.Nodes;
import io.sparkudf.internal.catalyst.compat.Trees;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.If;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/** Makes the functions that evaluate a {@link BatchPlan}'s expressions in one partition. */
final class Projections {

  /**
   * Spark caches only 100 generated classes, so with a class for each of many cells every task
   * would compile them all again. A plan with more cells interprets its small expressions.
   */
  private static final int MAX_COMPILED_CELLS = 32;

  private static final int MAX_INTERPRETED_NODES = 50;

  private final boolean hasManyCells;
  private final int partition;
  private final Map<List<DataType>, UnsafeProjection> converters = new HashMap<>();

  Projections(BatchPlan batchPlan, int partition) {
    this.hasManyCells = batchPlan.cells.size() > MAX_COMPILED_CELLS;
    this.partition = partition;
  }

  /** Its row is valid until the next use of any of these functions. */
  Function<InternalRow, UnsafeRow> of(List<Expression> expressions) {
    return hasManyCells
            && expressions.stream().allMatch(Expression::deterministic)
            && Trees.findAll(expressions, any -> true).size() <= MAX_INTERPRETED_NODES
        ? interpreted(expressions)
        : compiled(expressions);
  }

  private Function<InternalRow, UnsafeRow> compiled(List<Expression> expressions) {
    UnsafeProjection projection =
        Nodes.unsafeProjection(expressions.stream().map(Projections::unshared).collect(toList()));
    projection.initialize(partition);
    return projection::apply;
  }

  /**
   * Spark evaluates a repeated subexpression first, even one that an OR would spare, unless it is
   * in only one branch of an IF. The query's own operator might never have evaluated it.
   */
  private static Expression unshared(Expression expression) {
    return Nodes.children(expression).isEmpty()
        ? expression
        : new If(ChildEvaluation.ALWAYS, expression, new Literal(null, expression.dataType()));
  }

  private Function<InternalRow, UnsafeRow> interpreted(List<Expression> expressions) {
    UnsafeProjection converter =
        converters.computeIfAbsent(
            expressions.stream().map(Expression::dataType).collect(toList()),
            types -> UnsafeProjection.create(types.toArray(new DataType[0])));
    @Nullable Object[] values = new Object[expressions.size()];
    InternalRow generic = new GenericInternalRow(values);
    return row -> {
      for (int i = 0; i < values.length; i++) {
        values[i] = expressions.get(i).eval(row);
      }
      return converter.apply(generic);
    };
  }
}
