package io.sparkudf.internal.session;

import io.sparkudf.internal.bind.SqlFunction;
import io.sparkudf.internal.catalyst.aggregates.EmptyResults;
import io.sparkudf.internal.catalyst.batches.BatchStrategy;
import io.sparkudf.internal.catalyst.compat.Capability;
import io.sparkudf.internal.catalyst.rules.CheckStateFields;
import io.sparkudf.internal.catalyst.rules.SessionRules;
import io.sparkudf.internal.catalyst.tables.TableStrategy;
import io.sparkudf.internal.types.Sessions;
import org.apache.spark.sql.SparkSession;

/**
 * The rules and strategies that calls on the direct path use. The JVM loads Catalyst's classes to
 * verify this one, so it is kept apart from those that the thin client of Spark Connect loads.
 */
final class DirectRules {
  private DirectRules() {}

  /** The one check that the portable path needs too, where this Spark allows it. */
  static void watchPortable(SparkSession spark, SqlFunction function) {
    if (Capability.RULES.isPresent()) {
      CheckStateFields.watchPortable(spark, function);
    }
  }

  static void installInCurrentSession() {
    SparkSession spark = Sessions.current();
    if (spark != null && !Sessions.isConnect(spark)) {
      install(spark);
    }
  }

  static void install(SparkSession spark) {
    if (Capability.RULES.isPresent()) {
      SessionRules.install(spark);
      if (Capability.AGGREGATES.isPresent()) {
        SessionRules.add(spark, new EmptyResults());
      }
      if (Capability.TABLES.isPresent()) {
        SessionRules.add(spark, new TableStrategy());
      }
      if (Capability.BATCHES.isPresent()) {
        BatchStrategy.install(spark);
      }
    }
  }
}
