package io.sparkudf.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import io.sparkudf.behaviour.RandomQueryTest.Run;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Runs random queries on batched and concurrent functions, and on the same functions row by row.
 * The rows and the other operators must be equal. So must the calls, and with them any error.
 */
@Tag("fuzz")
class RandomBatchedQueryTest {
  private static final int FIRST = Integer.getInteger("fuzz.first", 0);
  private static final int QUERIES = Integer.getInteger("fuzz.queries", 50);
  private static final String SHARING = "spark.sql.subexpressionElimination.enabled";
  private static final String TOP_N = "spark.sql.execution.topKSortFallbackThreshold";

  private final Sql sql = Mode.DIRECT.sql("spark.sql.files.minPartitionNum=1");
  private final List<String> differences = new ArrayList<>();
  private int batched;

  @Test
  void batchedFunctionsBehaveAsRowByRow() {
    new RandomTables(RandomQueryTest.random(-1), sql, Mode.DIRECT.sql()).addVariants();
    IntStream.range(FIRST, FIRST + QUERIES).forEach(this::check);
    System.out.printf(
        "Checked %d queries, seed %d: %d differences; %d were batched%n",
        QUERIES, DifferentialTest.SEED, differences.size(), batched);
    assertThat(differences).isEmpty();
    assertThat(batched).isGreaterThanOrEqualTo(QUERIES / 2);
  }

  private void check(int index) {
    // Not the queries that the scalar functions get.
    Random random = RandomQueryTest.random(Integer.MAX_VALUE - index);
    RandomSettings settings = RandomSettings.draw(random);
    RandomQueries queries = new RandomQueries(random);
    String query = queries.query();
    Optional<String> cached =
        Optional.of(queries.cached()).filter(view -> query.contains("cached"));
    Run expected = RandomQueryTest.run(sql.spark(), settings, cached, query);
    try {
      Run actual =
          RandomQueryTest.run(
              sql.spark(),
              settings,
              cached.map(BatchedTwins::inPlaceOfScalars),
              BatchedTwins.inPlaceOfScalars(query));
      batched += actual.plan().contains("BatchCalls") ? 1 : 0;
      assertThat(actual.rows()).as("rows").isEqualTo(expected.rows());
      assertThat(otherOperators(actual))
          .as("operators of%n%s%nagainst%n%s", actual.plan(), expected.plan())
          .isEqualTo(otherOperators(expected));
      if (settings.makeRepeatableCalls() && !actual.calls().equals(expected.calls())) {
        compareCalls(
            actual,
            expected,
            more -> RandomQueryTest.run(sql.spark(), settings.plus(more), cached, query));
      }
    } catch (AssertionError | Exception difference) {
      differences.add(
          "%n%nQuery %d: %s%n%s%n%s%n%s".formatted(index, query, cached, settings, difference));
    }
  }

  /**
   * Spark's own calls depend on how it runs a plan. Ours must lie between those that it makes
   * either way, and those that it makes in some way.
   */
  private void compareCalls(Run actual, Run expected, Function<String, Run> rowByRow) {
    Set<String> possible = new HashSet<>(expected.calls());
    Set<String> certain = new HashSet<>(expected.calls());
    String noSharing = " " + SHARING + "=false";
    for (String settings :
        List.of(
            // A top-N of one row evaluates no key, but a sort does.
            Mode.PROJECTION.settings() + " " + TOP_N + "=0",
            Mode.PROJECTION.settings(),
            Mode.INTERPRETED.settings() + noSharing,
            Mode.DIRECT.settings() + " spark.sql.codegen.wholeStage=true" + noSharing)) {
      Set<String> calls = rowByRow.apply(settings).calls();
      Stream.of(SHARING, TOP_N).forEach(sql.spark().conf()::unset);
      possible.addAll(calls);
      certain.retainAll(calls);
    }
    Set<String> extra = new HashSet<>(actual.calls());
    extra.removeAll(possible);
    certain.removeAll(actual.calls());
    assertThat(extra).as("extra calls of%n%s", actual.plan()).isEmpty();
    assertThat(certain).as("missing calls of%n%s", actual.plan()).isEmpty();
  }

  private static List<String> otherOperators(Run run) {
    return Operators.of(run.plan()).stream()
        .filter(name -> !name.equals("Filter") && !name.equals("BatchCalls"))
        .toList();
  }
}
