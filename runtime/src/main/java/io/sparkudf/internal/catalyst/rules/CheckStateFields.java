package io.sparkudf.internal.catalyst.rules;

import static java.util.Collections.singletonList;
import static java.util.stream.Collectors.toList;

import io.sparkudf.SparkUdfException;
import io.sparkudf.internal.bind.SqlFunction;
import io.sparkudf.internal.catalyst.compat.JavaExpression;
import io.sparkudf.internal.catalyst.compat.Nodes;
import io.sparkudf.internal.catalyst.compat.Reflection;
import io.sparkudf.internal.catalyst.compat.Trees;
import io.sparkudf.internal.types.SqlTypes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.RuntimeReplaceable;
import org.apache.spark.sql.catalyst.expressions.ScalaUDF;
import org.apache.spark.sql.catalyst.expressions.UserDefinedExpression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Stops a streaming query if its checkpoint holds a function's struct with other fields, or in
 * another order. Spark stores the names but compares only the types, so it would misread the state.
 */
public final class CheckStateFields extends Rule<LogicalPlan> {
  private static final String QUERY_ID = "sql.streaming.queryId";

  /** A call on the portable path is one of Spark's own UDFs, of which only the name shows. */
  private final Set<String> portable = ConcurrentHashMap.newKeySet();

  /** Spark plans each micro-batch anew, but only a run's first can meet another run's state. */
  private final Set<Object> checkedRuns =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

  /** Has a session check the queries that call a function on the portable path. */
  public static void watchPortable(SparkSession spark, SqlFunction function) {
    SessionRules.add(spark, new CheckStateFields()).portable.add(function.name());
  }

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    // There is no run where the plan is only being explained.
    Object run = plan.isStreaming() ? currentRun() : null;
    if (run != null && !checkedRuns.contains(run)) {
      List<StructType> rows = StateRows.of(plan);
      // A batch's plan lacks the calls on a source without rows.
      List<Expression> calls = callsWithStructs(property(run, "analyzedPlan"));
      if (!rows.isEmpty() && !calls.isEmpty()) {
        check(calls, rows, StoredSchemas.in(property(run, "resolvedCheckpointRoot")));
      }
      checkedRuns.add(run);
    }
    return plan;
  }

  private static @Nullable Object currentRun() {
    SparkSession spark = SparkSession.active();
    String id = spark.sparkContext().getLocalProperty(QUERY_ID);
    return id == null
        ? null
        : spark.sharedState().activeStreamingQueries().get(UUID.fromString(id));
  }

  /** The run's class is in another package from Spark 4.1. */
  @SuppressWarnings("TypeParameterUnusedInFormals")
  private static <T> T property(Object run, String name) {
    return Reflection.invoke(Reflection.method(run.getClass(), name, 0), run);
  }

  private List<Expression> callsWithStructs(LogicalPlan query) {
    return Trees.findAll(singletonList(query), operator -> true).stream()
        .flatMap(operator -> Trees.findAll(Nodes.expressions(operator), this::isOurs).stream())
        .filter(call -> SqlTypes.contains(call.dataType(), StructType.class::isInstance))
        .collect(toList());
  }

  private boolean isOurs(Expression expression) {
    if (expression instanceof ScalaUDF) {
      return portable.contains(((ScalaUDF) expression).name());
    }
    return expression instanceof JavaExpression
        || (expression instanceof UserDefinedExpression
            && expression instanceof RuntimeReplaceable);
  }

  private static void check(
      List<Expression> calls, List<StructType> rows, List<StructType> stored) {
    List<StructType> changed = new ArrayList<>();
    for (StructType row : rows) {
      Optional<StructType> same =
          stored.stream().filter(old -> old.catalogString().equals(row.catalogString())).findAny();
      if (same.isPresent()) {
        stored.remove(same.get());
      } else {
        changed.add(row);
      }
    }
    for (Expression call : calls) {
      FieldChanges changes = new FieldChanges(call.dataType());
      for (StructType row : changed) {
        for (StructType old : stored) {
          String change = changes.between(old, row);
          if (change != null) {
            throw new SparkUdfException(
                call instanceof ScalaUDF ? ((ScalaUDF) call).name() : call.prettyName(),
                change
                    + ". Give the result its old fields in their old order, with @SqlName if need"
                    + " be, or start the query with a new checkpoint.",
                null);
          }
        }
      }
    }
  }
}
