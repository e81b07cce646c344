package io.sparkudf.integration;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.Map;

/** What {@link com.acme.app.Calls} must report, wherever it runs. */
final class Expected {
  private static final Map<String, String> ON_BOTH_PATHS =
      Map.ofEntries(
          entry("helper", "3"),
          entry("helper, date", "2024-02-29"),
          entry("helper, record", "{2.0, 1.0}"),
          entry("helper, constant", "3"),
          entry("helper, varargs", "2.5"),
          entry("helper, table", "1; 2"),
          entry("helper, wide", "9007199254741015"),
          entry("helper, grouped and filtered", "2"),
          entry("aggregates", "{1.5, [2024-02-28, 2024-02-29]}"),
          entry("aggregate, no rows", "{[], 0, 0}"),
          entry("aggregate, window", "1.0; 1.0; 2.0; 2.0"),
          entry("text and NULL", "[Joy, null]"),
          entry("dates", "[2024-02-29, 1500-01-01]"),
          entry("timestamp", "2024-01-02 00:30:00.000001"),
          entry("timestamp without zone", "2024-01-02 00:30:00"),
          entry("intervals", "{INTERVAL '0 02:00:00' DAY TO SECOND, INTERVAL '1-2' YEAR TO MONTH}"),
          entry("enum", "MONDAY"),
          entry("decimal", "1.01"),
          entry("binary", "0102"),
          entry("list", "[null, b]"),
          entry("primitive array", "[1.0, 4.0, 9.0]"),
          entry("map", "{1 -> a}"),
          entry("nested", "[{a, 2024-01-02, [2024-01-01 10:00:00]}]"),
          entry("registered constant", "3"),
          entry("packed", "23"),
          entry("try", "[7, null]"));

  private Expected() {}

  static void assertCalls(Map<String, String> report, String helpersPath, String namesPath) {
    assertThat(report)
        .containsAllEntriesOf(ON_BOTH_PATHS)
        .containsEntry("helper's path", helpersPath)
        .containsEntry("name's path", namesPath);
    assertThat(report.get("bad row"))
        .contains("failed: ", "parse_int", "BadInput: bad input", "NumberFormatException");
    assertThat(report.get("aggregate, bad row")).contains("days_after: add threw", "negative");
    if (namesPath.equals("direct")) {
      assertThat(report)
          .containsEntry("aggregate by name", "2.0")
          .containsEntry("needs the builder", "number 1, text a, 3, 2, 2.0")
          .containsEntry("overload", "number 1")
          .containsEntry("table in SELECT", "1; 2")
          .containsEntry("table in FROM", "1; 2");
    } else {
      assertThat(report.get("needs the builder")).startsWith("failed: ");
      assertThat(report.get("aggregate by name")).startsWith("failed: ");
      assertThat(report.get("table in SELECT")).contains("count_to: table functions need");
      assertThat(report.get("table in FROM")).startsWith("failed: ");
      assertThat(report.get("overload"))
          .contains("describe: overloads need", "io.sparkudf.SparkUdfExtension");
    }
  }

  static void assertNoLeftovers(Map<String, String> report, String when, int executors) {
    String nothing = "open 0, too late 0, threads []";
    assertThat(report)
        .containsEntry("driver " + when, nothing)
        .containsEntry("executors " + when, Collections.nCopies(executors, nothing).toString());
  }
}
