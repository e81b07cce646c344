package io.sparkudf.internal.state;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Hashes a graph of objects by their {@link Contents}, without recursion. The order of a set or a
 * map does not matter, even in a cycle: an object is placed only by its distance from the root.
 */
final class Digest {
  private static final class Node {
    final int depth;
    final List<Node> parts = new ArrayList<>(0);
    final @Nullable Object value;
    boolean isOrdered;

    /** The hash of what the object holds itself, with its scalars. */
    long label;

    long hash;

    /** What stands for it where an object that is no nearer to the root refers to it. */
    long standIn;

    Node(@Nullable Object value, int depth) {
      this.value = value;
      this.depth = depth;
    }
  }

  private Digest() {}

  static long of(@Nullable Object root, Contents contents) throws Throwable {
    List<Node> nodes = new ArrayList<>();
    IdentityHashMap<Object, Node> seen = new IdentityHashMap<>();
    nodes.add(new Node(root, 0));
    for (int i = 0; i < nodes.size(); i++) {
      Node node = nodes.get(i);
      Sink label = new Sink();
      List<@Nullable Object> parts = new ArrayList<>();
      node.isOrdered = contents.describe(node.value, label, parts);
      node.label = label.hash();
      for (int position = 0; position < parts.size(); position++) {
        Object part = parts.get(position);
        if (part == null || JdkForms.isImmutableScalar(part)) {
          Sink scalar = new Sink();
          scalar.unsigned(node.isOrdered ? position : 0);
          contents.describe(part, scalar, parts);
          node.label += scalar.hash();
        } else {
          if (!seen.containsKey(part)) {
            nodes.add(new Node(part, node.depth + 1));
            seen.put(part, nodes.get(nodes.size() - 1));
          }
          node.parts.add(requireNonNull(seen.get(part)));
        }
      }
      node.standIn = node.label;
    }
    // In the second round, a reference back stands for all that its object holds.
    for (int round = 0; round < 2; round++) {
      for (int i = nodes.size() - 1; i >= 0; i--) {
        hash(nodes.get(i));
      }
      nodes.forEach(node -> node.standIn = node.hash);
    }
    return nodes.get(0).hash;
  }

  private static void hash(Node node) {
    long hash = node.label;
    for (Node part : node.parts) {
      long ofPart = part.depth > node.depth ? part.hash : part.standIn + part.depth;
      hash = (node.isOrdered ? mix(hash) : hash) + ofPart;
    }
    node.hash = mix(hash + node.parts.size());
  }

  /** MurmurHash3's finaliser. */
  static long mix(long value) {
    long mixed = (value ^ (value >>> 33)) * 0xff51afd7ed558ccdL;
    mixed = (mixed ^ (mixed >>> 33)) * 0xc4ceb9fe1a85ec53L;
    return mixed ^ (mixed >>> 33);
  }
}
