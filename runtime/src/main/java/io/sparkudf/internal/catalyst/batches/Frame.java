package io.sparkudf.internal.catalyst.batches;

import static java.util.Objects.requireNonNull;

import io.sparkudf.internal.catalyst.compat.Nodes;
import io.sparkudf.internal.catalyst.expressions.BoundMethodCall;
import io.sparkudf.internal.catalyst.values.UnsafeKeys;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.JoinedRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.expressions.codegen.CodeGenerator;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/** Evaluates the expressions of a {@link Program} on the rows of one partition. */
final class Frame {
  private final Program program;
  private final Projections projections;
  private final List<Function<InternalRow, @Nullable Object>> cells = new ArrayList<>();
  private final Cells contents = new Cells();
  private final JoinedRow row = new JoinedRow().withRight(contents);
  private final JoinedRow output;
  private final InputFiles files = new InputFiles();
  private @Nullable Line current;

  Frame(Program program, int partition, Metrics metrics) {
    this.program = program;
    this.projections = new Projections(program, partition);
    this.output = new JoinedRow().withLeft(new Results(program.results));
    for (Expression cell : program.cells) {
      cells.add(
          BatchedCalls.isOne(cell)
              ? new CallCell(
                  cells.size(),
                  (BoundMethodCall) cell,
                  isTheInput(Nodes.children(cell)) ? null : projections.of(Nodes.children(cell)),
                  metrics)
              : plainCell(cell));
    }
  }

  private boolean isTheInput(List<Expression> arguments) {
    return arguments.size() == program.input.size()
        && IntStream.range(0, arguments.size())
            .allMatch(
                i ->
                    arguments.get(i) instanceof BoundReference
                        && ((BoundReference) arguments.get(i)).ordinal() == i);
  }

  CallCell call(int cell) {
    return (CallCell) cells.get(cell);
  }

  int cellCount() {
    return cells.size();
  }

  /** The value in a cell of a line, which is computed now unless it was before. */
  @Nullable Object read(Line line, int cell) {
    rowOf(line);
    return contents.genericGet(cell);
  }

  /** Copies the rows of the operator's child. */
  Lines linesOf(scala.collection.Iterator<InternalRow> rows) {
    return new Lines() {
      private InputFiles.Block latestBlock = files.current();
      private @Nullable UnsafeProjection toUnsafe;

      @Override
      public @Nullable Line next() {
        // A scan names its file only when it opens it.
        files.show(latestBlock);
        InternalRow input;
        try {
          input = rows.hasNext() ? rows.next() : null;
        } finally {
          latestBlock = files.current();
        }
        return input == null ? null : new Line(unsafe(input).copy(), latestBlock, cells.size());
      }

      private UnsafeRow unsafe(InternalRow input) {
        if (input instanceof UnsafeRow) {
          return (UnsafeRow) input;
        }
        if (toUnsafe == null) {
          toUnsafe = UnsafeProjection.create(program.input);
        }
        return toUnsafe.apply(input);
      }
    };
  }

  /** The columns and the cells of a line, until this is called for another. */
  InternalRow rowOf(Line line) {
    current = line;
    files.show(line.fileBlock);
    return row.withLeft(line.input);
  }

  /** The results and the columns of a line, until this is called for another. */
  InternalRow outputOf(Line line) {
    rowOf(line);
    for (int cell : program.alwaysRead) {
      contents.genericGet(cell);
    }
    return program.results.isEmpty() ? line.input : output.withRight(line.input);
  }

  private Function<InternalRow, @Nullable Object> plainCell(Expression expression) {
    Function<InternalRow, UnsafeRow> projection =
        projections.of(Collections.singletonList(expression));
    DataType type = expression.dataType();
    boolean isPrimitive = CodeGenerator.isPrimitiveType(type);
    return input -> {
      UnsafeRow value = projection.apply(input);
      return (isPrimitive ? value : value.copy()).get(0, type);
    };
  }

  @SuppressWarnings("serial") // Never leaves its task.
  private final class Results extends GenericInternalRow {
    private final int[] cellOfEach;

    Results(List<Integer> cellOfEach) {
      super(cellOfEach.size());
      this.cellOfEach = cellOfEach.stream().mapToInt(cell -> cell).toArray();
    }

    @Override
    public @Nullable Object genericGet(int result) {
      return contents.genericGet(cellOfEach[result]);
    }
  }

  @SuppressWarnings("serial") // Never leaves its task.
  private final class Cells extends GenericInternalRow {
    Cells() {
      super(0);
    }

    /** Every getter of a generic row comes here. */
    @Override
    public @Nullable Object genericGet(int cell) {
      Line line = requireNonNull(current);
      boolean isSet = line.has(cell);
      Object content = isSet ? line.get(cell) : null;
      if (isSet && !(content instanceof Line.Deferred)) {
        return content;
      }
      try {
        Object value =
            content != null ? ((Line.Deferred) content).get() : cells.get(cell).apply(row);
        line.set(cell, value);
        line.bytes += UnsafeKeys.sizeOf(value);
        return value;
      } catch (Exception e) {
        line.set(cell, Line.failure(e));
        throw e;
      }
    }
  }
}
