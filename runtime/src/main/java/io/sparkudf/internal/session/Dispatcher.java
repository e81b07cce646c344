package io.sparkudf.internal.session;

import static java.util.stream.Collectors.toSet;

import io.sparkudf.internal.bind.SqlFunction;
import io.sparkudf.internal.catalyst.compat.Capability;
import io.sparkudf.internal.portable.ConnectArtifacts;
import io.sparkudf.internal.types.Sessions;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/** Sends a helper call or a registration down the direct path or the portable one. */
public final class Dispatcher {
  static final String PORTABLE = "spark.sparkudf.portable";

  static final String NO_CREATE_FUNCTION =
      "CREATE FUNCTION needs internals that this Spark does not have as sparkudf knows them. Use"
          + " registerAll, the extension or a helper, or a newer sparkudf.";

  private Dispatcher() {}

  public static Column column(SqlFunction function, Column[] columns) {
    SparkSession spark = Sessions.current();
    FunctionKind kind = FunctionKind.of(function);
    if (!knowsInternalsOf(spark) || asksForPortable(spark) || !kind.capability().isPresent()) {
      sendClasses(spark, Collections.singletonList(function));
      if (spark != null && knowsInternalsOf(spark)) {
        DirectRules.watchPortable(spark, function);
      }
      return kind.portableColumn(function, columns, spark);
    }
    return kind.directColumn(function, columns);
  }

  /** Registers all the functions of some classes. */
  public static void registerAll(SparkSession spark, List<SqlFunction> functions) {
    FunctionCatalog catalog = catalogOf(spark);
    register(spark, catalog, Clashes.settle(functions, catalog, OnClash.in(spark.conf()::get)));
  }

  /** Registers one function, under a name that the caller has chosen. */
  public static void register(SparkSession spark, SqlFunction function) {
    FunctionCatalog catalog = catalogOf(spark);
    Clashes.requireFree(function, catalog);
    register(spark, catalog, Collections.singletonList(function));
  }

  private static FunctionCatalog catalogOf(SparkSession spark) {
    return knowsInternalsOf(spark)
        ? new DirectCatalog(spark, asksForPortable(spark))
        : new PortableCatalog(spark);
  }

  private static void register(
      SparkSession spark, FunctionCatalog catalog, List<SqlFunction> functions) {
    boolean direct = knowsInternalsOf(spark);
    sendClasses(spark, functions);
    functions.forEach(catalog::register);
    if (direct && asksForPortable(spark)) {
      functions.forEach(function -> DirectRules.watchPortable(spark, function));
    } else if (direct) {
      DirectRules.install(spark);
    }
  }

  /** Lets the current session's catalog make calls of the classes that stand for functions. */
  public static void prepareCatalog() {
    SparkSession spark = Sessions.current();
    if (spark == null || Sessions.isConnect(spark)) {
      return;
    }
    if (Capability.CATALOG.isPresent()) {
      FunctionClasses.serve(spark);
    } else if (isCalledByTheCatalog()) {
      // Spark would go on to say only that it has no handler for the class.
      throw new LinkageError("sparkudf: " + NO_CREATE_FUNCTION);
    }
  }

  /** Such a class may also be a wrapper, which must work on any Spark. */
  private static boolean isCalledByTheCatalog() {
    return Arrays.stream(Thread.currentThread().getStackTrace())
        .anyMatch(frame -> frame.getClassName().endsWith(".SessionCatalog"));
  }

  /** Whether the direct path can run in a session, or in whichever is yet to be made. */
  static boolean knowsInternalsOf(@Nullable SparkSession spark) {
    if (Sessions.isConnect(spark)) {
      return false;
    }
    if (spark != null) {
      requireSupported(spark.version());
    }
    return Capability.CALLS.isPresent();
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
}
