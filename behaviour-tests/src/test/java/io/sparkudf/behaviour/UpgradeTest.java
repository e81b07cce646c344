package io.sparkudf.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeoutException;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Restarts from the checkpoints of earlier versions. */
class UpgradeTest {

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
    assertThat(restart(checkpoint, Mode.DIRECT)).containsExactly(row);
  }

  @ParameterizedTest
  @EnumSource(names = {"TRANSIENT_PROPERTY", "USER_DEFINED_TYPE"})
  void sparkRefusesStateOfOtherTypes(OldCheckpoint checkpoint) {
    assertThatThrownBy(() -> restart(checkpoint, Mode.DIRECT))
        .hasMessageFindingMatch("StateSchemaNotCompatible|STATE_STORE_VALUE_SCHEMA_NOT_COMPATIBLE");
  }

  @ParameterizedTest
  @EnumSource(
      names = {
        "MISSED_AND_TRANSIENT",
        "REORDERED",
        "JOIN_OF_REORDERED_COLUMNS",
        "JOIN_OF_SOME_REORDERED_COLUMNS"
      })
  void aStructWithOtherFieldsIsRefused(OldCheckpoint checkpoint) {
    assertThatThrownBy(() -> restart(checkpoint, Mode.DIRECT))
        .hasMessageContainingAll("checkpoint holds the fields", "new checkpoint");
  }

  @ParameterizedTest
  @EnumSource
  void stateThatWasNotNullableGoesOnAfterTheChangelogsEdit(NotNullCheckpoint checkpoint)
      throws Exception {
    SparkSession spark = Mode.DIRECT.bare(Mode.ALL_RULES);
    String source = checkpoint.query.contains("JOIN") ? "r" : "l";

    assertThatThrownBy(
            () -> NotNullCheckpoint.run(spark, notNull(checkpoint), checkpoint.query, source))
        .hasMessageFindingMatch("StateSchemaNotCompatible|SCHEMA_NOT_COMPATIBLE");
    assertThat(NotNullCheckpoint.run(spark, notNull(checkpoint), checkpoint.edited, source))
        .containsExactly(checkpoint.row);
  }

  private static Path notNull(NotNullCheckpoint checkpoint) throws IOException {
    return Archives.unpack("not-null-checkpoints.zip", checkpoint);
  }

  /** Gives a source a row with id 1, and returns what the query then puts out. */
  private static List<String> restart(OldCheckpoint checkpoint, Mode mode)
      throws IOException, TimeoutException {
    SparkSession spark = mode.sql(Mode.ALL_RULES).spark();
    try (FileStreams streams = new FileStreams(Archives.unpack("checkpoints.zip", checkpoint))) {
      streams.add(checkpoint.name().startsWith("JOIN") ? "r" : "l", OldCheckpoint.row(spark, 1));
      checkpoint.start(spark, streams);
      return streams.catchUp();
    }
  }
}
