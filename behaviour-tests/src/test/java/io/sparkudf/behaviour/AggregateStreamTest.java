package io.sparkudf.behaviour;

import static java.util.stream.Collectors.joining;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A streaming query restarts from its checkpoint, after its aggregates have been edited. */
class AggregateStreamTest {
  private static final String WORDS = " | a += x; b -= x; | a += o.a; b += o.b; | a + \" \" + b";

  /**
   * Each version is a class with the SQL name {@code total}: its fields, and what its methods do.
   */
  private static final Map<String, String> VERSIONS =
      Map.of(
          "words", "long a; long b;" + WORDS,
          "wordsReordered", "private long b; long a; static final int UNIT = 1;" + WORDS,
          "wordsRetyped", "long a; double b; | | | \"\"",
          "wordsAdded", "long a; long b; long c; | | | \"\"",
          "objects",
              "record P(long x, long y) {} List<P> a = new ArrayList<>(); String b = \"\"; static"
                  + " class F { long n; } Object c = new F();"
                  + objectSteps("P", "x, -x"),
          "objectsReordered",
              "record Q(long y, long x) {} String b = \"\"; private List<Q> a = new ArrayList<>();"
                  + " static class F { long n; } Object c = new F();"
                  + objectSteps("Q", "-x, x"),
          "objectsRetyped", "record P(long x, long y) {} Set<P> a; String b; Object c; | | | \"\"",
          "objectsRemoved", "String b; | | | \"\"",
          "objectsChangedInside",
              "record P(long x, long y) {} List<P> a = new ArrayList<>(); String b = \"\"; static"
                  + " class F { long n, m; } Object c = new F();"
                  + objectSteps("P", "x, -x"));

  private static final Map<String, UserProject> PROJECTS = new HashMap<>();

  private static final UserProject EXTREMES =
      UserProject.of(
          """
          @SparkAggregate static class Lowest { long best = Long.MAX_VALUE;
            void add(long x) { best = Math.min(best, x); } void merge(Lowest o) { add(o.best); } long result() { return best; } }
          @SparkAggregate static class Highest { long best = Long.MIN_VALUE;
            void add(long x) { best = Math.max(best, x); } void merge(Highest o) { add(o.best); } long result() { return best; } }
          @SparkAggregate static class Scaled { final long by; long sum; Scaled(long by) { this.by = by; }
            void add(long x) { sum += by * x; } void merge(Scaled o) { sum += o.sum; } long result() { return sum; } }
          """);

  private final Path folder = UserProject.temporaryFolder();

  private static String objectSteps(String point, String components) {
    return " | a.add(new %1$s(%2$s)); b += '.'; ((F) c).n++; | a.addAll(o.a); b += o.b; ((F) c).n++; | a.stream().mapToLong(%1$s::x).sum() + \" \" + a.stream().mapToLong(%1$s::y).sum() + b"
        .formatted(point, components);
  }

  /** Each version is in a package of its own. */
  private static Column call(String version) {
    String source =
        "@SparkAggregate static class Total { %s void add(long x) { %s } void merge(Total o) { %s }"
            + " String result() { return %s; } }";
    return PROJECTS
        .computeIfAbsent(
            version,
            key -> UserProject.of(source.formatted((Object[]) VERSIONS.get(key).split("\\|", -1))))
        .helper("total", col("id"));
  }

  /** Starts the query, and gives its output once a number has arrived. */
  private String run(Mode mode, long number, Supplier<List<Column>> calls)
      throws IOException, TimeoutException {
    return String.join(
        ";",
        FileStreams.aggregate(
            folder,
            mode.bare().range(number, number + 1),
            ids -> {
              List<Column> all = calls.get();
              return ids.groupBy(expr("id div 100"))
                  .agg(all.get(0), all.stream().skip(1).toArray(Column[]::new));
            }));
  }

