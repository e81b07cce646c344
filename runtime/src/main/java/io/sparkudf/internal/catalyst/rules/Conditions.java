package io.sparkudf.internal.catalyst.rules;

import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import io.sparkudf.internal.catalyst.compat.Nodes;
import io.sparkudf.internal.catalyst.compat.Trees;
import io.sparkudf.internal.catalyst.expressions.BoundMethodCall;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.catalog.HiveTableRelation;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.Not;
import org.apache.spark.sql.catalyst.expressions.Or;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.execution.datasources.HadoopFsRelation;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.types.StructType;

/**
 * What Spark does with a filter's conditions: which of them reach the scan, and which parts it
 * evaluates on every row. An expression that is not listed here counts as doing neither.
 */
public final class Conditions {
  private static final String METADATA_COLUMN = "_metadata";

  private static final Set<String> COMPARISONS =
      names(
          "EqualTo EqualNullSafe LessThan LessThanOrEqual GreaterThan GreaterThanOrEqual StartsWith"
              + " EndsWith Contains");

  /** These and comparisons are all that a data source is offered. None of it can fail. */
  private static final Set<String> SIMPLE =
      names(
          "And Or Not In InSet IsNull IsNotNull AttributeReference GetStructField Literal"
              + " ScalarSubquery");

  /** Division is missing, since it starts with its divisor. */
  private static final Set<String> ALWAYS_FIRST_CHILD =
      names(
          "And Or Not In InSet IsNull IsNotNull Cast If CaseWhen Coalesce Add Subtract Multiply Abs"
              + " Like RLike Length Size Upper Lower GetStructField GetArrayItem GetMapValue"
              + " ArrayContains KnownFloatingPointNormalized NormalizeNaNAndZero");

  /** They go by their IDs, since a column has its name in the letter case that the query wrote. */
  private final Set<ExprId> partitionColumns;

  /** The conditions belong to a filter right above {@code input}. */
  Conditions(LogicalPlan input) {
    LogicalPlan leaf = Trees.belowColumnDrop(input);
    List<String> names = Arrays.asList(partitionSchema(leaf).fieldNames());
    partitionColumns =
        Nodes.output(leaf).stream()
            .filter(column -> names.contains(column.name()))
            .map(Attribute::exprId)
            .collect(toSet());
  }

  private static StructType partitionSchema(LogicalPlan leaf) {
    if (leaf instanceof HiveTableRelation) {
      return ((HiveTableRelation) leaf).tableMeta().partitionSchema();
    }
    Object relation = leaf instanceof LogicalRelation ? ((LogicalRelation) leaf).relation() : null;
    return relation instanceof HadoopFsRelation
        ? ((HadoopFsRelation) relation).partitionSchema()
        : new StructType();
  }

  /** Whether the scan may use a condition, which is then safe to test before all others. */
  boolean canTake(Expression condition) {
    return isSimple(condition)
        || (!partitionColumns.isEmpty() && columnsOf(condition).allMatch(this::isPartitionColumn));
  }

  /** Whether the scan may skip files by a part of a condition that it cannot take whole. */
  boolean canTakePartOf(Expression condition) {
    return columnsOf(condition).anyMatch(column -> column.name().equalsIgnoreCase(METADATA_COLUMN))
        || (condition instanceof Or && columnsOf(condition).anyMatch(this::isPartitionColumn));
  }

  private boolean isPartitionColumn(Attribute column) {
    return partitionColumns.contains(column.exprId());
  }

  private static Stream<Attribute> columnsOf(Expression condition) {
    return Trees.find(Collections.singletonList(condition), Attribute.class::isInstance).stream()
        .map(Attribute.class::cast);
  }

  /** Whether a condition is cheap and cannot fail. */
  static boolean isSimple(Expression expression) {
    String name = expression.nodeName();
    return (SIMPLE.contains(name) || COMPARISONS.contains(name))
        && Nodes.children(expression).stream().allMatch(Conditions::isSimple);
  }

  /** The outermost of the wanted calls that every evaluation of an expression makes. */
  static List<Expression> callsAlwaysMade(Expression expression, Predicate<Expression> wanted) {
    if (expression instanceof BoundMethodCall && wanted.test(expression)) {
      return Collections.singletonList(expression);
    }
    return alwaysEvaluated(expression).stream()
        .flatMap(child -> callsAlwaysMade(child, wanted).stream())
        .collect(toList());
  }

  private static List<Expression> alwaysEvaluated(Expression expression) {
    List<Expression> children = Nodes.children(expression);
    if (expression instanceof BoundMethodCall) {
      return children;
    }
    if (COMPARISONS.contains(expression.nodeName())) {
      // A NULL on the left spares the right.
      return children.get(0).nullable() ? children.subList(0, 1) : children;
    }
    return ALWAYS_FIRST_CHILD.contains(expression.nodeName())
        ? children.subList(0, 1)
        : Collections.emptyList();
  }

  /**
   * A filter puts off {@code IS NOT NULL} until another condition uses the column, but not if it
   * tests a call. In this form the test still guards what follows once a column stands for the
   * call.
   */
  static Expression keptInPlace(Expression condition) {
    return condition instanceof IsNotNull
        ? new Not(new IsNull(((IsNotNull) condition).child()))
        : condition;
  }

  public static List<Expression> split(Expression condition) {
    return Trees.find(Collections.singletonList(condition), part -> !(part instanceof And));
  }

  public static Expression join(List<Expression> conditions) {
    return conditions.stream().reduce(And::new).orElseThrow(IllegalArgumentException::new);
  }

  private static Set<String> names(String spaced) {
    return new HashSet<>(Arrays.asList(spaced.split(" ", -1)));
  }
}
