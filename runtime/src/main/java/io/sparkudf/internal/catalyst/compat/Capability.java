package io.sparkudf.internal.catalyst.compat;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.slf4j.LoggerFactory;

/**
 * A part of the direct path, which is probed on its own: a change in Spark that breaks one part
 * leaves the others in use. Each is some packages of the runtime, and needs {@link #CALLS}.
 */
public enum Capability {
  CALLS(
      "functions take the portable path, which is slower and has no named arguments, overloads or"
          + " constants in SQL",
      "catalyst.compat catalyst.values catalyst.expressions session"),
  AGGREGATES(
      "aggregates take the portable path, which is slower and has no calls by name",
      "catalyst.aggregates"),
  RULES(
      "a result that is also filtered on may be computed twice, and structs are read whole",
      "catalyst.rules"),
  TABLES(
      "table functions can be called only by their helpers, which collect the rows of each call",
      "catalyst.tables"),
  BATCHES(
      "functions with a batchSize or a concurrency are called one row at a time",
      "catalyst.batches"),
  CATALOG("functions cannot be made by CREATE FUNCTION", "catalyst.catalog");

  private static final Map<Capability, Boolean> PRESENT = new EnumMap<>(Capability.class);

  private final String consequence;
  private final String packages;

  Capability(String consequence, String packages) {
    this.consequence = consequence;
    this.packages = packages;
  }

  List<String> packages() {
    return Arrays.asList(packages.split(" ", -1));
  }

  /** Probes on the first call, and then warns if the part does not fit this Spark. */
  public boolean isPresent() {
    if (this != CALLS && !CALLS.isPresent()) {
      return false;
    }
    synchronized (PRESENT) {
      return PRESENT.computeIfAbsent(this, Capability::probe);
    }
  }

  private boolean probe() {
    // The thin client of Spark Connect has no Catalyst, and needs no warning about that.
    if (Capability.class.getResource("/org/apache/spark/SparkContext.class") == null
        || Capability.class.getResource("/org/apache/spark/sql/execution/SparkPlan.class")
            == null) {
      return false;
    }
    String mismatch = Probe.findMismatch(this);
    if (mismatch != null) {
      LoggerFactory.getLogger("io.sparkudf")
          .warn(
              "This Spark's internals are not those that sparkudf knows ({}), so {}. A newer"
                  + " sparkudf may know this Spark.",
              mismatch,
              consequence);
    }
    return mismatch == null;
  }
}
