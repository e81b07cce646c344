package io.sparkudf.internal;

import static java.util.stream.Collectors.toSet;

import io.sparkudf.internal.call.FunctionCatalog;
import io.sparkudf.internal.call.SqlFunction;
import io.sparkudf.internal.direct.DirectPath;
import io.sparkudf.internal.direct.Probe;
import io.sparkudf.internal.portable.ConnectArtifacts;
import io.sparkudf.internal.portable.PortableCalls;
import io.sparkudf.internal.portable.PortableCatalog;
import io.sparkudf.internal.portable.Sessions;
import java.util.Collections;
import java.util.List;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** Chooses between the direct path and the portable one. */
final class Paths {
  static final String PORTABLE = "spark.sparkudf.portable";

  private Paths() {}

  static Column column(SqlFunction function, Column[] columns) {
    SparkSession spark = Sessions.current();
    if (knowsInternalsOf(spark) && !asksForPortable(spark)) {
      return DirectPath.column(function, columns);
    }
    sendClasses(spark, Collections.singletonList(function));
    return PortableCalls.column(function, columns, spark);
  }

  static void register(SparkSession spark, List<SqlFunction> functions) {
    FunctionCatalog catalog =
        knowsInternalsOf(spark)
            ? DirectPath.catalog(spark, asksForPortable(spark))
            : new PortableCatalog(spark);
    Registration.requireFree(functions, catalog::isBuiltIn, catalog::ownerOf);
    sendClasses(spark, functions);
    functions.forEach(catalog::register);
  }

  /** Whether the direct path can run in a session, or in whichever is yet to be made. */
  static boolean knowsInternalsOf(@Nullable SparkSession spark) {
    if (Sessions.isConnect(spark)) {
      return false;
    }
    if (spark != null) {
      requireSupported(spark.version());
    }
    return Internals.KNOWN;
  }

  static void requireSupported(String sparkVersion) {
    if (sparkVersion.matches("([12]\\.|3\\.[0-4]\\.).*")) {
      throw new UnsupportedOperationException(
          "sparkudf needs Spark 3.5 or later, but this is Spark "
              + sparkVersion
              + ". Upgrade Spark.");
    }
  }

  private static boolean asksForPortable(@Nullable SparkSession spark) {
    return spark != null && Boolean.parseBoolean(spark.conf().get(PORTABLE, "false").trim());
  }

  private static void sendClasses(@Nullable SparkSession spark, List<SqlFunction> functions) {
    if (spark != null && Sessions.isConnect(spark)) {
      ConnectArtifacts.send(
          spark, functions.stream().map(function -> function.first().owner()).collect(toSet()));
    }
  }

  /** Probes once, and only when a classic session may be in use. */
  private static final class Internals {
    static final boolean KNOWN = probe();

    private static boolean probe() {
      // The thin client of Spark Connect has no Catalyst, and needs no warning about that.
      if (Paths.class.getResource("/org/apache/spark/SparkContext.class") == null
          || Paths.class.getResource("/org/apache/spark/sql/execution/SparkPlan.class") == null) {
        return false;
      }
      String mismatch = Probe.findMismatch();
      if (mismatch != null) {
        LoggerFactory.getLogger("io.sparkudf")
            .warn(
                "This Spark's internals are not those that sparkudf {} knows ({}), so functions"
                    + " take the portable path, which is slower and has no named arguments,"
                    + " overloads or constants in SQL. A newer sparkudf may know this Spark.",
                UdfRuntime.VERSION,
                mismatch);
      }
      return mismatch == null;
    }
  }
}
