package io.sparkudf.internal.exec;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.Set;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkContext$;
import org.apache.spark.TaskContext;
import org.apache.spark.sql.catalyst.QueryPlanningTracker;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import scala.Option;

/** Warns, once for each query, of batched and concurrent calls that are made one at a time. */
public final class UnbatchedWarnings {
  /** What helps in most places. */
  public static final String SELECT_IT_FIRST =
      "Compute it as a column in an earlier step of the query, and use that column here.";

  /** More queries than run at one time. */
  private static final int QUERIES_REMEMBERED = 1_000;

  private static final Set<String> WARNED = new LinkedHashSet<>();

  private UnbatchedWarnings() {}

  /** The words for one call. {@code place} starts with a preposition. */
  public static String describe(String function, String place, String remedy) {
    return function + " is called one row at a time " + place + ". " + remedy;
  }

  /** Logs what {@link #describe} gave, unless this thread's query has had its warning. */
  public static void warn(Collection<String> calls) {
    if (!calls.isEmpty() && isFirstWarning(currentQuery())) {
      LoggerFactory.getLogger("io.sparkudf").warn(calls.stream().distinct().collect(joining(" ")));
    }
  }

  private static synchronized boolean isFirstWarning(@Nullable String query) {
    if (WARNED.size() > QUERIES_REMEMBERED) {
      WARNED.remove(WARNED.iterator().next());
    }
    return query == null || WARNED.add(query);
  }

  /** A stream counts as one query, though Spark plans each of its micro-batches anew. */
  private static @Nullable String currentQuery() {
    String stream = property("sql.streaming.queryId");
    if (stream != null) {
      return stream;
    }
    if (TaskContext.get() == null && QueryPlanningTracker.get().isDefined()) {
      return "plan " + System.identityHashCode(QueryPlanningTracker.get().get());
    }
    return property("spark.sql.execution.id");
  }

  private static @Nullable String property(String key) {
    TaskContext task = TaskContext.get();
    if (task != null) {
      return task.getLocalProperty(key);
    }
    Option<SparkContext> context = SparkContext$.MODULE$.getActive();
    return context.isDefined() ? context.get().getLocalProperty(key) : null;
  }
}
