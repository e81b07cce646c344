package io.sparkudf.behaviour;

import static java.util.stream.Collectors.joining;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Calls and types far larger than usual, but within the limits. */
@ParameterizedClass
@EnumSource(Mode.class)
@Timeout(120)
record LargeTest(Mode mode) {
  private static final UserProject PROJECT =
      UserProject.of(
          records("Deep", 32, "%s a") + records("Shared", 8, "%1$s a, %1$s b") + flatAtItsWidest());

  /** A chain of records that ends in a {@code long}, and functions to make one and to take one. */
  private static String records(String name, int depth, String components) {
    StringBuilder source =
        new StringBuilder("static long make" + name + depth + "(long x) { return x; }");
    for (int level = 0; level < depth; level++) {
      String inner = level == depth - 1 ? "long" : name + (level + 1);
      String arguments = components.replaceAll("\\S+ [ab]", "make" + name + (level + 1) + "(x)");
      source.append(
          "record %1$s(%2$s) {} %3$s static %1$s make%1$s(long x) { return new %1$s(%4$s); }"
              .formatted(
                  name + level,
                  components.formatted(inner),
                  level == 0 ? "@SparkUdf" : "",
                  arguments));
    }
    return source
        + "@SparkUdf static long take%1$s(%1$s0 r) { return r%2$s; }"
            .formatted(name, ".a()".repeat(depth));
  }

  private static String flatAtItsWidest() {
    String parameters = IntStream.range(0, 64).mapToObj(i -> "String p" + i).collect(joining(", "));
    return "@SparkUdf static String ends("
        + parameters
        + ") { return p0 + p63; } @SparkUdf static String same(String s) { return s; }";
  }

  @Test
  void callsNestFiftyDeep() {
    Sql sql = mode.sql();
    Column nested = Stream.iterate(col("id"), Udfs::addOne).skip(50).findFirst().orElseThrow();
    assertThat(sql.select(nested, expr("firstChar(".repeat(50) + "string(id)" + ")".repeat(50))))
        .isEqualTo("50, 0");
  }

  @Test
  void deepRecordsAndRecordsThatShareTheirNestedTypes() {
    assertThat(
            PROJECT
                .registerIn(mode.bare())
                .select("takeDeep(makeDeep0(id)), takeShared(makeShared0(id)) FROM range(7, 8)"))
        .isEqualTo("7, 7");
  }

  @Test
  void sixtyFourNestedCallsAsArguments() {
    String arguments =
        IntStream.range(0, 64).mapToObj(i -> "same(string(id + " + i + "))").collect(joining(", "));
    assertThat(
            PROJECT.registerIn(mode.bare()).select("ends(struct(" + arguments + ")) FROM range(1)"))
        .isEqualTo("063");
  }
}
