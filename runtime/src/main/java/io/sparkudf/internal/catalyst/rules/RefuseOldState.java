package io.sparkudf.internal.catalyst.rules;

import static java.util.Collections.singletonList;
import static java.util.stream.Collectors.toList;

import io.sparkudf.SparkUdfException;
import io.sparkudf.internal.bind.SqlFunction;
import io.sparkudf.internal.catalyst.compat.Nodes;
import io.sparkudf.internal.catalyst.compat.Reflection;
import io.sparkudf.internal.catalyst.compat.Trees;
import io.sparkudf.internal.catalyst.expressions.BoundMethodCall;
import io.sparkudf.internal.spi.Member;
import io.sparkudf.internal.spi.Signature;
import io.sparkudf.internal.spi.ValueType;
import io.sparkudf.internal.types.SqlTypes;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.RuntimeReplaceable;
import org.apache.spark.sql.catalyst.expressions.ScalaUDF;
import org.apache.spark.sql.catalyst.expressions.UserDefinedExpression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Stops a streaming query whose state version 0.1.0 may have stored in another layout. Spark checks
 * only the types that the first batch stored, so it would misread such state. Nothing in it shows
 * who wrote it, so a query that is at risk marks its checkpoint before it stores anything.
 */
public final class RefuseOldState extends Rule<LogicalPlan> {
  private static final String MARKER = "sparkudf-state";
  private static final String QUERY_ID = "sql.streaming.queryId";
  private static final Pattern STATEFUL =
      Pattern.compile("Aggregate|Join|Deduplicate.*|.*WithState.*");

  /** The JavaBeans names, such as {@code xPos}, whose properties 0.1.0 left out of a struct. */
  private static final Pattern MISSED_NAME = Pattern.compile("\\p{Ll}\\p{Lu}.*");

  /** A call on the portable path is one of Spark's own UDFs, of which only the name shows. */
  private final Map<String, Signature> portable = new ConcurrentHashMap<>();

