package io.sparkudf.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import io.sparkudf.behaviour.RandomQueryTest.Run;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Runs random queries on table functions, and on {@code explode} or {@code inline} of hand-written
 * UDFs. The rows must be equal, and each stream must be closed once.
 */
@Tag("fuzz")
class RandomTableQueryTest {
  private static final int FIRST = Integer.getInteger("fuzz.first", 0);
  private static final int QUERIES = Integer.getInteger("fuzz.queries", 30);
  private static final String ONE_TASK_A_SCAN = "spark.sql.files.minPartitionNum=1";

  private final Sql ours = Mode.DIRECT.sql(ONE_TASK_A_SCAN);
  private final Sql byHand = TwinFunctions.byHand(Mode.DIRECT, ONE_TASK_A_SCAN);
  private final List<String> differences = new ArrayList<>();
  private int withRows;
  private int inWholeStageCode;

  @Test
  void tableFunctionsBehaveAsExplodedArrays() {
    TableTwins.registerByHand(byHand.spark());
    new RandomTables(RandomQueryTest.random(-1), ours, byHand);
    IntStream.range(FIRST, FIRST + QUERIES).forEach(this::check);
    System.out.printf(
        "Checked %d queries, seed %d: %d differences; %d gave rows, %d showed whole-stage code%n",
        QUERIES, DifferentialTest.SEED, differences.size(), withRows, inWholeStageCode);
    assertThat(differences).isEmpty();
    assertThat(withRows).isGreaterThanOrEqualTo(QUERIES / 2);
    assertThat(inWholeStageCode).isGreaterThanOrEqualTo(QUERIES / 10);
  }

  private void check(int index) {
    Random random = RandomQueryTest.random(index);
    RandomSettings settings = RandomSettings.draw(random);
    String query = new RandomTableQueries(random).query();
    try {
      Run expected = run(byHand, settings, RandomTableQueries.byHand(query));
      Calls.reset();
      Run actual = run(ours, settings, RandomTableQueries.ours(query));
      withRows += actual.rows().isEmpty() ? 0 : 1;
      inWholeStageCode += actual.plan().contains(") TableCall ") ? 1 : 0;
      assertThat(actual.rows()).as("rows").isEqualTo(expected.rows());
      // Adaptive execution may leave behind a stage whose rows it no longer needs.
      Calls.await(() -> isIdle() && TableTwins.haveClosedEachStream());
    } catch (AssertionError | Exception difference) {
      differences.add("%n%nQuery %d: %s%n%s%n%s".formatted(index, query, settings, difference));
    }
  }

  private boolean isIdle() {
    return ours.spark().sparkContext().statusTracker().getActiveJobIds().length == 0;
  }

  private static Run run(Sql sql, RandomSettings settings, String query) {
    return RandomQueryTest.run(sql.spark(), settings, Optional.empty(), query);
  }
}
