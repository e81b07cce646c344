package io.sparkudf.benchmarks;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * One comparison.
 *
 * @param columns the table's columns, in terms of {@code id} and of {@code r}, a random number
 * @param query gives one value from the table {@code t}; each contender's call replaces {@code %s}
 * @param calls how each contender that takes part writes the call
 */
record Workload(
    String group,
    String name,
    int rows,
    String columns,
    String query,
    Map<Contender, String> calls) {
  private static final String SUM_OF_HASHES = "SELECT sum(hash(%s)) FROM t";

  /** {@code call} has an {@code @} before the name of each function of ours. */
  static Workload of(String group, String name, int rows, String columns, String call) {
    Map<Contender, String> calls = new TreeMap<>();
    calls.put(Contender.JAVA_UDF, call.replace("@", HandWritten.PREFIX));
    calls.put(Contender.SPARKUDF, call.replace("@", ""));
    calls.put(Contender.PORTABLE, call.replace("@", Contender.PORTABLE_PREFIX));
    if (group.equals(Workloads.MAIN)) {
      calls.put(Contender.INVOKE, call.replace("@", CatalogFunctions.NAME + "."));
    }
    return new Workload(group, name, rows, columns, SUM_OF_HASHES, calls);
  }

  Workload with(Contender contender, String call) {
    Map<Contender, String> more = new TreeMap<>(calls);
    more.put(contender, call);
    return new Workload(group, name, rows, columns, query, more);
  }

  Workload without(Contender contender) {
    Map<Contender, String> fewer = new TreeMap<>(calls);
    fewer.remove(contender);
    return new Workload(group, name, rows, columns, query, fewer);
  }

  /** An application takes one path, so the two do not share a JVM and its profile. */
  List<Contender> contenders(boolean portable) {
    return portable
        ? List.of(Contender.JAVA_UDF, Contender.PORTABLE)
        : calls.keySet().stream().filter(contender -> contender != Contender.PORTABLE).toList();
  }

  Workload builtIn(String expression) {
    return with(Contender.BUILT_IN, expression);
  }

  Workload in(String otherQuery) {
    return new Workload(group, name, rows, columns, otherQuery, calls);
  }
}
