package io.sparkudf.internal.catalyst.batches;

import io.sparkudf.internal.catalyst.compat.Nodes;
import io.sparkudf.internal.catalyst.compat.Seqs;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.execution.SparkPlan;

/** Runs a {@link ReadAhead} on the caller's thread, which decides when its calls end. */
public final class SteppedReadAhead {
  private SteppedReadAhead() {}

  /**
   * The results of the one call in a projection.
   *
   * @param atEachStep runs before and after each look at the calls that have ended
   * @param endACall runs where the task would wait, and says whether a call was left to end
   */
  @SuppressWarnings("serial")
  public static List<Object> run(
      SparkPlan projection,
      List<InternalRow> input,
      Runnable atEachStep,
      BooleanSupplier endACall) {
    SparkPlan operator = Nodes.children(projection).get(0);
    List<Expression> call = Nodes.expressions(operator).subList(0, 1);
    BatchPlan batchPlan =
        BatchPlanBuilder.build(
            List.of(), BatchPlan.ALL_ROWS, call, Nodes.children(operator).get(0));
    CellEvaluator evaluator = new CellEvaluator(batchPlan, 0, new Metrics(operator.sparkContext()));
    LinkedBlockingQueue<Batch> ended =
        new LinkedBlockingQueue<>() {
          @Override
          public Batch poll() {
            atEachStep.run();
            Batch batch = super.poll();
            atEachStep.run();
            return batch;
          }

          @Override
          public Batch poll(long timeout, TimeUnit unit) {
            if (isEmpty() && !endACall.getAsBoolean()) {
              throw new AssertionError("The task waits, though no call is in flight.");
            }
            return poll();
          }
        };
    CellSelector choice = ((BatchPlan.Call) batchPlan.steps.get(0)).choice;
    BufferedRows bufferedRows =
        new ReadAhead(evaluator.buffer(Seqs.iterator(input)), evaluator, choice, ended);
    List<Object> results = new ArrayList<>();
    for (BufferedRow buffered = bufferedRows.next();
        buffered != null;
        buffered = bufferedRows.next()) {
      results.add(evaluator.read(buffered, batchPlan.results.get(0)));
    }
    return results;
  }
}
