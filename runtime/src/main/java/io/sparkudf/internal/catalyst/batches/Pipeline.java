package io.sparkudf.internal.catalyst.batches;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.RowIterator;
import org.jspecify.annotations.Nullable;
import scala.Function2;
import scala.collection.Iterator;

/** Runs a {@link Program} on a partition. */
final class Pipeline
    implements Function2<Object, Iterator<InternalRow>, Iterator<InternalRow>>, Serializable {
  private static final long serialVersionUID = 1L;

  private final Program program;
  private final Metrics metrics;

  Pipeline(Program program, Metrics metrics) {
    this.program = program;
    this.metrics = metrics;
  }

  @Override
  public Iterator<InternalRow> apply(Object partition, Iterator<InternalRow> input) {
    Frame frame = new Frame(program, (Integer) partition, metrics);
    Lines lines = frame.linesOf(input);
    for (Program.Step step : program.steps) {
      lines = step.apply(lines, frame);
    }
    return output(lines, frame).toScala();
  }

  private RowIterator output(Lines lines, Frame frame) {
    return new RowIterator() {
      private @Nullable Line line;

      @Override
      public boolean advanceNext() {
        line = lines.next();
        return line != null;
      }

      @Override
      public InternalRow getRow() {
        metrics.outputRows.add(1);
        return frame.outputOf(requireNonNull(line));
      }
    };
  }
}
