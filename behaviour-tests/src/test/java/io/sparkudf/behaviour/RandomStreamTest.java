package io.sparkudf.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs random streaming joins and aggregations over several micro-batches, in most of which one
 * source is empty, with a restart. The output must be that of a batch query on hand-written UDFs,
 * and the physical operators those of a stream on them.
 */
@Tag("fuzz")
class RandomStreamTest {
  private static final int FIRST = Integer.getInteger("fuzz.first", 0);
  private static final int STREAMS = Integer.getInteger("fuzz.streams", 4);
  private static final List<String> SOURCES = List.of("l", "r");

  private static int started;
  private static int skipped;

  private final Sql ours = Mode.DIRECT.sql("spark.sql.shuffle.partitions=1");
  private final Sql byHand = TwinFunctions.byHand(Mode.DIRECT, "spark.sql.shuffle.partitions=1");

  private record Run(List<String> output, List<String> operators) {}

  static IntStream streams() {
    return IntStream.range(FIRST, FIRST + STREAMS);
  }

  static IntStream fewerStreams() {
    return streams().skip(STREAMS / 2);
  }

  @BeforeEach
  void count() {
    started++;
  }

  @AfterAll
  static void atMostHalfWereSkipped() {
    assertThat(skipped).as("streams that Spark could not restart").isLessThanOrEqualTo(started / 2);
  }

  @ParameterizedTest
  @MethodSource("streams")
  void aStreamGivesWhatABatchQueryDoes(int index) throws Exception {
    Run run = check(index, ours, UnaryOperator.identity());
    assertThat(run.operators())
        .isNotEmpty()
        .isEqualTo(check(index, byHand, UnaryOperator.identity()).operators());
  }

  @ParameterizedTest
  @MethodSource("fewerStreams")
  void soDoesOneWithBatchedFunctions(int index) throws Exception {
    check(index, ours, BatchedTwins::inPlaceOfScalars);
  }

  private Run check(int index, Sql tested, UnaryOperator<String> forOurs) throws Exception {
    Random random = RandomQueryTest.random(index);
    RandomSettings settings = RandomSettings.draw(random);
    settings.applyTo(byHand.spark());
    settings.applyTo(ours.spark());
    new RandomTables(random, ours, byHand);
    boolean join = index % 3 != 2;
    RandomQueries queries = new RandomQueries(random);
    String query = join ? queries.streamJoin() : queries.streamSummary();

    Run run;
    try {
      run = stream(tested, query, forOurs.apply(query), join, random);
    } catch (Exception e) {
      if (String.valueOf(e.getMessage()).contains("StateSchemaNotCompatible")) {
        // Spark may store a join's key as non-null, and refuse that when it restarts on an empty
        // source. Such a stream is skipped only if it fails so on hand-written UDFs alone.
        if (tested.equals(byHand)) {
          skipped++;
          abort("Spark cannot restart this stream.");
        }
        check(index, byHand, UnaryOperator.identity());
      }
      throw new AssertionError(query + " " + settings, e);
    }

    SOURCES.forEach(source -> byHand.spark().table("t").createOrReplaceTempView(source));
    assertThat(run.output())
        .as("%s %s", query, settings)
        .containsExactlyInAnyOrderElementsOf(
            byHand.spark().sql(query).collectAsList().stream().map(Show::of).toList());
    return run;
  }

  /** Each source gets the table {@code t}, in two halves. */
  private Run stream(Sql tested, String query, String ourQuery, boolean append, Random random)
      throws Exception {
    List<Integer> arrivals = Arrays.asList(0, 1, 2, 3);
    Collections.shuffle(arrivals, random);
    int restart = 1 + random.nextInt(arrivals.size() - 1);
    // Hand-written UDFs can take over only if we store what they would.
    Sql successor = random.nextBoolean() ? tested : byHand;
    List<String> output = new ArrayList<>();
    List<String> operators = new ArrayList<>();
    try (FileStreams streams = new FileStreams(UserProject.temporaryFolder())) {
      for (int step = 0; step < arrivals.size(); step++) {
        boolean starts = step == 0 || step == restart;
        if (starts) {
          streams.stop();
        }
        int arrival = arrivals.get(step);
        Dataset<Row> half = byHand.spark().table("t").filter("id div 20 = " + arrival / 2);
        streams.add(SOURCES.get(arrival % 2), half);
        if (starts) {
          SparkSession spark = (step == 0 ? tested : successor).spark();
          for (String source : SOURCES) {
            streams.declare(spark, source, half.schema().toDDL());
          }
          streams.start(
              spark.sql(spark == ours.spark() ? ourQuery : query), append ? "append" : "complete");
        }
        if (!append) {
          output.clear();
        }
        output.addAll(streams.catchUp());
        operators.addAll(Operators.of(streams.lastPlan()));
      }
    }
    return new Run(output, operators);
  }
}
