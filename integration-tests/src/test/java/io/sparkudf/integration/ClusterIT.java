package io.sparkudf.integration;

import static org.assertj.core.api.Assertions.assertThat;

import com.acme.app.AddedJars;
import com.acme.app.Stress;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The documented {@code spark-submit}, to two executors in JVMs of their own. */
class ClusterIT {
  @ParameterizedTest
  @CsvSource({
    "3.5, JavaSerializer, batched",
    "3.5, KryoSerializer, primitive merge",
    "4.1, KryoSerializer, object merge"
  })
  void theJobRuns(String line, String serializer, String placeOfDeath) throws Exception {
    Path folder = Machine.workFolder("cluster-" + line + "-" + serializer);
    Recipe recipe = line.equals("3.5") ? Recipe.onSpark35(folder) : Recipe.onPySpark(folder);

    List<String> deaths =
        Boolean.getBoolean("cluster.everyDeath") ? Stress.PLACES : List.of(placeOfDeath);

    Map<String, String> report =
        recipe
            .set("spark.serializer=org.apache.spark.serializer." + serializer)
            .set("spark.task.maxFailures=2")
            // The least heap that Spark accepts, and 8 MB of it to sort and aggregate in.
            .set("spark.executor.memory=480m")
            .set("spark.memory.fraction=0.05")
            .set("spark.shuffle.io.maxRetries=0")
            .set("spark.acme.deaths=" + String.join(",", deaths))
            .command(Docs.deploying("A cluster", "sh"), "local-cluster[2,1,1024]")
            .run()
            .report();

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
    assertEveryKindSurvives(report, deaths);
    assertThat(report).containsEntry("shared", "79800").containsEntry("shared, again", "79800");
    assertThat(report.get("shared, cancelled")).contains("cancelled");
    assertSharedInstancesCloseAtExit(folder.resolve("shared/instances"));
  }

  private static void assertEveryKindSurvives(Map<String, String> report, List<String> deaths) {
    for (String place : Stress.PLACES) {
      assertThat(report.get("cancelled in " + place))
          .as(place)
          .contains("cancelled job group " + place);
    }
    assertThat(report)
        .containsEntry("many rows", sumBelow(Stress.MANY_ROWS))
        .containsEntry("many rows, spilled", "true")
        .containsEntry("leftovers", "open 0, threads [] in 2 executors");
    for (String place : deaths) {
      assertThat(report)
          .containsEntry("died in " + place, "true")
          .containsEntry("death in " + place, sumBelow(Stress.FEW_ROWS));
    }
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
