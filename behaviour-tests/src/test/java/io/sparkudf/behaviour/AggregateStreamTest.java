package io.sparkudf.behaviour;

import static java.util.stream.Collectors.joining;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A streaming query restarts from its checkpoint, after its aggregate's class has been edited. */
class AggregateStreamTest {
  /** Each version is a class {@code Total}, with its fields and what {@code add} does. */
  private static final Map<String, String> VERSIONS =
      Map.of(
          "words", "long a; long b; | a += x; b -= x; | a += o.a; b += o.b; | a + \" \" + b",
          "wordsReordered",
              "long b; long a; | a += x; b -= x; | a += o.a; b += o.b; | a + \" \" + b",
          "wordsRetyped", "long a; double b; | | | \"\"",
          "wordsAdded", "long a; long b; long c; | | | \"\"",
          "objects",
              "record P(long x, long y) {} List<P> a = new ArrayList<>(); String b = \"\";"
                  + objectSteps("new P(x, -x)"),
          "objectsReordered",
              "record P(long y, long x) {} String b = \"\"; List<P> a = new ArrayList<>();"
                  + objectSteps("new P(-x, x)"),
          "objectsRetyped", "record P(long x, long y) {} Set<P> a; String b; | | | \"\"",
          "objectsRemoved", "String b; | | | \"\"");

  private static final UserProject PROJECT =
      UserProject.of(
          VERSIONS.entrySet().stream()
              .map(
                  version ->
                      ("static class In_NAME { @SparkAggregate(name = \"NAME\") static class Total"
                              + " { %s void add(long x) { %s } void merge(Total o) { %s } String"
                              + " result() { return %s; } } }")
                          .replace("NAME", version.getKey())
                          .formatted((Object[]) version.getValue().split("\\|", -1)))
              .collect(joining("\n")));

  private final Path folder = UserProject.temporaryFolder();

  private static String objectSteps(String point) {
    return " | a.add("
        + point
        + "); b += '.'; | a.addAll(o.a); b += o.b;"
        + " | a.stream().mapToLong(P::x).sum() + \" \" + a.stream().mapToLong(P::y).sum() + b";
  }

  /** Starts the query, and gives its output once a number has arrived. */
  private String run(Mode mode, String version, long number) throws IOException, TimeoutException {
    return String.join(
        ";",
        FileStreams.aggregate(
            folder,
            mode.bare().range(number, number + 1),
            ids -> ids.groupBy(expr("id div 100")).agg(PROJECT.helper(version, col("id")))));
  }

  @Test
  void primitiveState() throws IOException, TimeoutException {
    assertThat(run(Mode.DIRECT, "words", 1)).isEqualTo("[0,'1 -1']");
    assertThat(run(Mode.DIRECT, "wordsReordered", 2)).isEqualTo("[0,'3 -3']");
    assertThat(failure(Mode.DIRECT, "wordsRetyped"))
        .contains("does not have the fields of", "$Total.");
    assertThat(failure(Mode.DIRECT, "wordsAdded")).contains("Total_c");
    assertThat(failure(Mode.PORTABLE, "words")).contains("Total_a");
  }

  @ParameterizedTest
  @CsvSource({"DIRECT, PORTABLE, objectsRetyped", "PORTABLE, DIRECT, objectsRemoved"})
  void objectState(Mode path, Mode otherPath, String changed) throws IOException, TimeoutException {
    assertThat(run(path, "objects", 1)).isEqualTo("[0,'1 -1.']");
    assertThat(run(path, "objectsReordered", 2)).isEqualTo("[0,'3 -3..']");
    assertThat(failure(path, changed)).contains("does not have the fields of", "$Total.");
    assertThat(failure(otherPath, "objects")).contains("is not in the format of", "$Total.");
  }

  /** The messages of the failure and its causes. */
  private String failure(Mode mode, String version) {
    Throwable thrown = catchThrowable(() -> run(mode, version, 9));
    return Stream.iterate(thrown, Objects::nonNull, Throwable::getCause)
        .map(Throwable::getMessage)
        .collect(joining("\n"));
  }
}
