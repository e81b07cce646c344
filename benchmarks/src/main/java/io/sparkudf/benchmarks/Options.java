package io.sparkudf.benchmarks;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * The command line, where each argument is {@code name=value}.
 *
 * @param only a regular expression for the names of workloads or groups
 * @param contenders a regular expression for the ids of contenders
 * @param quick whether to take the tasks' CPU time, which other processes disturb less
 * @param rows multiplies the size of every table
 * @param rounds how often each query is timed
 * @param shuffle a seed with which to shuffle the workloads, or 0 to keep their order
 * @param baseline a directory with the processor's and the runtime's jar of another release
 */
record Options(
    Predicate<String> only,
    Predicate<String> contenders,
    boolean quick,
    double rows,
    int rounds,
    long shuffle,
    Optional<Path> baseline) {

  static Options parse(String... arguments) {
    Map<String, String> given = new HashMap<>();
    for (String argument : arguments) {
      String[] parts = argument.split("=", 2);
      if (parts.length < 2) {
        throw new IllegalArgumentException("Expected name=value, but got " + argument);
      }
      if (!parts[1].isEmpty()) {
        given.put(parts[0], parts[1]);
      }
    }
    Options options =
        new Options(
            Pattern.compile(take(given, "only", ".*")).asMatchPredicate(),
            Pattern.compile(take(given, "contenders", ".*")).asMatchPredicate(),
            Boolean.parseBoolean(take(given, "quick", "false")),
            Double.parseDouble(take(given, "rows", "1")),
            Integer.parseInt(take(given, "rounds", "5")),
            Long.parseLong(take(given, "shuffle", "0")),
            Optional.ofNullable(given.remove("baseline")).map(Path::of));
    if (!given.isEmpty()) {
      throw new IllegalArgumentException("Unknown options: " + given.keySet());
    }
    return options;
  }

  private static String take(Map<String, String> given, String name, String otherwise) {
    return Objects.requireNonNullElse(given.remove(name), otherwise);
  }

  boolean includes(Contender contender) {
    return contenders.test(contender.id())
        && (baseline.isPresent() || !contender.equals(Contender.BASELINE));
  }
}
