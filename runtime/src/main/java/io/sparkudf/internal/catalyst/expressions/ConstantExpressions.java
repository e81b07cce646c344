package io.sparkudf.internal.catalyst.expressions;

import static java.util.stream.Collectors.toList;

import io.sparkudf.internal.catalyst.compat.Nodes;
import io.sparkudf.internal.catalyst.compat.Reflection;
import io.sparkudf.internal.catalyst.compat.Trees;
import io.sparkudf.internal.types.SqlKind;
import io.sparkudf.internal.types.SqlTypes;
import java.lang.reflect.Method;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.analysis.ResolveTimeZone;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.optimizer.CollapseProject;
import org.apache.spark.sql.catalyst.optimizer.ReplaceExpressions;
import org.apache.spark.sql.catalyst.optimizer.SpecialDatetimeValues;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.OneRowRelation;
import org.apache.spark.sql.catalyst.trees.TreePattern;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Evaluates an argument at analysis, to the value that Spark would give it on every row. */
final class ConstantExpressions {
  /** Spark 4 writes {@code nullif} and {@code BETWEEN} with a node that only this rule removes. */
  private static final @Nullable Class<?> INLINE_WITH =
      Reflection.optionalClass("org.apache.spark.sql.catalyst.optimizer.RewriteWithExpression");

  /** What a cast to a time reads as a moment near the present. */
  private static final Pattern PRESENT =
      Pattern.compile("(?is)[\\x00-\\x20]*(now|today|tomorrow|yesterday).*");

  private ConstantExpressions() {}

  /** The value of an expression that is the same on every row of every run, or else null. */
  static @Nullable Literal valueOf(Expression expression) {
    if (expression instanceof Literal) {
      return (Literal) expression;
    }
    // Spark calls the current time foldable, but fixes it anew for each run.
    if (!expression.references().isEmpty()
        || expression.containsPattern(TreePattern.CURRENT_LIKE())) {
      return null;
    }
    // A cast may be resolved before it has the time zone that SpecialDatetimeValues asks it for.
    Expression zoned = ResolveTimeZone.resolveTimeZones(withoutAliases(expression));
    // The optimiser's first steps, without which some built-in functions have no value.
    LogicalPlan plan =
        ReplaceExpressions.apply(
            Nodes.project(
                Collections.singletonList(Nodes.alias(zoned, "constant")), new OneRowRelation()));
    if (INLINE_WITH != null) {
      // Where such nodes are nested, the rule moves the inner one to a projection of its own.
      plan = CollapseProject.apply(untilFixed(plan, Reflection.method(INLINE_WITH, "apply", 1)));
    }
    if (!Trees.find(Nodes.expressions(plan), ConstantExpressions::isThePresent).isEmpty()) {
      return null;
    }
    Expression value =
        ((Alias) Nodes.expressions(SpecialDatetimeValues.apply(plan)).get(0)).child();
    return value.foldable() ? new Literal(value.eval(null), value.dataType()) : null;
  }

  /** The values of some literals, as the bytes of an {@code UnsafeRow}. */
  static byte[] bytesOf(List<? extends Expression> literals) {
    StructType types =
        SqlTypes.structOf(literals.stream().map(Expression::dataType).collect(toList()))
            .asNullable();
    InternalRow values =
        new GenericInternalRow(literals.stream().map(literal -> literal.eval(null)).toArray());
    return UnsafeProjection.create(types).apply(values).copy().getBytes();
  }

  /** An alias, as in {@code struct(1 AS x)}, is not foldable, and analysis removes it only last. */
  private static Expression withoutAliases(Expression expression) {
    return Trees.rewrite(
        expression, Alias.class::isInstance, alias -> withoutAliases(((Alias) alias).child()));
  }

  private static LogicalPlan untilFixed(LogicalPlan plan, Method rule) {
    LogicalPlan next = Reflection.invoke(rule, null, plan);
    return next.fastEquals(plan) ? plan : untilFixed(next, rule);
  }

  private static boolean isThePresent(Expression expression) {
    if (!(expression instanceof Cast) || !SqlKind.of(expression.dataType()).isTime()) {
      return false;
    }
    Expression text = ((Cast) expression).child();
    return text.dataType() instanceof StringType
        && text.foldable()
        && PRESENT.matcher(String.valueOf(text.eval(null))).matches();
  }
}
