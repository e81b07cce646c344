package io.sparkudf.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import io.sparkudf.SparkUdfException;
import io.sparkudf.internal.catalyst.compat.Nodes;
import io.sparkudf.internal.catalyst.compat.Trees;
import java.io.File;
import java.io.IOException;
import java.io.Serializable;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.commons.lang3.SerializationUtils;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.expressions.aggregate.TypedImperativeAggregate;
import org.apache.spark.sql.functions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Random graphs of objects, in the fields of random classes, come back as they were, or fail with
 * the path to what cannot be stored. {@code -Dfuzz.seed} and {@code -Dfuzz.graphs} choose others.
 */
class RandomStateTest {
  private static final long SEED = Long.getLong("fuzz.seed", 1);
  private static final int GRAPHS = Integer.getInteger("fuzz.graphs", 40);
  private static final UserProject PROJECT = UserProject.of(new RandomStateClasses(SEED).source());

  /** The states that were stored and read in this JVM, for each aggregate's function. */
  private static final Map<TypedImperativeAggregate<Object>, Map<Long, byte[]>> STORED =
      new LinkedHashMap<>();

  private static final List<String> REFUSALS = new ArrayList<>();

  @BeforeAll
  @SuppressWarnings("unchecked")
  static void storeEachGraph() {
    Dataset<Row> query = Mode.DIRECT.bare().range(1).select(calls(index -> 0L));
    for (Object found :
        Trees.find(
            Nodes.expressions(query.queryExecution().optimizedPlan()),
            TypedImperativeAggregate.class::isInstance)) {
      TypedImperativeAggregate<Object> function = (TypedImperativeAggregate<Object>) found;
      STORED.put(function, new HashMap<>());
      for (long seed = 0; seed < GRAPHS; seed++) {
        try {
          byte[] state = function.serialize(graph(function, seed));
          check(function, seed, function.deserialize(state));
          STORED.get(function).put(seed, state);
        } catch (Exception refused) {
          assertThat(refused).hasCauseInstanceOf(SparkUdfException.class);
          REFUSALS.add(refused.getCause().getMessage());
        }
      }
    }
    assertThat(STORED).hasSize(RandomStateClasses.AGGREGATES);
  }

  private static Column[] calls(IntFunction<Long> seeds) {
    return IntStream.range(0, RandomStateClasses.AGGREGATES)
        .filter(i -> seeds.apply(i) != null)
        .mapToObj(i -> PROJECT.helper("a" + i, functions.lit(seeds.apply(i))))
        .toArray(Column[]::new);
  }

  private static Object graph(TypedImperativeAggregate<Object> function, long seed) {
    Object group = function.createAggregationBuffer();
    RandomGraph.fill(group, seed);
    return group;
  }

  private static void check(TypedImperativeAggregate<Object> function, long seed, Object restored) {
    SameGraph.check(
        graph(function, seed), restored, "With seed " + seed + ", " + function.prettyName());
  }

  @Test
  void mostGraphsComeBackAndTheOthersAreRefusedWithAPath() throws IOException {
    Files.write(Path.of("target", "refused-states.txt"), REFUSALS);
    assertThat(REFUSALS)
        .allMatch(
            message -> message.matches("a\\d+: (re)?storing its state failed: the field \\w+.*"))
        .hasSizeLessThan(GRAPHS * RandomStateClasses.AGGREGATES / 3);
  }

  @ParameterizedTest
  @EnumSource(names = {"DIRECT", "PORTABLE"})
  void theyComeBackFromAShuffle(Mode mode) {
    List<TypedImperativeAggregate<Object>> functions = List.copyOf(STORED.keySet());
    for (int round = 0; round < 2; round++) {
      long skipped = round;
      IntFunction<Long> seeds =
          i ->
              STORED.get(functions.get(i)).keySet().stream().skip(skipped).findFirst().orElse(null);
      RandomGraph.MERGED.clear();
      mode.bare().range(0, 2, 1, 2).select(calls(seeds)).collectAsList();
      for (int i = 0; i < functions.size(); i++) {
        if (seeds.apply(i) != null) {
          check(
              functions.get(i),
              seeds.apply(i),
              RandomGraph.MERGED.get(PROJECT.load("Functions$A" + i)));
        }
      }
    }
  }

  /** That JVM is the one in {@code JDK25_HOME}, if the variable is set. */
  @Test
  void theyComeBackInAnotherJvm() throws Exception {
    Path folder = UserProject.temporaryFolder();
    Path states =
        Files.write(folder.resolve("states"), SerializationUtils.serialize((Serializable) STORED));
    Path classes =
        Path.of(PROJECT.load("Udfs").getProtectionDomain().getCodeSource().getLocation().toURI());
    List<String> command = new ArrayList<>();
    command.add(
        System.getenv().getOrDefault("JDK25_HOME", System.getProperty("java.home")) + "/bin/java");
    ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
        .filter(option -> option.startsWith("--add-opens"))
        .forEach(command::add);
    Collections.addAll(
        command,
        "-XX:TieredStopAtLevel=1",
        "-cp",
        classes + File.pathSeparator + System.getProperty("java.class.path"),
        Reader.class.getName(),
        states.toString());
    Path log = folder.resolve("log");
    Process reader =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile()).start();
    try {
      assertThat(reader.waitFor(2, TimeUnit.MINUTES)).isTrue();
    } finally {
      reader.destroy();
    }
    assertThat(Files.readString(log))
        .contains("Read " + STORED.values().stream().mapToInt(Map::size).sum() + " states.");
  }

  /** Gets the functions as an executor does, and compares each state with a graph of its own. */
  static final class Reader {
    private Reader() {}

    public static void main(String[] args) throws IOException {
      Map<TypedImperativeAggregate<Object>, Map<Long, byte[]>> stored =
          SerializationUtils.deserialize(Files.readAllBytes(Path.of(args[0])));
      stored.forEach(
          (function, states) ->
              states.forEach(
                  (seed, state) -> {
                    Object restored = function.deserialize(state);
                    Object expected = function.createAggregationBuffer();
                    RandomGraph.fill(expected, seed);
                    SameGraph.check(
                        expected, restored, "With seed " + seed + ", " + function.prettyName());
                  }));
      System.out.println("Read " + stored.values().stream().mapToInt(Map::size).sum() + " states.");
    }
  }
}
