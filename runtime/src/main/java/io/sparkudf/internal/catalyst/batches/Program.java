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
final class Program implements Serializable {
  private static final long serialVersionUID = 1L;

  /** No limit on the rows. */
  static final int ALL_ROWS = -1;

  final StructType input;

  /** Bound, like all expressions here, to the input's columns followed by the cells. */
  final ArrayList<Expression> cells = new ArrayList<>();

  final ArrayList<Step> steps = new ArrayList<>();

  /** The cell of each result. */
  final ArrayList<Integer> results = new ArrayList<>();

  /**
   * Those of them that are non-deterministic, which Spark computes whether or not it needs them.
   */
  final ArrayList<Integer> alwaysRead = new ArrayList<>();

  Program(StructType input) {
    this.input = input;
  }

  /** What happens to the rows on their way through the operator. */
  abstract static class Step implements Serializable {
    private static final long serialVersionUID = 1L;

    abstract Lines apply(Lines source, Frame frame);
  }

  /** Fills at most one call's cell on each row. */
  static final class Call extends Step {
    private static final long serialVersionUID = 1L;

    final CallChoice choice;

    Call(CallChoice choice) {
      this.choice = choice;
    }

    @Override
    Lines apply(Lines source, Frame frame) {
      return new ReadAhead(source, frame, choice, new LinkedBlockingQueue<>());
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
    Lines apply(Lines source, Frame frame) {
      return () -> {
        Line line = source.next();
        while (line != null && !Boolean.TRUE.equals(frame.read(line, cell))) {
          line = source.next();
        }
        return line;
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
    Lines apply(Lines source, Frame frame) {
      int[] left = {rows};
      return () -> left[0]-- > 0 ? source.next() : null;
    }
  }
}
