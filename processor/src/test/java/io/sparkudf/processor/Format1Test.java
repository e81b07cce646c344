package io.sparkudf.processor;

import static io.sparkudf.processor.Javac.compile;
import static io.sparkudf.processor.Javac.inClass;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/** Old checkpoints hold classes that can no longer be arguments, and those are still read. */
class Format1Test {
  private static String companion(String modifier, String twin) {
    return compile(
            inClass(
                """
                %s interface Tally { long count(); static Tally of(long count) { return new Some(count); } %s }
                record Some(long count) implements Tally {}
                @SparkAggregate static class Counter {
                  Tally tally = Tally.of(0);
                  void add(long n) { tally = Tally.of(tally.count() + n); }
                  void merge(Counter other) { add(other.tally.count()); }
                  long result() { return tally.count(); }
                }
                """
                    .formatted(modifier, twin)))
        .generated("p.FUdfs");
  }

  @Test
  void aSealedTypeWithTwinFactoriesIsBuiltAsItWas() {
    assertThat(companion("sealed", "static Tally dozens(long dozens) { return of(12 * dozens); }"))
        .contains("Tally.of(")
        .isEqualTo(companion("", ""));
  }

  @Test
  void aHiddenFieldIsReadOnlyIntoOneThatCouldHaveBeenStoredForIt() {
    assertThat(companionWithHider("long count")).contains("value.count = ");
    assertThat(companionWithHider("private long count")).doesNotContain("value.count");
    assertThat(companionWithHider("int count")).doesNotContain("value.count");
  }

  private static String companionWithHider(String field) {
    return compile(
            inClass(
                """
                static class Base { public long count; }
                static class Tally extends Base { %s; }
                @SparkAggregate static class Counter {
                  Tally tally = new Tally();
                  void add(long n) { tally.count++; }
                  void merge(Counter other) { tally.count += other.tally.count; }
                  long result() { return tally.count; }
                }
                """
                    .formatted(field)))
        .generated("p.FUdfs");
  }
}
