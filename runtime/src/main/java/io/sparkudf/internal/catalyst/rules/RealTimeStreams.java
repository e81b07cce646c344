package io.sparkudf.internal.catalyst.rules;

import io.sparkudf.internal.catalyst.compat.Reflection;
import io.sparkudf.internal.catalyst.compat.Trees;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Collections;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.jspecify.annotations.Nullable;
import scala.Option;

/**
 * Recognises a stream with {@code Trigger.RealTime}. Spark refuses any operator but its own in such
 * a stream, and no row may wait for a later one.
 */
public final class RealTimeStreams {
  private static final String SOURCES = "org.apache.spark.sql.execution.datasources.v2.";
  private static final @Nullable Method RELATION =
      getter("StreamingDataSourceV2ScanRelation", "relation");
  private static final @Nullable Method DURATION =
      getter("StreamingDataSourceV2Relation", "realTimeModeDuration");

  private RealTimeStreams() {}

  /** Whether such a stream feeds an operator. */
  public static boolean feed(LogicalPlan plan) {
    return plan.isStreaming()
        && !Trees.find(Collections.singletonList(plan), RealTimeStreams::isOne).isEmpty();
  }

  private static boolean isOne(LogicalPlan plan) {
    return RELATION != null
        && DURATION != null
        && RELATION.getDeclaringClass().isInstance(plan)
        && Reflection.<Option<?>>invoke(DURATION, Reflection.invoke(RELATION, plan)).isDefined();
  }

  /** Returns null on a Spark without that trigger. */
  private static @Nullable Method getter(String className, String name) {
    Class<?> type = Reflection.optionalClass(SOURCES + className);
    return type == null
        ? null
        : Arrays.stream(type.getMethods())
            .filter(method -> method.getName().equals(name))
            .findFirst()
            .orElse(null);
  }
}
