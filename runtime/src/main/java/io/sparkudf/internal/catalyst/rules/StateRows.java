package io.sparkudf.internal.catalyst.rules;

import static java.util.Collections.singletonList;

import io.sparkudf.internal.catalyst.compat.Nodes;
import io.sparkudf.internal.catalyst.compat.Reflection;
import io.sparkudf.internal.catalyst.compat.Trees;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateFunction;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** The rows that Spark keeps as the state of a stream's aggregates, joins and deduplications. */
final class StateRows {
  private static final Method KEYS = Reflection.method(Aggregate.class, "groupingExpressions", 0);

  private StateRows() {}

  /** The schema of each key and value that an optimised plan shows. */
  static List<StructType> of(LogicalPlan plan) {
    List<StructType> rows = new ArrayList<>();
    for (LogicalPlan operator : Trees.findAll(singletonList(plan), LogicalPlan::isStreaming)) {
      if (operator instanceof Aggregate) {
        rows.add(schemaOf(Reflection.list(KEYS, operator)));
        rows.add(buffersOf(operator));
      } else if (isJoinOfStreams(operator)) {
        Nodes.children(operator)
            .forEach(side -> rows.add(side.schema().add("matched", DataTypes.BooleanType)));
      } else if (operator.nodeName().startsWith("Deduplicate")) {
        rows.add(schemaOf(Nodes.expressions(operator)));
      }
    }
    return rows;
  }

  private static boolean isJoinOfStreams(LogicalPlan operator) {
    return operator instanceof Join
        && Nodes.children(operator).stream().allMatch(LogicalPlan::isStreaming);
  }

  private static StructType schemaOf(List<Expression> keys) {
    StructType schema = new StructType();
    for (Expression key : keys) {
      String name =
          key instanceof NamedExpression ? ((NamedExpression) key).name() : key.toString();
      schema = schema.add(name, key.dataType());
    }
    return schema;
  }

  /** Equal calls share a buffer. */
  private static StructType buffersOf(LogicalPlan aggregate) {
    Set<Expression> seen = new HashSet<>();
    List<StructField> fields = new ArrayList<>();
    for (Expression call :
        Trees.find(Nodes.expressions(aggregate), AggregateExpression.class::isInstance)) {
      if (seen.add(call.canonicalized())) {
        AggregateFunction function = ((AggregateExpression) call).aggregateFunction();
        fields.addAll(Arrays.asList(function.aggBufferSchema().fields()));
      }
    }
    return new StructType(fields.toArray(new StructField[0]));
  }
}
