package io.sparkudf.internal.catalyst.compat;

import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.trees.TreeNode;

/** Searches and rewrites of Catalyst's trees, whose own take Scala's partial functions. */
public final class Trees {
  private Trees() {}

  /** The outermost nodes that match. */
  public static <T extends TreeNode<T>> List<T> find(List<T> roots, Predicate<T> wanted) {
    List<T> found = new ArrayList<>();
    for (T node : roots) {
      found.addAll(
          wanted.test(node) ? Collections.singletonList(node) : find(Nodes.children(node), wanted));
    }
    return found;
  }

  /** All the nodes that match, also those inside one another. */
  public static <T extends TreeNode<T>> List<T> findAll(List<T> roots, Predicate<T> wanted) {
    List<T> found = new ArrayList<>();
    for (T node : find(roots, wanted)) {
      found.add(node);
      found.addAll(findAll(Nodes.children(node), wanted));
    }
    return found;
  }

  /** Changes the outermost nodes that match. */
  public static Expression rewrite(
      Expression tree, Predicate<Expression> wanted, UnaryOperator<Expression> change) {
    return wanted.test(tree)
        ? change.apply(tree)
        : tree.mapChildren(child -> rewrite(child, wanted, change));
  }

  /** Replaces each column with a reference to its position in the rows of an input. */
  public static Expression bind(Expression tree, List<Attribute> input) {
    List<ExprId> ids = input.stream().map(Attribute::exprId).collect(toList());
    return rewrite(
        tree,
        Attribute.class::isInstance,
        column -> {
          int ordinal = ids.indexOf(((Attribute) column).exprId());
          return new BoundReference(ordinal, column.dataType(), input.get(ordinal).nullable());
        });
  }

  public static LogicalPlan onlyChild(LogicalPlan plan) {
    return Nodes.children(plan).get(0);
  }

  /** The plan, or its child if all that it does is drop columns. */
  public static LogicalPlan belowColumnDrop(LogicalPlan plan) {
    return plan instanceof Project
            && Nodes.expressions(plan).stream().allMatch(Attribute.class::isInstance)
        ? onlyChild(plan)
        : plan;
  }
}
