package io.sparkudf.behaviour;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.first;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A restart is refused where the checkpoint shows that it would be misread, and only there. */
class RestartTest {
  private static final String ONE_PARTITION = "spark.sql.shuffle.partitions=1";
  private static final UserProject BEFORE = range("long low, long high", "id, id + 10");
  private static final UserProject SWAPPED = range("long high, long low", "id + 10, id");
  private static final String FIRST_RANGE = "SELECT first(array(span(id)))[0].high FROM ids";

  private final Path folder = UserProject.temporaryFolder();

  private static UserProject range(String components, String values) {
    return UserProject.of(
        """
        record Span(%s) {}
        @SparkUdf static Span span(long id) { return new Span(%s); }
        @SparkUdf static int bucket(String text) { return text.length(); }
        """
            .formatted(components, values));
  }

  private List<String> run(Sql sql, String query) throws Exception {
    return FileStreams.aggregate(folder, sql.spark().range(1, 2), ids -> sql.spark().sql(query));
  }

  @ParameterizedTest
  @EnumSource(names = {"DIRECT", "PORTABLE"})
  void fieldsInAnotherOrderAreRefusedAndTheCheckpointSurvives(Mode mode) throws Exception {
    assertThat(run(BEFORE.registerIn(mode.bare()), FIRST_RANGE)).containsExactly("[11]");

    assertThatThrownBy(() -> run(SWAPPED.registerIn(mode.bare()), FIRST_RANGE))
        .hasMessageContainingAll("span: ", "[low, high]", "[high, low]");
    assertThat(run(BEFORE.registerIn(mode.bare()), FIRST_RANGE)).containsOnly("[11]");
    try (Stream<Path> files = Files.walk(folder)) {
      assertThat(files).noneMatch(file -> file.getFileName().toString().contains("sparkudf"));
    }
  }

  @Test
  void aHelperBringsTheCheckToAnySessionAndAnyonesCheckpoint() throws Exception {
    run(new Sql(Mode.DIRECT.bare()), "SELECT first(struct(id AS low, id AS high)) FROM ids");
    Column span = SWAPPED.helper("span", col("id"));
    SparkSession spark = Mode.DIRECT.bare();

    assertThatThrownBy(
            () -> FileStreams.aggregate(folder, spark.range(1), ids -> ids.agg(first(span))))
        .hasMessageContaining("checkpoint holds the fields [low, high]");
  }

  @Test
  void aCheckpointsPathIsNoPattern() throws Exception {
    Path odd = folder.resolve("{a");
    Sql sql = BEFORE.registerIn(Mode.DIRECT.bare(ONE_PARTITION));
    try (FileStreams streams = new FileStreams(folder)) {
      streams.declare(sql.spark(), "ids", "id BIGINT");
      streams.add("ids", sql.spark().range(1, 2).toDF());
    }
    for (int run = 0; run < 2; run++) {
      try (FileStreams streams = new FileStreams(odd)) {
        streams.start(sql.spark().sql(FIRST_RANGE), "complete");
        assertThat(streams.catchUp()).containsExactly("[11]");
      }
      new FileStreams(folder).add("ids", sql.spark().range(2, 3).toDF());
    }
  }

  @Test
  void aKeyThatIsNeverNullMovesToThePortablePath() throws Exception {
    String query = "SELECT bucket(string(id)) AS k, count(*) FROM ids GROUP BY k";
    run(BEFORE.registerIn(Mode.DIRECT.bare()), query);

    assertThat(run(BEFORE.registerIn(Mode.PORTABLE.bare()), query)).containsExactly("[1,2]");
  }

  @Test
  void aJoinMovesFromAHandWrittenUdfToARecordOfFewerFields() throws Exception {
    List<Sql> runs =
        List.of(TwinFunctions.byHand(Mode.DIRECT, ONE_PARTITION), Mode.DIRECT.sql(ONE_PARTITION));
    List<String> output = new ArrayList<>();
    for (Sql sql : runs) {
      SparkSession spark = sql.spark();
      try (FileStreams streams = new FileStreams(folder)) {
        streams.declare(spark, "l", OldCheckpoint.row(spark, 1).schema().toDDL());
        streams.declare(spark, "r", "id BIGINT");
        streams.add(sql.equals(runs.get(0)) ? "l" : "r", OldCheckpoint.row(spark, 1));
        streams.start(
            spark.sql(
                "SELECT pairCode(w) FROM (SELECT abs(id) AS id, s AS w FROM l) JOIN r USING (id)"),
            "append");
        output.addAll(streams.catchUp());
      }
    }
    assertThat(output).containsExactly("[1002]");
  }
}
