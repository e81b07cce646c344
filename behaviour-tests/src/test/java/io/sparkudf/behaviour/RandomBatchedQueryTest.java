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
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * Runs random queries on batched and concurrent functions, and on the same functions row by row.
 * The rows, the other operators and the number of tasks must be equal. So must the calls, and with
 * them any error.
 */
@Tag("fuzz")
class RandomBatchedQueryTest {
  private static final int FIRST = Integer.getInteger("fuzz.first", 0);
  private static final int QUERIES = Integer.getInteger("fuzz.queries", 60);
  private static final String SHARING = "spark.sql.subexpressionElimination.enabled";
  private static final String TOP_N = "spark.sql.execution.topKSortFallbackThreshold";
  private static final Pattern SEVERAL_INPUTS =
      Pattern.compile("JOIN|UNION|(IN|EXISTS) \\(SELECT|cached");

  private final Sql sql = Mode.DIRECT.sql("spark.sql.files.minPartitionNum=1");
  private final List<String> differences = new ArrayList<>();
  private int batched;
  private int failed;

  @Test
  void batchedFunctionsBehaveAsRowByRow() {
    new RandomTables(RandomQueryTest.random(-1), sql, Mode.DIRECT.sql()).addVariants();
    RandomGuardedQueries.addTable(sql.spark());
    for (int index = FIRST; index < FIRST + QUERIES; index++) {
      if (index % 2 == 0) {
        check(index);
      } else {
        checkGuarded(index);
      }
    }
    System.out.printf(
        "Checked %d queries, seed %d: %d differences; %d were batched, and %d failed row by row%n",
        QUERIES, DifferentialTest.SEED, differences.size(), batched, failed);
    assertThat(differences).isEmpty();
    assertThat(batched).isGreaterThanOrEqualTo(QUERIES / 2);
    // Half of the queries are guarded, and one that fails both ways compares no rows.
    assertThat(failed).isLessThanOrEqualTo((QUERIES + 1) / 2 - QUERIES / 20);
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
      assertThat(otherOperators(actual.plan()))
          .as("operators of%n%s%nagainst%n%s", actual.plan(), expected.plan())
          .isEqualTo(otherOperators(expected.plan()));
      if (settings.makeRepeatableCalls() && !actual.calls().equals(expected.calls())) {
        compareCalls(
            actual,
            expected,
            more -> RandomQueryTest.run(sql.spark(), settings.plus(more), cached, query));
      }
      // With several inputs, adaptive execution plans by which of them finishes first.
      if (!settings.makeRepeatableCalls() && !SEVERAL_INPUTS.matcher(query).find()) {
        compareExecutions(
            execute(settings, BatchedTwins.inPlaceOfScalars(query)), execute(settings, query));
      }
    } catch (AssertionError | Exception difference) {
      differences.add(
          "%n%nQuery %d: %s%n%s%n%s%n%s".formatted(index, query, cached, settings, difference));
    }
  }

  private void checkGuarded(int index) {
    Random random = RandomQueryTest.random(Integer.MAX_VALUE - index);
    RandomSettings settings = RandomSettings.draw(random);
    String query = new RandomGuardedQueries(random).query();
    Execution expected = execute(settings, query);
    try {
      Execution actual = execute(settings, BatchedTwins.inPlaceOfScalars(query));
      batched += actual.plan().contains("BatchCalls") ? 1 : 0;
      if (expected.failure().isEmpty()) {
        compareExecutions(actual, expected);
        return;
      }
      failed++;
      assertThat(expected.failure().get()).contains("fussy: the call threw");
      if (actual.failure().isPresent()) {
        assertThat(actual.failure().get()).containsPattern("fussy(_ahead)?: the call threw");
        return;
      }
      // Whether Spark reaches a call depends on how it runs the plan, so some way must succeed.
      assertThat(
              Stream.of(Mode.DIRECT, Mode.INTERPRETED)
                  .map(
                      mode ->
                          execute(settings.plus(mode.settings() + " " + SHARING + "=false"), query))
                  .filter(execution -> execution.failure().isEmpty())
                  .map(Execution::rows))
          .as("rows, though it fails row by row")
          .contains(actual.rows());
    } catch (AssertionError difference) {
      differences.add("%n%nQuery %d: %s%n%s%n%s".formatted(index, query, settings, difference));
    }
  }

  private Execution execute(RandomSettings settings, String query) {
    settings.applyTo(sql.spark());
    try {
      return Execution.of(sql.spark().sql(query));
    } finally {
      sql.spark().conf().unset(SHARING);
    }
  }

  private static void compareExecutions(Execution actual, Execution expected) {
    assertThat(actual.failure()).as("failure").isEmpty();
    assertThat(actual.rows()).as("rows").isEqualTo(expected.rows());
    assertThat(otherOperators(actual.plan()))
        .as("executed operators of%n%s%nagainst%n%s", actual.plan(), expected.plan())
        .isEqualTo(otherOperators(expected.plan()));
    assertThat(actual.tasks()).as("tasks").isEqualTo(expected.tasks());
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

  private static List<String> otherOperators(String plan) {
    return Operators.of(plan).stream()
        .filter(name -> !name.equals("Filter") && !name.equals("BatchCalls"))
        .toList();
  }
}
