package io.sparkudf.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import io.sparkudf.SparkUdf;
import io.sparkudf.internal.catalyst.batches.SteppedReadAhead;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.LongStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.execution.SparkPlan;
import org.junit.jupiter.api.Test;

/**
 * A task must never wait for a call whose end it has already been told of. That could happen if the
 * last calls ended between two steps of its loop, so this test ends them at each step in turn.
 */
class ReadAheadRaceTest {
  private static final int ROWS = 9;
  private static final Deque<Runnable> IN_FLIGHT = new ArrayDeque<>();

  @SparkUdf(batchSize = 2, concurrency = 1)
  static CompletableFuture<long[]> whenTold(long[] x) {
    CompletableFuture<long[]> answer = new CompletableFuture<>();
    IN_FLIGHT.add(() -> answer.complete(x));
    return answer;
  }

  private static boolean endACall() {
    Runnable end = IN_FLIGHT.poll();
    if (end != null) {
      end.run();
    }
    return end != null;
  }

  @Test
  void theTaskEndsWheneverItsCallsDo() {
    SparkPlan plan =
        Mode.DIRECT
            .sql()
            .spark()
            .sql("SELECT whenTold(id) FROM range(9)")
            .queryExecution()
            .sparkPlan();
    List<Long> numbers = LongStream.range(0, ROWS).boxed().toList();
    List<InternalRow> rows =
        numbers.stream().<InternalRow>map(x -> new GenericInternalRow(new Object[] {x})).toList();
    AtomicInteger steps = new AtomicInteger();
    int moment = 0;
    do {
      int chosen = ++moment;
      steps.set(0);
      Runnable atEachStep =
          () -> {
            if (steps.incrementAndGet() == chosen) {
              while (!IN_FLIGHT.isEmpty()) {
                endACall();
              }
            }
          };
      assertThat(SteppedReadAhead.run(plan, rows, atEachStep, ReadAheadRaceTest::endACall))
          .as("with all calls ending at step %d", chosen)
          .isEqualTo(numbers);
    } while (moment < steps.get());
    assertThat(moment).isGreaterThan(ROWS);
  }
}
