package io.sparkudf.internal.catalyst.compat;

import static io.sparkudf.internal.catalyst.compat.Reflection.constructor;
import static io.sparkudf.internal.catalyst.compat.Reflection.invoke;
import static io.sparkudf.internal.catalyst.compat.Reflection.list;
import static io.sparkudf.internal.catalyst.compat.Reflection.method;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.plans.QueryPlan;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.trees.TreeNode;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.SparkPlan;
import scala.Option;

/** Makes and opens Catalyst's nodes, where that takes a Scala sequence. */
public final class Nodes {
  private static final Constructor<?> PROJECT = constructor(Project.class, 2);
  private static final Constructor<?> PROJECT_EXEC = constructor(ProjectExec.class, 2);
  private static final Constructor<?> ALIAS = constructor(Alias.class, 6);
  private static final Method CHILDREN = method(TreeNode.class, "children", 0);
  private static final Method OUTPUT = method(QueryPlan.class, "output", 0);
  private static final Method EXPRESSIONS = method(QueryPlan.class, "expressions", 0);
  private static final Method CREATE_PROJECTION =
      Reflection.first(
          UnsafeProjection.class.getMethods(),
          "UnsafeProjection.create",
          each ->
              each.getName().equals("create")
                  && each.getParameterCount() == 1
                  && each.getParameterTypes()[0].getSimpleName().equals("Seq"));

  private Nodes() {}

  public static UnsafeProjection unsafeProjection(List<? extends Expression> expressions) {
    return invoke(CREATE_PROJECTION, null, Seqs.toScala(expressions));
  }

  public static LogicalPlan project(List<? extends Expression> columns, LogicalPlan child) {
    return invoke(PROJECT, null, Seqs.toScala(columns), child);
  }

  public static SparkPlan projectExec(List<? extends Expression> columns, SparkPlan child) {
    return invoke(PROJECT_EXEC, null, Seqs.toScala(columns), child);
  }

  public static Alias alias(Expression child, String name) {
    return alias(child, name, NamedExpression.newExprId());
  }

  public static Alias alias(Expression child, String name, ExprId id) {
    return invoke(ALIAS, null, child, name, id, Seqs.empty(), Option.empty(), Seqs.empty());
  }

  public static <T extends TreeNode<T>> List<T> children(T node) {
    return list(CHILDREN, node);
  }

  public static List<Attribute> output(QueryPlan<?> plan) {
    return list(OUTPUT, plan);
  }

  public static List<Expression> expressions(QueryPlan<?> plan) {
    return list(EXPRESSIONS, plan);
  }

  /** A copy with other elements in the sequence that a getter gives. */
  @SuppressWarnings("ReferenceEquality") // Two sequences of a node may be equal.
  public static <T extends TreeNode<T>> T with(T node, Method getter, List<?> elements) {
    Object old = invoke(getter, node);
    Object[] product = new Object[node.productArity()];
    Arrays.setAll(
        product,
        i -> node.productElement(i) == old ? Seqs.toScala(elements) : node.productElement(i));
    return node.makeCopy(product);
  }
}
