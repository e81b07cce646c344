package io.sparkudf.integration;

import static org.assertj.core.api.Assertions.assertThat;

import com.acme.app.AddedJars;
import com.acme.app.ClusterJob;
import com.acme.app.Stress;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Jobs on two executors in JVMs of their own. */
class ClusterIT {
  @ParameterizedTest
  @CsvSource({
    "3.5, DOCUMENTED, JavaSerializer, split batch",
    "3.5, USING_JAR, KryoSerializer, primitive merge",
    "4.1, DOCUMENTED, KryoSerializer, reading state"
  })
  void theJobRuns(String line, Submission submission, String serializer, String placeOfDeath)
      throws Exception {
    Path folder = Machine.workFolder("cluster-" + line + "-" + serializer);

    Map<String, String> report =
        submission.run(
            ClusterJob.class,
            folder,
            line,
            "spark.serializer=org.apache.spark.serializer." + serializer,
            "spark.acme.deaths=" + placeOfDeath);

    assertThat(report.get("spark")).startsWith(line);
    Expected.assertCalls(report, "direct", "direct");
    for (String path : List.of("direct", "portable")) {
      assertThat(report)
          .containsEntry(path + " path", path)
          .containsEntry(path + " on the driver", "false")
          .containsEntry(path + " in Spark's loader", "false")
          .containsEntry(path + " broadcast", "90")
          .containsEntry(path + " from the common pool", "399; 398")
          .containsEntry(path + " resource", "79800");
      assertThat(report.get(path + " failure"))
          .contains("book", "IllegalArgumentException: overdrawn");
      assertClosedOnceInEachTask(folder.resolve(path + "-success"), 4);
      assertClosedOnceInEachTask(folder.resolve(path + "-failure"), 2);
    }
    for (int run = 0; run < 5; run++) {
      assertThat(report).containsEntry("top N, run " + run, "399997.0");
    }
    assertEveryKindSurvives(report, folder);
    assertNothingIsLost(report, List.of(placeOfDeath));
    assertThat(report).containsEntry("shared", "79800").containsEntry("shared, again", "79800");
    assertThat(report.get("shared, cancelled")).contains("cancelled");
    assertSharedInstancesCloseAtExit(folder.resolve("shared/instances"));
  }

  /** On each Spark, the two submissions take every other place. */
  @ParameterizedTest
  @CsvSource({"3.5, DOCUMENTED, 0", "3.5, USING_JAR, 1", "4.1, DOCUMENTED, 1", "4.1, USING_JAR, 0"})
  @EnabledIfSystemProperty(named = "cluster.everyDeath", matches = "true")
  void anExecutorDiesInEachPlace(String line, Submission submission, int first) throws Exception {
    Path folder = Machine.workFolder("deaths-" + line + "-" + submission);
    List<String> deaths =
        Stress.PLACES.stream().filter(place -> Stress.PLACES.indexOf(place) % 2 == first).toList();

    Map<String, String> report =
        submission.run(Stress.class, folder, line, "spark.acme.deaths=" + String.join(",", deaths));

    assertNothingIsLost(report, deaths);
  }

  private static void assertEveryKindSurvives(Map<String, String> report, Path folder) {
    for (String place : Stress.PLACES) {
      assertThat(report.get("cancelled in " + place))
          .as(place)
          .contains("cancelled job group " + place);
    }
    assertThat(folder.resolve("HANG in resumed table")).content().contains("_resume_");
    assertThat(folder.resolve("HANG in table loop"))
        .content()
        .contains("GeneratedIteratorForCodegenStage")
        .doesNotContain("_resume_", "PartitionRows");
    assertThat(folder.resolve("HANG in remembered")).content().contains("ResultCache");
    assertThat(folder.resolve("HANG in reading deep state")).content().contains("DeepStack");
    assertThat(report)
        .containsEntry("many rows", sumBelow(Stress.MANY_ROWS))
        .containsEntry("many rows, spilled", "true")
        .containsEntry("full caches", Long.toString(2_500L * 10 * (32 << 10)));
    Expected.assertNoLeftovers(report, "after the cancellations", 2);
  }

  private static void assertNothingIsLost(Map<String, String> report, List<String> deaths) {
    for (String place : deaths) {
      assertThat(report)
          .containsEntry("died in " + place, "true")
          .containsEntry("death in " + place, sumBelow(Stress.FEW_ROWS));
    }
    Expected.assertNoLeftovers(report, "after the deaths", 2);
  }

  private static String sumBelow(long end) {
    return Long.toString(end * (end - 1) / 2);
  }

  /** The executors may end a little later than the driver. */
  private static void assertSharedInstancesCloseAtExit(Path instances) throws Exception {
    for (int i = 0; i < 100 && Disk.textsUnder(instances).containsValue("opened"); i++) {
      Thread.sleep(100);
    }
    assertThat(Disk.textsUnder(instances).values())
        .hasSizeBetween(1, 2)
        .containsOnly("opened closed");
  }

  @Test
  void aThreadFromBeforeAddJarRunsAQuery() throws Exception {
    Path folder = Machine.workFolder("add-jar");

    Map<String, String> report =
        SparkJvm.local(folder, SparkJvm.OLDEST_LINE)
            .with(Shells.alone(folder.resolve("program")))
            .run(AddedJars.class, Machine.RUNTIME.toString(), Machine.APP.toString())
            .report();

    assertThat(report).containsEntry("path", "direct").containsEntry("on an older thread", "4; 3");
    assertThat(report.get("failure"))
        .contains(
            "[FAILED_EXECUTE_UDF] parse_int: the call threw com.acme.app.Functions$BadInput.",
            "<- java.lang.NumberFormatException")
        .doesNotContain("UnknownReason");
  }

  private static void assertClosedOnceInEachTask(Path ledgers, int attempts) throws IOException {
    assertThat(Disk.textsUnder(ledgers).values()).hasSize(attempts).containsOnly("opened closed");
  }
}
