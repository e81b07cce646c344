package io.sparkudf.internal.catalyst.batches;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.execution.RowIterator;
import org.jspecify.annotations.Nullable;
import scala.Function2;
import scala.collection.Iterator;

/** Runs a {@link BatchPlan} on a partition. */
final class BatchPlanRunner
    implements Function2<Object, Iterator<InternalRow>, Iterator<InternalRow>>, Serializable {
  private static final long serialVersionUID = 1L;

  private final BatchPlan batchPlan;
  private final Metrics metrics;

  BatchPlanRunner(BatchPlan batchPlan, Metrics metrics) {
    this.batchPlan = batchPlan;
    this.metrics = metrics;
  }

  @Override
  public Iterator<InternalRow> apply(Object partition, Iterator<InternalRow> input) {
    CellEvaluator evaluator = new CellEvaluator(batchPlan, (Integer) partition, metrics);
    BufferedRows bufferedRows = evaluator.buffer(input);
    for (BatchPlan.Step step : batchPlan.steps) {
      bufferedRows = step.apply(bufferedRows, evaluator);
    }
    return output(bufferedRows, evaluator).toScala();
  }

  private RowIterator output(BufferedRows bufferedRows, CellEvaluator evaluator) {
    return new RowIterator() {
      private @Nullable BufferedRow buffered;

      @Override
      public boolean advanceNext() {
        buffered = bufferedRows.next();
        return buffered != null;
      }

      @Override
      public InternalRow getRow() {
        metrics.outputRows.add(1);
        return evaluator.outputOf(requireNonNull(buffered));
      }
    };
  }
}
