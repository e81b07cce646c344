package io.sparkudf.behaviour;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A record gets the fields that {@code s.field} reads, whatever Spark does to the plan. */
@ParameterizedClass
@EnumSource(Mode.class)
record StructBindingTest(Mode mode) {
  private static final String XY = "named_struct('x', id + 1, 'y', id + 2)";

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "orc"})
  void aStructFromAFileWithoutTheWantedFieldIsNotNull(String format) {
    Sql sql = mode.sql();
    String files = UserProject.temporaryFolder().toString();
    for (String rows :
        List.of(
            "SELECT id, IF(id = 0, NULL, named_struct('name', 'old')) AS s FROM range(0, 2, 1, 1)",
            "SELECT 2L AS id, named_struct('name', 'new', 'added', 7L) AS s")) {
      sql.spark().sql(rows).write().mode("append").format(format).save(files);
    }
    sql.spark()
        .read()
        .option("mergeSchema", true)
        .format(format)
        .load(files)
        .createOrReplaceTempView("t");

    assertThat(sql.select("addedOrZero(s) FROM t ORDER BY id")).isEqualTo("null; 0; 7");
    assertThat(sql.select("id FROM t WHERE addedOrZero(s) = 0")).isEqualTo("1");
    assertThat(sql.select("count(addedOrZero(s)) FROM t")).isEqualTo("2");
  }

  @Test
  void readingFewerFieldsMakesNoStructNullForItsOtherUsers() {
    Sql sql = mode.sql();
    String files = UserProject.temporaryFolder().toString();
    for (String struct : List.of("'name', 'old'", "'name', 'new', 'x', 1L, 'y', 2L")) {
      sql.spark()
          .sql("SELECT named_struct(" + struct + ") AS s")
          .write()
          .mode("append")
          .parquet(files);
    }
    sql.spark().read().option("mergeSchema", true).parquet(files).createOrReplaceTempView("t");

    assertThat(sql.select("strictCode(s), pairCode(s) FROM t ORDER BY 1"))
        .isEqualTo("null, 999999; 1002, 1002");
    assertThat(sql.select("strictCode(s), s IS NULL FROM t ORDER BY 1"))
        .isEqualTo("null, false; 1002, false");
    assertThat(sql.select("strictCode(s) FROM t WHERE s IS NOT NULL ORDER BY 1"))
        .isEqualTo("null; 1002");
  }

  @ParameterizedTest
  @ValueSource(strings = {"'y', id + 3, 'x', id + 4", "'lon', id + 3, 'lat', id + 4"})
  void aUnionNamesTheFieldsOfEveryBranchAfterTheFirst(String fields) {
    String union =
        "(SELECT %s AS s FROM range(1) UNION ALL SELECT named_struct(%s) FROM range(1))"
            .formatted(XY, fields);
    assertBound("SELECT pairCode(s) FROM " + union, "1002; 3004");
    assertBound("SELECT s.x FROM " + union + " WHERE strictCode(s) = 3004", "3");
    assertBound("SELECT nestCode(named_struct('p', s)) FROM " + union, "1002; 3004");
  }

  @Test
  void aConditionThatSparkCopiesAcrossAJoinReadsTheSamePositions() {
    assumeFalse(
        mode.bare().version().startsWith("3."), "Spark 3 compares only structs of equal names");
    assertBound(
        """
        SELECT a.s.x FROM (SELECT first(%s) AS s FROM range(2) GROUP BY id) a
        JOIN (SELECT first(named_struct('y', id + 1, 'x', id + 2)) AS s FROM range(2) GROUP BY id) b
        ON a.s = b.s WHERE pairCode(a.s) = 1002
        """
            .formatted(XY),
        "1");
  }

  /**
   * A wrapper sees only a {@code Row}, so it is held to a hand-written UDF's answer. Both may fail
   * only where Spark hands them a struct whose fields are {@code lon} and {@code lat}.
   */
  private void assertBound(String query, String byPosition) {
    if (mode != Mode.PORTABLE) {
      assertThat(mode.sql().rows(query)).isEqualTo(byPosition);
      return;
    }
    String byHand;
    try {
      byHand = TwinFunctions.byHand(mode).rows(query);
    } catch (Exception missingField) {
      assertThat(missingField)
          .rootCause()
          .isInstanceOf(IllegalArgumentException.class)
          .hasMessageFindingMatch("\\blon\\b");
      assertThatThrownBy(() -> mode.sql().rows(query))
          .hasStackTraceContaining("but was given STRUCT<lon");
      return;
    }
    assertThat(mode.sql().rows(query)).isEqualTo(byHand);
  }

  @Test
  void aNestedRecordKeepsItsFieldsUnderASharedSubexpression() {
    Sql sql = mode.sql();
    sql.parquet(
        "t", "SELECT named_struct('other', 0, 'p', named_struct('z', 9L, 'y', 2L, 'x', 1L)) AS s");
    assertThat(sql.select("sum(nestCode(s)) FROM t")).isEqualTo("1002");
    assertThat(sql.select("nestCode(s), nestCode(s) + pairCode(s.p), s.p.z FROM t"))
        .isEqualTo("1002, 2004, 9");
  }

  @Test
  void packedArgumentsMayBeAGroupingKey() {
    String packed = "struct(" + String.join(", ", Collections.nCopies(10, "id, 0.5D, 'c'")) + ")";
    assertThat(
            mode.sql()
                .select(
                    "left(mixed30(%1$s), 10), count(*) FROM range(7, 8) GROUP BY %1$s"
                        .formatted(packed)))
        .isEqualTo("[7, 0.5, c, 1");
  }

  @Test
  void aStructMayBeAGroupingKey() {
    assertThat(
            mode.sql()
                .select(
                    "pairCode(%1$s), strictCode(%1$s) FROM range(1) GROUP BY %1$s".formatted(XY)))
        .isEqualTo("1002, 1002");
  }
}
