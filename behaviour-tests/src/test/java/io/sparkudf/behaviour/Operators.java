package io.sparkudf.behaviour;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the operators from the text of a physical plan, with those of its subqueries. */
final class Operators {
  private static final Pattern LINE =
      Pattern.compile(
          "(?m)^([ :+-]*)(?:\\*\\(\\d+\\) )?!?(Exchange \\w+|\\w+)(?:.*?,"
              + " (Inner|Cross|Left\\w+|Right\\w+|FullOuter)\\b)?");

  private record Node(String name, int indent, List<Node> children) {}

  private Operators() {}

  /**
   * From the root down, without projections, and with a run of filters as one. The subqueries come
   * last and sorted, since splitting a filter moves them with their conditions.
   */
  static List<String> of(String plan) {
    Node root = new Node("", -1, new ArrayList<>());
    Deque<Node> ancestors = new ArrayDeque<>(List.of(root));
    for (Matcher line = LINE.matcher(plan); line.find(); ) {
      String name = line.group(2) + (line.group(3) == null ? "" : " " + line.group(3));
      Node node = new Node(name, line.group(1).length(), new ArrayList<>());
      while (ancestors.peek().indent() >= node.indent()) {
        ancestors.pop();
      }
      ancestors.peek().children().add(node);
      ancestors.push(node);
    }
    List<List<String>> subqueries = new ArrayList<>();
    List<String> operators = below(root, false, subqueries);
    subqueries.stream().sorted(Comparator.comparing(List::toString)).forEach(operators::addAll);
    return operators;
  }

  private static List<String> below(Node parent, boolean filtered, List<List<String>> subqueries) {
    List<String> operators = new ArrayList<>();
    for (Node node : parent.children()) {
      String name = node.name();
      if (name.equals("EmptyRelation")) {
        // Below it, Spark 4 prints the logical plan that it did not run.
        node.children().clear();
      }
      boolean isFilter = name.equals("Filter");
      boolean isProject = name.equals("Project");
      List<String> tree = below(node, isFilter || (isProject && filtered), subqueries);
      if (!isProject && !(isFilter && filtered) && !name.equals("ReusedSubquery")) {
        tree.add(0, name);
      }
      if (name.startsWith("Subquery")) {
        subqueries.add(tree);
      } else {
        operators.addAll(tree);
      }
    }
    return operators;
  }
}
