package io.sparkudf.processor;

import static io.sparkudf.processor.Javac.compile;
import static io.sparkudf.processor.Javac.inClass;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Up to each limit the generated code compiles; past it the refusal comes at once. */
@Timeout(120)
class LimitsTest {
  private static final String TOO_LARGE =
      "1: Parameter r: the type is nested more than 32 deep, or has more than 1,000 fields in one"
          + " struct or 10,000 in all. Pass only the part that the function needs."
          + " [SparkUdfTypeTooLarge]";

  private static String repeat(int count, String separator, IntFunction<String> part) {
    return IntStream.range(0, count).mapToObj(part).collect(joining(separator));
  }

  /** Records {@code R0} to {@code R<depth - 1>}, each of which has the next {@code width} times. */
  private static List<String> nestedRecords(int depth, int width) {
    String records =
        repeat(
            depth,
            " ",
            level ->
                "record R%d(%s) {}"
                    .formatted(
                        level,
                        repeat(
                            width,
                            ", ",
                            i -> (level == depth - 1 ? "int" : "R" + (level + 1)) + " f" + i)));
    return compile(inClass("@SparkUdf static int f(R0 r) { return 1; } " + records)).messages();
  }

  @Test
  void nesting() {
    assertThat(nestedRecords(32, 1)).isEmpty();
    assertThat(nestedRecords(33, 1)).containsExactly(TOO_LARGE);
    assertThat(nestedRecords(3_000, 1)).containsExactly(TOO_LARGE);
    assertThat(
            compile(inClass("@SparkUdf static int f(int" + "[]".repeat(33) + " r) { return 1; }"))
                .messages())
        .containsExactly(TOO_LARGE);
  }

  @Test
  void recordsThatShareTheirNestedTypes() {
    assertThat(nestedRecords(12, 2)).isEmpty();
    assertThat(nestedRecords(30, 8)).containsExactly(TOO_LARGE);
  }

  @Test
  void aGenericRecordThatGrowsWithoutEnd() {
    assertThat(
            compile(
                    inClass(
                        "@SparkUdf static int f(R<String> r) { return 1; } record R<T>(R<Map<T, T>>"
                            + " a, R<List<T>> b) {}"))
                .messages())
        .containsExactly(TOO_LARGE);
  }

  private static List<String> bean(int properties) {
    String members =
        repeat(
            properties,
            " ",
            i ->
                "String p%1$d; String getP%1$d() { return p%1$d; } void setP%1$d(String v) { p%1$d = v; }"
                    .formatted(i));
    return compile(
            inClass("@SparkUdf static int f(B r) { return 1; } static class B { " + members + " }"))
        .messages();
  }

  @Test
  void fieldsInAStruct() {
    assertThat(bean(1_000)).isEmpty();
    assertThat(bean(1_001)).containsExactly(TOO_LARGE);
  }

  private static List<String> aggregate(int fields) {
    return compile(
            inClass(
                "@SparkAggregate static class A { void add(int x) {} void merge(A other) {}"
                    + " int result() { return 0; } "
                    + repeat(fields, " ", i -> "SortedMap<String, Long> f" + i + ";")
                    + " }"))
        .messages();
  }

  @Test
  void fieldsOfAnAggregate() {
    assertThat(aggregate(500)).isEmpty();
    assertThat(aggregate(2_000)).isEmpty();
  }

  @Test
  void classesInACompilation() {
    String classes =
        repeat(
            2_001,
            " ",
            "static class C%1$d { @SparkUdf static int f%1$d() { return 1; } }"::formatted);

    assertThat(compile(inClass(classes)).messages())
        .containsExactly(
            "1: There are more than 2,000 classes with functions. Split them over several modules."
                + " [SparkUdfTooManyFunctions]");
  }

  @Test
  void parameters() {
    String method = "F(int a, int b) {}\n@SparkUdf int f(%s) { return 1; }";
    assertThat(compile(inClass(method.formatted(repeat(253, ", ", i -> "int p" + i)))).messages())
        .isEmpty();
    assertThat(compile(inClass(method.formatted(repeat(254, ", ", i -> "int p" + i)))).messages())
        .containsExactly(
            "2: The helper of f would need more than the JVM's 255 parameters. Group some of them"
                + " in a record. [SparkUdfTooManyParameters]");
  }

  @Test
  void aliases() {
    IntFunction<List<String>> messages =
        count ->
            compile(
                    inClass(
                        "@SparkUdf(aliases = {%s}) static int f() { return 1; }"
                            .formatted(repeat(count, ", ", i -> "\"a" + i + "\""))))
                .messages();
    assertThat(messages.apply(100)).isEmpty();
    assertThat(messages.apply(101))
        .containsExactly(
            "1: There are more than 100 aliases of one function. Split them over several functions."
                + " [SparkUdfTooManyFunctions]");
  }

  @Test
  void overloads() {
    IntFunction<String> overload =
        "record R%1$d(int f%1$d) {} @SparkUdf static int f(R%1$d r) { return 1; }"::formatted;
    assertThat(compile(inClass(repeat(200, "\n", overload))).messages()).isEmpty();
    assertThat(compile(inClass(repeat(201, "\n", overload))).messages())
        .containsExactly(
            "201: There are more than 200 overloads of one method. Split them over several names."
                + " [SparkUdfTooManyFunctions]");
  }

  @Test
  void functionsInAClass() {
    IntFunction<String> function =
        i ->
            "@SparkUdf(tryVariant = true) static IntUnaryOperator f%1$d(int c%1$d) { return null; }"
                .formatted(i);
    assertThat(compile(inClass(repeat(2_000, "\n", function))).messages()).isEmpty();
    assertThat(compile(inClass(repeat(2_001, "\n", function))).messages())
        .containsExactly(
            "2001: There are more than 2,000 functions in one class. Split them over several"
                + " classes. [SparkUdfTooManyFunctions]");
  }
}
