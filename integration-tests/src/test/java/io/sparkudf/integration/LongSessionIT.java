package io.sparkudf.integration;

import static org.assertj.core.api.Assertions.assertThat;

import com.acme.app.LongSession;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A thousand queries in one session leave no thread, instance or class loader behind. */
class LongSessionIT {
  /** What Spark's bounded caches may hold more at one time than at another. */
  private static final int SLACK = 20;

  /** Those of generated code and of jars. The JDK's reflection makes others as it warms up. */
  private static final String LOADERS = "(org|java\\.net)\\..*ClassLoader";

  private static final String[] SETTINGS = {
    "spark.sql.shuffle.partitions=1", "spark.sql.codegen.cache.maxEntries=10"
  };

  @Test
  void inOneJvm() throws Exception {
    Path folder = Machine.workFolder("long-session");
    SparkJvm jvm = SparkJvm.local(folder, SparkJvm.OLDEST_LINE).withApp();
    Stream.of(SETTINGS).forEach(jvm::set);

    Map<String, String> report = jvm.run(LongSession.class).report();

    assertNothingIsLeft(report, folder, 1, 1);
  }

  @ParameterizedTest
  @CsvSource({"3.5, USING_JAR", "4.1, DOCUMENTED"})
  @EnabledIfSystemProperty(named = "cluster.everyDeath", matches = "true")
  void onTheCluster(String line, Submission submission) throws Exception {
    Path folder = Machine.workFolder("long-session-" + line);

    Map<String, String> report = submission.run(LongSession.class, folder, line, SETTINGS);

    assertNothingIsLeft(report, folder, 2, 3);
  }

  private static void assertNothingIsLeft(
      Map<String, String> report, Path folder, int executors, int jvms) throws IOException {
    assertThat(report).containsEntry("right", "1000");
    Expected.assertNoLeftovers(report, "late", executors);
    List<Path> histograms = Disk.list(folder.resolve("early"));
    assertThat(histograms).hasSize(jvms);
    for (Path histogram : histograms) {
      for (String classes : List.of("io.sparkudf.*", "com.acme.*", LOADERS)) {
        long early = count(histogram, classes);
        assertThat(early).as(classes).isPositive();
        assertThat(count(folder.resolve("late").resolve(histogram.getFileName()), classes))
            .as("%s in %s", classes, histogram)
            .isLessThan(early + SLACK);
      }
    }
  }

  /** A line of a histogram is a rank, the instances, their bytes and their class. */
  private static long count(Path histogram, String classes) throws IOException {
    return Files.readAllLines(histogram).stream()
        .map(line -> line.strip().split(" +", -1))
        .filter(words -> words.length > 3 && words[3].matches(classes))
        .mapToLong(words -> Long.parseLong(words[1]))
        .sum();
  }
}
