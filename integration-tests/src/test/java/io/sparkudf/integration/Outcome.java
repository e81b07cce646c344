package io.sparkudf.integration;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** How a process or a compiler ended, and what it printed. */
record Outcome(int status, String output) {
  Outcome succeeded() {
    assertThat(status).as(output).isZero();
    return this;
  }

  /** The output of a run that must have failed. */
  String failure() {
    assertThat(status).as(output).isNotZero();
    return output;
  }

  /** The {@code title => value} lines of a run that must have succeeded. */
  Map<String, String> report() {
    succeeded();
    Map<String, String> values = new LinkedHashMap<>();
    output
        .lines()
        .map(line -> line.split(" => ", 2))
        .filter(parts -> parts.length == 2)
        .forEach(parts -> values.put(parts[0], parts[1]));
    return values;
  }

  /** Leaves out the count of bad rows, which each task with a {@code try_} form may log. */
  List<String> warnings() {
    return output
        .lines()
        .filter(line -> line.startsWith("WARN io.sparkudf") && !line.contains("NULL for bad rows"))
        .toList();
  }
}