  /** Has a session check the queries that call a function on the portable path. */
  public static void watchPortable(SparkSession spark, SqlFunction function) {
    SessionRules.add(spark, new RefuseOldState()).portable.put(function.name(), function.first());
  }

  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    // There is no query where the plan is only being explained.
    Object query = plan.isStreaming() ? runningQuery() : null;
    if (query == null
        || Trees.find(singletonList(plan), each -> STATEFUL.matcher(each.nodeName()).matches())
            .isEmpty()) {
      return plan;
    }
    // A batch's plan lacks the calls on a source without rows, and the query's hides joins in CTEs.
    LogicalPlan whole = property(query, "analyzedPlan");
    List<LogicalPlan> operators = Trees.findAll(Arrays.asList(plan, whole), each -> true);
    List<Expression> faulty = new ArrayList<>();
    List<Expression> givingBeans = new ArrayList<>();
    for (LogicalPlan operator : operators) {
      for (Expression call :
          Trees.findAll(Nodes.expressions(operator), UserDefinedExpression.class::isInstance)) {
        Signature signature = signatureOf(call);
        if (signature != null
            && (wasFaulty(call, signature, operator)
                || (beansIn(signature.result()).anyMatch(ValueType::isReordered)
                    && StateRows.hasNamelessKeys(plan)))) {
          faulty.add(call);
        } else if (signature != null && beansIn(signature.result()).findAny().isPresent()) {
          givingBeans.add(call);
        }
      }
    }
    if (!faulty.isEmpty() || !givingBeans.isEmpty()) {
      try {
        requireMarker(
            property(query, "resolvedCheckpointRoot"), faulty, givingBeans, plan, operators);
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return plan;
  }

  private static @Nullable Object runningQuery() {
    SparkSession spark = SparkSession.active();
    String id = spark.sparkContext().getLocalProperty(QUERY_ID);
    return id == null
        ? null
        : spark.sharedState().activeStreamingQueries().get(UUID.fromString(id));
  }

  /** The query's class is in another package from Spark 4.1. */
  @SuppressWarnings("TypeParameterUnusedInFormals")
  private static <T> T property(Object query, String name) {
    return Reflection.invoke(Reflection.method(query.getClass(), name, 0), query);
  }

  /** Null unless it is the call of a scalar function of ours. */
  private @Nullable Signature signatureOf(Expression call) {
    if (call instanceof ScalaUDF) {
      return portable.get(((ScalaUDF) call).name());
    }
    Expression bound =
        call instanceof RuntimeReplaceable ? ((RuntimeReplaceable) call).replacement() : call;
    return bound instanceof BoundMethodCall
        ? ((BoundMethodCall) bound).binding().callee().signature()
        : null;
  }

  /** Whether a fault that leaves no trace in the state's schema may have shaped the state. */
  private static boolean wasFaulty(Expression call, Signature signature, LogicalPlan operator) {
    List<ValueType> parameters = signature.columns().stream().map(Member::type).collect(toList());
    int read = parameters.stream().mapToInt(RefuseOldState::fieldsOf).sum();
    int given = Nodes.children(call).stream().mapToInt(each -> fieldsOf(each.dataType())).sum();
    // Above a join, 0.1.0 had the join store only the fields that a call reads, in some batches.
    return (read > 0 && read < given && joinsStreams(operator))
        || parameters.stream().anyMatch(RefuseOldState::hasMissedName)
        || hasMissedName(signature.result());
  }

  /** Those of a struct, and of the structs directly in it. */
  private static int fieldsOf(ValueType type) {
    return type.shape() == ValueType.Shape.STRUCT
        ? type.members().stream().mapToInt(field -> 1 + fieldsOf(field.type())).sum()
        : 0;
  }

  private static int fieldsOf(DataType type) {
    return type instanceof StructType
        ? SqlTypes.children(type).stream().mapToInt(field -> 1 + fieldsOf(field)).sum()
        : 0;
  }

  private static boolean joinsStreams(LogicalPlan plan) {
    return !Trees.find(singletonList(plan), StateRows::isJoinOfStreams).isEmpty();
  }

  private static boolean hasMissedName(ValueType type) {
    return beansIn(type)
        .flatMap(bean -> bean.members().stream())
        .anyMatch(property -> MISSED_NAME.matcher(property.name()).matches());
  }

  /** A record has always had the struct that it has now. */
  private static Stream<ValueType> beansIn(ValueType type) {
    return Stream.concat(
        Stream.of(type).filter(ValueType::isBean),
        type.members().stream().flatMap(member -> beansIn(member.type())));
  }

  private static void requireMarker(
      String checkpoint,
      List<Expression> faulty,
      List<Expression> givingBeans,
      LogicalPlan batch,
      List<LogicalPlan> operators)
      throws IOException {
    Path marker = new Path(checkpoint, MARKER);
    Path state = new Path(checkpoint, "state");
    FileSystem files = marker.getFileSystem(SparkSession.active().sessionState().newHadoopConf());
    if (files.exists(marker)) {
      return;
    }
    if (files.exists(state)) {
      if (!faulty.isEmpty()) {
        throw refusal(faulty.get(0), marker);
      }
      StoredSchemas stored = new StoredSchemas(files, state, StateRows.of(batch));
      List<DataType> types =
          operators.stream().<DataType>map(LogicalPlan::schema).collect(toList());
      for (Expression call : givingBeans) {
        if (stored.holdAnotherFormOf(call.dataType(), types)) {
          throw refusal(call, marker);
        }
      }
    }
    files.create(marker).close();
  }

  private static SparkUdfException refusal(Expression call, Path marker) {
    return new SparkUdfException(
        ((UserDefinedExpression) call).name(),
        "this query's checkpoint may hold state that sparkudf 0.1.0 stored wrongly. Start the"
            + " query with a new checkpoint. If 0.1.0 never ran it, keep the checkpoint by"
            + " creating the empty file "
            + marker
            + ".",
        null);
  }
}
