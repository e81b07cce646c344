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

/** Evaluates the expressions of a {@link BatchPlan} on the rows of one partition. */
final class CellEvaluator {
  private final BatchPlan batchPlan;
  private final Projections projections;
  private final List<Function<InternalRow, @Nullable Object>> cells = new ArrayList<>();
  private final Cells contents = new Cells();
  private final JoinedRow row = new JoinedRow().withRight(contents);
  private final JoinedRow output;
  private final InputFiles files = new InputFiles();
  private @Nullable BufferedRow current;

  CellEvaluator(BatchPlan batchPlan, int partition, Metrics metrics) {
    this.batchPlan = batchPlan;
    this.projections = new Projections(batchPlan, partition);
    this.output = new JoinedRow().withLeft(new Results(batchPlan.results));
    for (Expression cell : batchPlan.cells) {
      cells.add(
          BatchableExpressions.isOne(cell)
              ? new BatchInvoker(
                  cells.size(),
                  (BoundMethodCall) cell,
                  isTheInput(Nodes.children(cell)) ? null : projections.of(Nodes.children(cell)),
                  metrics)
              : plainCell(cell));
    }
  }

  private boolean isTheInput(List<Expression> arguments) {
    return arguments.size() == batchPlan.input.size()
        && IntStream.range(0, arguments.size())
            .allMatch(
                i ->
                    arguments.get(i) instanceof BoundReference
                        && ((BoundReference) arguments.get(i)).ordinal() == i);
  }

  BatchInvoker call(int cell) {
    return (BatchInvoker) cells.get(cell);
  }

  int cellCount() {
    return cells.size();
  }

  /** The value in a cell of a row, which is computed now unless it was before. */
  @Nullable Object read(BufferedRow buffered, int cell) {
    rowOf(buffered);
    return contents.genericGet(cell);
  }

  /** Copies the rows of the operator's child. */
  BufferedRows buffer(scala.collection.Iterator<InternalRow> rows) {
    return new BufferedRows() {
      private InputFiles.Block latestBlock = files.current();
      private @Nullable UnsafeProjection toUnsafe;

      @Override
      public @Nullable BufferedRow next() {
        // A scan names its file only when it opens it.
        files.show(latestBlock);
        InternalRow input;
        try {
          input = rows.hasNext() ? rows.next() : null;
        } finally {
          latestBlock = files.current();
        }
        return input == null
            ? null
            : new BufferedRow(unsafe(input).copy(), latestBlock, cells.size());
      }

      private UnsafeRow unsafe(InternalRow input) {
        if (input instanceof UnsafeRow) {
          return (UnsafeRow) input;
        }
        if (toUnsafe == null) {
          toUnsafe = UnsafeProjection.create(batchPlan.input);
        }
        return toUnsafe.apply(input);
      }
    };
  }

  /** The columns and the cells of a row, until this is called for another. */
  InternalRow rowOf(BufferedRow buffered) {
    current = buffered;
    files.show(buffered.fileBlock);
    return row.withLeft(buffered.input);
  }

  /** The results and the columns of a row, until this is called for another. */
  InternalRow outputOf(BufferedRow buffered) {
    rowOf(buffered);
    for (int cell : batchPlan.alwaysRead) {
      contents.genericGet(cell);
    }
    return batchPlan.results.isEmpty() ? buffered.input : output.withRight(buffered.input);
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

  @SuppressWarnings("serial") // It never leaves its task.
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

  @SuppressWarnings("serial") // It never leaves its task.
  private final class Cells extends GenericInternalRow {
    Cells() {
      super(0);
    }

    /** Every getter of a generic row comes here. */
    @Override
    public @Nullable Object genericGet(int cell) {
      BufferedRow buffered = requireNonNull(current);
      boolean isSet = buffered.has(cell);
      Object content = isSet ? buffered.get(cell) : null;
      if (isSet && !(content instanceof BufferedRow.Deferred)) {
        return content;
      }
      try {
        Object value =
            content != null ? ((BufferedRow.Deferred) content).get() : cells.get(cell).apply(row);
        buffered.set(cell, value);
        buffered.bytes += UnsafeKeys.sizeOf(value);
        return value;
      } catch (Exception e) {
        buffered.set(cell, BufferedRow.failure(e));
        throw e;
      }
    }
  }
}
