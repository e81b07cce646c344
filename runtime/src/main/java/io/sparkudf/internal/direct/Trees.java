package io.sparkudf.internal.direct;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.trees.TreeNode;

/** Searches and rewrites of Catalyst's trees, whose own take Scala's partial functions. */
final class Trees {
  private Trees() {}

  /** The outermost nodes that match. */
  static <T extends TreeNode<T>> List<T> find(List<T> roots, Predicate<T> wanted) {
    List<T> found = new ArrayList<>();
    for (T node : roots) {
      found.addAll(
          wanted.test(node)
              ? Collections.singletonList(node)
              : find(Reflected.children(node), wanted));
    }
    return found;
  }

  /** Puts a column in the place of each occurrence of an expression. */
  static Expression replace(Expression tree, Expression old, Expression column) {
    return rewrite(
        tree,
        part -> part.getClass() == old.getClass() && part.semanticEquals(old),
        part -> column);
  }

  /** Changes the outermost nodes that match. */
  static Expression rewrite(
      Expression tree, Predicate<Expression> wanted, UnaryOperator<Expression> change) {
    return wanted.test(tree)
        ? change.apply(tree)
        : tree.mapChildren(child -> rewrite(child, wanted, change));
  }

  static LogicalPlan onlyChild(LogicalPlan plan) {
    return Reflected.children(plan).get(0);
  }

  /** The plan, or its child if all that it does is drop columns. */
  static LogicalPlan belowColumnDrop(LogicalPlan plan) {
    return plan instanceof Project
            && Reflected.expressions(plan).stream().allMatch(Attribute.class::isInstance)
        ? onlyChild(plan)
        : plan;
  }

  /** Whether a node's output is its own, whatever more its child gives it. */
  static boolean choosesItsOutput(LogicalPlan plan) {
    return plan instanceof Project || plan instanceof Aggregate;
  }

  static List<Expression> plus(List<? extends Expression> columns, Expression another) {
    List<Expression> all = new ArrayList<>(columns);
    all.add(another);
    return all;
  }
}