  private String run(Mode mode, String version, long number) throws IOException, TimeoutException {
    return run(mode, number, () -> List.of(call(version)));
  }

  @Test
  void primitiveState() throws IOException, TimeoutException {
    assertThat(run(Mode.DIRECT, "words", 1)).isEqualTo("[0,'1 -1']");
    assertThat(run(Mode.DIRECT, "wordsReordered", 2)).isEqualTo("[0,'3 -3']");
    assertThat(failure(Mode.DIRECT, "wordsRetyped")).contains("and the fields of", "$Total.");
    assertThat(failure(Mode.DIRECT, "wordsAdded")).contains("Total_c");
    assertThat(failure(Mode.PORTABLE, "words")).contains("Total_a");
  }

  @ParameterizedTest
  @CsvSource({"DIRECT, PORTABLE, objectsRetyped", "PORTABLE, DIRECT, objectsRemoved"})
  void objectState(Mode path, Mode otherPath, String changed) throws IOException, TimeoutException {
    assertThat(run(path, "objects", 1)).isEqualTo("[0,'1 -1.']");
    assertThat(run(path, "objectsReordered", 2)).isEqualTo("[0,'3 -3..']");
    assertThat(failure(path, changed)).contains("and the fields of", "$Total.");
    assertThat(failure(path, "objectsChangedInside"))
        .contains("the field c holds", "$F, whose fields have changed");
    assertThat(failure(otherPath, "objects")).contains("is not in the format of", "$Total.");
  }

  @ParameterizedTest
  @EnumSource(names = {"DIRECT", "PORTABLE"})
  void swappedCallsAndAnotherConstantAreRefused(Mode mode) throws IOException, TimeoutException {
    assertThat(run(mode, 5, () -> extremes("lowest", "highest", 2))).isEqualTo("[0,5,5,10]");
    assertThat(messages(() -> run(mode, 9, () -> extremes("highest", "lowest", 2))))
        .contains("Calls have changed places");
    assertThat(messages(() -> run(mode, 1, () -> extremes("lowest", "highest", 3))))
        .contains("scaled: the stored state");
    assertThat(run(mode, 0, () -> extremes("lowest", "highest", 2)))
        .isEqualTo("[0,0,9,30];[0,5,9,28]");
  }

  private static List<Column> extremes(String first, String second, long factor) {
    return List.of(
        EXTREMES.helper(first, col("id")),
        EXTREMES.helper(second, col("id")),
        EXTREMES.helper("scaled", factor, col("id")));
  }

  @ParameterizedTest
  @EnumSource(Format1Checkpoint.class)
  void aCheckpointOfFormat1GoesOn(Format1Checkpoint checkpoint)
      throws IOException, TimeoutException {
    Path old = Archives.unpack("format-1-checkpoints.zip", checkpoint);
    Mode mode = Mode.valueOf(checkpoint.name());
    // The group of 0 keeps its state of format 1 through the first restart.
    assertThat(Format1Checkpoint.run(mode.bare(), old, 5, 6))
        .containsExactly(
            "[0,'2/2','[2, 0] [0, 2] 0:0 2:2']", "[1,'9/3','[5, 3] [1, 3, 5] 1:1 3:3 5:5']");
    assertThat(Format1Checkpoint.run(mode.bare(), old, 6, 8))
        .containsExactly(
            "[0,'8/3','[6, 2] [0, 2, 6] 0:0 2:2 6:6']",
            "[1,'16/4','[7, 5] [1, 3, 5, 7] 1:1 3:3 5:5 7:7']");
  }

  private String failure(Mode mode, String version) {
    return messages(() -> run(mode, version, 9));
  }

  /** The messages of a failure and its causes. */
  private static String messages(ThrowingCallable query) {
    return Stream.iterate(catchThrowable(query), Objects::nonNull, Throwable::getCause)
        .map(Throwable::getMessage)
        .collect(joining("\n"));
  }
}
