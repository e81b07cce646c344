package io.sparkudf.internal.catalyst.compat;

import java.lang.reflect.Method;
import java.util.List;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.FunctionIdentifier;
import org.apache.spark.sql.catalyst.analysis.FunctionRegistry;
import org.apache.spark.sql.internal.SessionState;

/** A session's registry of functions. */
public final class Registries {
  private static final Method LIST_FUNCTIONS =
      Reflection.method(FunctionRegistry.class, "listFunction", 0);
  private static final Method SESSION_STATE =
      Reflection.method(SparkSession.class, "sessionState", 0);

  private Registries() {}

  public static SessionState stateOf(SparkSession spark) {
    return Reflection.invoke(SESSION_STATE, spark);
  }

  public static List<FunctionIdentifier> functionsIn(FunctionRegistry registry) {
    return Reflection.list(LIST_FUNCTIONS, registry);
  }
}
