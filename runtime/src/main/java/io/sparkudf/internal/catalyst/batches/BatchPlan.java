package io.sparkudf.internal.catalyst.batches;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.types.StructType;

/**
 * A filter and some results, compiled so that their calls can be made ahead. Each call, and each
 * value that guards one, is a <em>cell</em>: a further column of the row, which is computed at most
 * once, when it is first read. So the expressions mean what they did, whatever the steps do ahead.
 */
final class BatchPlan implements Serializable {
  private static final long serialVersionUID = 1L;

  /** This stands for no limit on the rows. */
  static final int ALL_ROWS = -1;

  final StructType input;

  /** These are bound, like all expressions here, to the input's columns followed by the cells. */
  final ArrayList<Expression> cells = new ArrayList<>();

  final ArrayList<Step> steps = new ArrayList<>();

  /** The cell of each result. */
  final ArrayList<Integer> results = new ArrayList<>();

  /** These results are non-deterministic, so Spark computes them whether or not it needs them. */
  final ArrayList<Integer> alwaysRead = new ArrayList<>();

  BatchPlan(StructType input) {
    this.input = input;
  }

  /** What happens to the rows on their way through the operator. */
  abstract static class Step implements Serializable {
    private static final long serialVersionUID = 1L;

    abstract BufferedRows apply(BufferedRows source, CellEvaluator evaluator);
  }

  /** Fills at most one call's cell on each row. */
  static final class Call extends Step {
    private static final long serialVersionUID = 1L;

    final CellSelector choice;

    Call(CellSelector choice) {
      this.choice = choice;
    }

    @Override
    BufferedRows apply(BufferedRows source, CellEvaluator evaluator) {
      return new ReadAhead(source, evaluator, choice, new LinkedBlockingQueue<>());
    }
  }

  /** Keeps the rows on which a cell is true. */
  static final class Where extends Step {
    private static final long serialVersionUID = 1L;

    private final int cell;

    Where(int cell) {
      this.cell = cell;
    }

    @Override
    BufferedRows apply(BufferedRows source, CellEvaluator evaluator) {
      return () -> {
        BufferedRow buffered = source.next();
        while (buffered != null && !Boolean.TRUE.equals(evaluator.read(buffered, cell))) {
          buffered = source.next();
        }
        return buffered;
      };
    }
  }

  static final class Limit extends Step {
    private static final long serialVersionUID = 1L;

    private final int rows;

    Limit(int rows) {
      this.rows = rows;
    }

    @Override
    BufferedRows apply(BufferedRows source, CellEvaluator evaluator) {
      int[] left = {rows};
      return () -> left[0]-- > 0 ? source.next() : null;
    }
  }
}
