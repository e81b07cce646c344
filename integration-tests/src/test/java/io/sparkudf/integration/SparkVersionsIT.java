package io.sparkudf.integration;

import static org.assertj.core.api.Assertions.assertThat;

import com.acme.app.Calls;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One runtime jar and one build of the user's code, both made against 3.5, on other releases. */
class SparkVersionsIT {
  /**
   * On the newest Spark, 20 tests assume another mode than the one that they run in: 11 of {@code
   * GenericTest}, 4 of {@code OptionalArgumentsTest}, 3 of {@code ResultValuesTest} and 2 of {@code
   * InstanceLifetimeTest}. {@code RandomStreamTest} may skip 2 of its 5.
   */
  private static final int MAX_ABORTED = 22;

  /** The test methods, each counted once for each mode, are more than this without those. */
  private static final int MIN_SUCCESSFUL = 850;

  @ParameterizedTest
  @ValueSource(strings = {"3.5.0", "4.0.5", "4.1.4", "4.2.1"})
  void everyKindOfCallTakesTheDirectPath(String version) throws Exception {
    Outcome outcome =
        SparkJvm.local(Machine.workFolder("spark-" + version), version).withApp().run(Calls.class);

    assertThat(outcome.report()).containsEntry("spark", version);
    assertThat(outcome.warnings()).isEmpty();
    Expected.assertCalls(outcome.report(), "direct", "direct");
  }

  /** They assert the path that each call takes. */
  @Test
  void theBehaviourTestsPassOnTheNewestSpark() throws Exception {
    Path classes = Machine.ROOT.resolve("behaviour-tests/target/test-classes");
    List<Path> classPath = new ArrayList<>(List.of(classes, Machine.RUNTIME, Machine.PROCESSOR));
    // For MLlib alone, Maven picks an older Scala library than Spark needs.
    classPath.addAll(SparkJvm.jars("sql", SparkJvm.NEWEST));
    classPath.addAll(SparkJvm.jars("mllib", SparkJvm.NEWEST));
    classPath.addAll(Maven.resolve("org.junit.platform:junit-platform-console-standalone:6.1.3"));
    classPath.addAll(Maven.resolve("org.assertj:assertj-core:3.27.7"));
    classPath.addAll(Maven.resolve("it.unimi.dsi:fastutil-core:8.5.15"));
    classPath.addAll(Maven.resolve("org.jspecify:jspecify:1.0.1"));

    Outcome outcome =
        new SparkJvm(Machine.workFolder("behaviour"), classPath)
            .set("project.root=" + Machine.ROOT)
            .set("project.version=" + Machine.VERSION)
            .set("fuzz.queries=60")
            .set("fuzz.streams=3")
            .set("fuzz.types=4")
            .command(
                "org.junit.platform.console.ConsoleLauncher",
                "execute",
                "--select-package=io.sparkudf.behaviour",
                "--exclude-classname=.*SmallHeapTest",
                "--fail-if-no-tests",
                "--details=summary",
                "--disable-ansi-colors")
            .run();

    // Some tests provoke other warnings.
    assertThat(outcome.succeeded().warnings()).noneMatch(line -> line.contains("internals"));
    outcome.output().lines().filter(line -> line.contains(" tests ")).forEach(System.out::println);
    assertThat(count(outcome, "tests successful")).isGreaterThanOrEqualTo(MIN_SUCCESSFUL);
    assertThat(count(outcome, "tests aborted")).isLessThanOrEqualTo(MAX_ABORTED);
    assertThat(count(outcome, "tests skipped")).isZero();
    assertThat(count(outcome, "containers aborted")).isZero();
    assertThat(count(outcome, "containers skipped")).isZero();
  }

  /** Reads a line of JUnit's summary. */
  private static int count(Outcome outcome, String what) {
    Matcher line = Pattern.compile("\\[ *(\\d+) " + what + " *]").matcher(outcome.output());
    assertThat(line.find()).as("the summary counts the %s", what).isTrue();
    return Integer.parseInt(line.group(1));
  }
}
