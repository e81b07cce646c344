package io.sparkudf.internal.catalyst.rules;

import static java.util.Objects.requireNonNull;

import io.sparkudf.internal.bind.Binding;
import io.sparkudf.internal.catalyst.compat.Nodes;
import io.sparkudf.internal.catalyst.compat.Reflection;
import io.sparkudf.internal.catalyst.compat.Seqs;
import io.sparkudf.internal.catalyst.compat.Trees;
import io.sparkudf.internal.catalyst.expressions.ArgumentCode;
import io.sparkudf.internal.catalyst.expressions.BoundMethodCall;
import io.sparkudf.internal.spi.ValueType;
import io.sparkudf.internal.types.Slot;
import io.sparkudf.internal.types.SqlKind;
import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.CreateNamedStruct;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GetStructField;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.execution.datasources.LogicalRelation;
import org.apache.spark.sql.execution.datasources.SchemaPruning;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;
import scala.Option;

/**
 * Lets Spark's own rule prune a struct's fields, in a projection and a filter directly above a
 * scan.
 *
 * <p>A file that lacks every field asked for gives a NULL struct, not a struct of NULLs. So a call
 * asks for less than its whole struct only if it gives NULL for both, and if nothing else there
 * could tell them apart. That needs the whole operator, which is why it is done here and not when
 * the call is bound.
 */
final class NarrowStructs extends TransformDownRule {
  private static final Constructor<?> NAMED_STRUCT =
      Reflection.constructor(CreateNamedStruct.class, 1);

  @Override
  LogicalPlan rewrite(LogicalPlan operator) {
    if (!(operator instanceof Project)) {
      return operator;
    }
    LogicalPlan child = Trees.onlyChild(operator);
    boolean filters = child instanceof Filter;
    if (!((filters ? Trees.onlyChild(child) : child) instanceof LogicalRelation)) {
      return operator;
    }
    List<Expression> all = Nodes.expressions(operator);
    all.addAll(filters ? Nodes.expressions(child) : Collections.emptyList());
    Set<ExprId> usedWhole = new HashSet<>();
    all.forEach(expression -> addWholeUses(expression, usedWhole));
    LogicalPlan narrowed =
        operator
            .mapExpressions(each -> narrow(each, usedWhole))
            .mapChildren(
                below -> filters ? below.mapExpressions(each -> narrow(each, usedWhole)) : below);
    if (narrowed.fastEquals(operator)) {
      return operator;
    }
    LogicalPlan pruned = SchemaPruning.apply(narrowed);
    return pruned.fastEquals(narrowed) ? operator : pruned;
  }

  /** Finds the columns of which more is seen than scalar fields and the arguments that narrow. */
  private static void addWholeUses(Expression expression, Set<ExprId> columns) {
    Attribute column = columnOf(expression);
    if (column != null) {
      if (!SqlKind.of(expression.dataType()).isScalar()) {
        columns.add(column.exprId());
      }
      return;
    }
    List<Expression> children = Nodes.children(expression);
    for (int i = 0; i < children.size(); i++) {
      if (!canNarrow(expression, i)) {
        addWholeUses(children.get(i), columns);
      }
    }
  }

  /** The column, if an expression is one or a field of one. */
  private static @Nullable Attribute columnOf(Expression expression) {
    if (expression instanceof GetStructField) {
      return columnOf(((GetStructField) expression).child());
    }
    return expression instanceof Attribute ? (Attribute) expression : null;
  }

  private static boolean canNarrow(Expression expression, int input) {
    if (!(expression instanceof BoundMethodCall)
        || !ArgumentCode.canPassOneByOne(((BoundMethodCall) expression).binding())) {
      return false;
    }
    BoundMethodCall call = (BoundMethodCall) expression;
    Slot struct = call.binding().arguments().child(input);
    return columnOf(call.inputs().get(input)) != null
        && struct.type().shape() == ValueType.Shape.STRUCT
        && !struct.type().acceptsNull()
        && struct.children().stream()
            .anyMatch(field -> field.ordinal() != Slot.NOWHERE && !field.type().acceptsNull());
  }

  private static Expression narrow(Expression original, Set<ExprId> usedWhole) {
    Expression expression = original.mapChildren(child -> narrow(child, usedWhole));
    if (!(expression instanceof BoundMethodCall)) {
      return expression;
    }
    Binding binding = ((BoundMethodCall) expression).binding();
    List<Expression> inputs = Nodes.children(expression);
    List<Slot> slots = new ArrayList<>(binding.arguments().children());
    boolean narrowed = false;
    for (int i = 0; i < inputs.size(); i++) {
      if (canNarrow(expression, i)
          && !usedWhole.contains(requireNonNull(columnOf(inputs.get(i))).exprId())) {
        inputs.set(i, fieldsOf(inputs.get(i), slots.get(i)));
        slots.set(i, renumbered(slots.get(i), inputs.get(i).dataType()));
        narrowed = true;
      }
    }
    Slot arguments = binding.arguments().moved(0, binding.arguments().sqlType(), slots);
    return narrowed
        ? new BoundMethodCall(
            new Binding(binding.callee(), arguments, binding.result(), binding.variables(), false),
            inputs)
        : expression;
  }

  /** A struct of just the fields that a slot reads, in its order. */
  private static Expression fieldsOf(Expression struct, Slot slot) {
    List<Expression> namesAndValues = new ArrayList<>();
    for (Slot field : slot.children()) {
      if (field.ordinal() != Slot.NOWHERE) {
        GetStructField value = new GetStructField(struct, field.ordinal(), Option.empty());
        namesAndValues.add(
            new Literal(UTF8String.fromString(value.extractFieldName()), DataTypes.StringType));
        namesAndValues.add(value);
      }
    }
    return Reflection.invoke(NAMED_STRUCT, null, Seqs.toScala(namesAndValues));
  }

  private static Slot renumbered(Slot struct, DataType narrowType) {
    List<Slot> fields = new ArrayList<>();
    int next = 0;
    for (Slot field : struct.children()) {
      fields.add(
          field.ordinal() == Slot.NOWHERE
              ? field
              : field.moved(next++, field.sqlType(), field.children()));
    }
    return struct.moved(struct.ordinal(), narrowType, fields);
  }
}
