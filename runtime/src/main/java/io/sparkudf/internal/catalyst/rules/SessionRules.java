package io.sparkudf.internal.catalyst.rules;

import io.sparkudf.internal.catalyst.compat.Reflection;
import io.sparkudf.internal.catalyst.compat.Seqs;
import java.lang.reflect.Method;
import java.util.List;
import org.apache.spark.sql.ExperimentalMethods;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.execution.SparkStrategy;

/** Adds rules to a session's optimiser. */
public final class SessionRules {
  private static final Method RULES =
      Reflection.method(ExperimentalMethods.class, "extraOptimizations", 0);
  private static final Method SET_RULES =
      Reflection.method(ExperimentalMethods.class, "extraOptimizations_$eq", 1);
  private static final Method STRATEGIES =
      Reflection.method(ExperimentalMethods.class, "extraStrategies", 0);
  private static final Method SET_STRATEGIES =
      Reflection.method(ExperimentalMethods.class, "extraStrategies_$eq", 1);

  private SessionRules() {}

  /** Adds the rules that every scalar function can use. */
  public static void install(SparkSession spark) {
    add(spark, new CloseDriverInstances());
    add(spark, new CheckStateFields());
    add(spark, new NarrowStructs());
    add(spark, new CheapConditionsFirst());
    add(spark, new EvaluateOnce());
  }

  public static boolean has(SparkSession spark, Class<? extends Rule<LogicalPlan>> rule) {
    return Reflection.list(RULES, spark.experimental()).stream().anyMatch(rule::isInstance);
  }

  /** Adds a rule after the others, unless the session has one of its class. Gives the session's. */
  public static <R extends Rule<LogicalPlan>> R add(SparkSession spark, R rule) {
    return add(spark, rule, RULES, SET_RULES, false);
  }

  /** Adds a strategy before the others, unless the session has one of its class. */
  public static void add(SparkSession spark, SparkStrategy strategy) {
    add(spark, strategy, STRATEGIES, SET_STRATEGIES, true);
  }

  private static <T> T add(
      SparkSession spark, T added, Method getter, Method setter, boolean first) {
    ExperimentalMethods methods = spark.experimental();
    synchronized (methods) {
      List<T> all = Reflection.list(getter, methods);
      for (T each : all) {
        if (added.getClass().isInstance(each)) {
          return each;
        }
      }
      all.add(first ? 0 : all.size(), added);
      Reflection.invoke(setter, methods, Seqs.toScala(all));
      return added;
    }
  }
}
