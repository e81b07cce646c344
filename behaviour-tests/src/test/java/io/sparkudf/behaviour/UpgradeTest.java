package io.sparkudf.behaviour;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.first;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeoutException;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A query restarts from a checkpoint of version 0.1.0 with the right state, or not at all. */
class UpgradeTest {
  private static final String ALL_RULES = "spark.sql.optimizer.excludedRules=";

  private final Path folder = UserProject.temporaryFolder();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          TOTALS          | [2,4]
          RECORDS         | ['1 2',[1,1]]
          RECORD_AS_KEY   | [2,1,2]
          BEAN_AS_KEY     | [1,7,2]
          BEAN_AS_ALL_KEYS | [1,-1,2]
          BEAN_AS_BUFFERS | [-1,1]
          JOIN_OF_BEAN_COLUMNS | [7]
          JOIN_ABOVE_CALL | ['1 2']
          JOIN_OF_ALL_FIELDS | [303]
          """)
  void stateThatNoFaultShapedIsRead(OldCheckpoint checkpoint, String row) throws Exception {
    unpack(checkpoint);
    assertThat(restart(checkpoint)).containsExactly(row);
  }

  @ParameterizedTest
  @EnumSource(names = {"TRANSIENT_PROPERTY", "USER_DEFINED_TYPE"})
  void sparkRefusesStateOfOtherTypes(OldCheckpoint checkpoint) throws IOException {
    unpack(checkpoint);
    assertThatThrownBy(() -> restart(checkpoint))
        .hasMessageFindingMatch("StateSchemaNotCompatible|STATE_STORE_VALUE_SCHEMA_NOT_COMPATIBLE");
  }

  @ParameterizedTest
  @EnumSource(
      mode = EnumSource.Mode.MATCH_ANY,
      names = {"JOIN_.*_THEN_.*", "MISSED_.*", ".*REORDERED.*"})
  void stateThatSparkCouldMisreadIsRefused(OldCheckpoint checkpoint) throws IOException {
    unpack(checkpoint);
    assertThatThrownBy(() -> restart(checkpoint))
        .hasMessageContainingAll("sparkudf 0.1.0 stored wrongly", "new checkpoint");
  }

  @Test
  void thePortablePathRefusesItToo() throws IOException {
    OldCheckpoint checkpoint = OldCheckpoint.JOIN_WIDE_THEN_NARROW;
    unpack(checkpoint);
    assertThatThrownBy(() -> restart(checkpoint, Mode.PORTABLE))
        .hasMessageContaining("sparkudf 0.1.0 stored wrongly");
  }

  @Test
  void aColumnBringsTheCheckToASessionThatItWasNotMadeIn() throws Exception {
    unpack(OldCheckpoint.MISSED_AND_TRANSIENT);
    Mode.DIRECT.bare();
    Column bean = Udfs.placedAndSecretive(col("id"));
    SparkSession spark = Mode.DIRECT.bare();
    try (FileStreams streams = new FileStreams(folder)) {
      streams.declare(spark, "l", "id BIGINT");
      streams.add("l", OldCheckpoint.row(spark, 1));
      streams.start(spark.table("l").groupBy("id").agg(first(bean)), "complete");
      assertThatThrownBy(streams::catchUp).hasMessageContaining("sparkudf 0.1.0 stored wrongly");
    }
  }

  @Test
  void aNewQueryRunsThoughItsFirstBatchLacksTheCall() throws Exception {
    SparkSession spark = Mode.DIRECT.sql(ALL_RULES, "spark.sql.shuffle.partitions=1").spark();
    try (FileStreams streams = new FileStreams(folder)) {
      streams.declare(spark, "l", "id BIGINT");
      streams.declare(spark, "r", "id BIGINT");
      streams.start(
          spark.sql("SELECT p.xPos FROM (SELECT id, placed(id) AS p FROM l) JOIN r USING (id)"),
          "append");
      streams.add("r", spark.range(1).toDF());
      assertThat(streams.catchUp()).isEmpty();
      streams.add("l", spark.range(1).toDF());
      assertThat(streams.catchUp()).containsExactly("[7]");
    }
  }

  @Test
  void aCheckpointOfThisVersionRestarts() throws Exception {
    assertThat(restart(OldCheckpoint.MISSED_PROPERTY_OF_ARGUMENT)).containsExactly("[100]");
    assertThat(restart(OldCheckpoint.MISSED_PROPERTY_OF_ARGUMENT)).containsExactly("[200]");
  }

  @Test
  void theFileThatTheRefusalNamesKeepsACheckpoint() throws Exception {
    OldCheckpoint checkpoint = OldCheckpoint.MISSED_PROPERTY_OF_ARGUMENT;
    restart(checkpoint);
    Path marker = folder.resolve("checkpoint/sparkudf-state");
    Files.delete(marker);
    assertThatThrownBy(() -> restart(checkpoint)).hasMessageContaining(marker.toString());

    Files.createFile(marker);
    assertThat(restart(checkpoint)).last().isEqualTo("[300]");
  }

  /** Gives a source a row with id 1, and returns what the query then puts out. */
  private List<String> restart(OldCheckpoint checkpoint) throws IOException, TimeoutException {
    return restart(checkpoint, Mode.DIRECT);
  }

  private List<String> restart(OldCheckpoint checkpoint, Mode mode)
      throws IOException, TimeoutException {
    SparkSession spark = mode.sql(ALL_RULES).spark();
    try (FileStreams streams = new FileStreams(folder)) {
      streams.add(checkpoint.name().startsWith("JOIN") ? "r" : "l", OldCheckpoint.row(spark, 1));
      checkpoint.start(spark, streams);
      return streams.catchUp();
    }
  }

  private void unpack(OldCheckpoint checkpoint) throws IOException {
    String prefix = checkpoint + "/";
    try (ZipInputStream zip =
        new ZipInputStream(getClass().getResourceAsStream("/checkpoints.zip"))) {
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        if (entry.getName().startsWith(prefix) && !entry.isDirectory()) {
          Path file = folder.resolve(entry.getName().substring(prefix.length()));
          Files.createDirectories(file.getParent());
          Files.copy(zip, file);
          if (entry.getName().contains("/sources/")) {
            Files.writeString(
                file,
                Files.readString(file)
                    .replace("file:///input/" + prefix, folder.toUri().toString()));
          }
        }
      }
    }
  }
}
