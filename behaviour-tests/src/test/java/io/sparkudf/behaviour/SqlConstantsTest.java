package io.sparkudf.behaviour;

import static org.apache.spark.sql.functions.expr;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A constant in SQL is evaluated once, at analysis, to the value that Spark would give it. */
class SqlConstantsTest {
  private final Sql sql = Mode.DIRECT.sql();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          withDay(CAST('epoch' AS DATE), id)                  | 1970-01-02
          withDay(date('epoch'), id)                          | 1970-01-02
          withDay(date_add(date(concat('ep', 'och')), 1), id) | 1970-01-03
          withTime(timestamp('epoch'), id)                    | 1970-01-01 00:00:01
          withText(nullif('a', 'b'), id)                      | a1
          withAnyText(nullif('a', 'a'), id)                   | null1
          withText(nvl(nullif('a', 'a'), 'b'), id)            | b1
          withFlag(2 BETWEEN 1 AND 3, id)                     | true1
          withFlag(nullif(4, 5) BETWEEN 1 AND 3, id)          | false1
          """)
  void aBuiltInFunctionOfLiteralsIsAConstant(String call, String result) {
    assertThat(sql.select(call + " FROM range(1, 2)")).isEqualTo(result);
  }

  /** With no table to wait for, such a cast is resolved before the analyser gives it a zone. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          withDay(CAST('2024-01-31' AS DATE), 1)                    | 2024-02-01
          withTime(CAST('2024-01-31 09:00:00' AS TIMESTAMP_NTZ), 1) | 2024-01-31 09:00:01
          """)
  void aCastThatNeedsNoTimeZoneIsAConstant(String call, String result) {
    assertThat(sql.select(call)).isEqualTo(result);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "withDay(current_date(), 0)",
        "withDay(date('today'), 0)",
        "withDay(CAST('tomorrow' AS DATE), 0)",
        "withDay(date_add(date('yesterday'), 1), 0)",
        "withTime(timestamp('now'), 0)"
      })
  void theCurrentTimeIsNoConstantInAnySpelling(String call) {
    assertThat(sql.analysisError(call)).contains("is a constant", "known only when the query runs");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
          'eu'         | HAVING withText('eu', id) > 'eu0'                    | eu, 1
          'eu'         | ORDER BY withText('eu', -id)                         | eu, 1; eu, 0
          'eu'         | ORDER BY withText('eu', -max(id))                    | eu, 1; eu, 0
          '2024-01-31' | HAVING withDay('2024-01-31', id) > date'2024-01-31'  | 2024-01-31, 1
          '2024-01-31' | ORDER BY withDay('2024-01-31', -id)                  | 2024-01-31, 1; 2024-01-31, 0
          '2024-01-31' | HAVING day(sameDate('2024-01-31')) + id > 31         | 2024-01-31, 1
          '2024-01-31' | ORDER BY day(sameDate('2024-01-31')) - id            | 2024-01-31, 1; 2024-01-31, 0
          """)
  void aLiteralThatIsAlsoSelectedStaysAConstant(String literal, String clause, String result) {
    assertThat(sql.select(literal + " AS same, id FROM range(2) GROUP BY id " + clause))
        .isEqualTo(result);
  }

  @ParameterizedTest
  @ValueSource(strings = {"withTable(map('a', map(1L, 'one')), id)", "withText('on', id)"})
  void aCallEqualsItselfAsAGroupingKey(String call) {
    String result = sql.select(call + " FROM range(1, 2)") + ", 1";
    assertThat(Sql.text(sql.spark().range(1, 2).groupBy(expr(call)).count())).isEqualTo(result);
    assertThat(sql.select(call + ", count(*) FROM range(1, 2) GROUP BY " + call)).isEqualTo(result);
  }

  @Test
  void callsWithMapsThatDifferOnlyInsideAreNotMerged() {
    assertThat(
            sql.select(
                "withTable(map('a', map(1L, 'one')), id), withTable(map('a', map(1L, 'uno')), id)"
                    + " FROM range(1, 2)"))
        .isEqualTo("one, uno");
  }
}
