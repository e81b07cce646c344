package io.sparkudf.behaviour;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes the source of random aggregates, and of the classes that their fields hold. */
final class RandomStateClasses {
  static final int AGGREGATES = 30;
  private static final int HELPERS = 16;

  private static final List<String> PRIMITIVES =
      List.of("long", "int", "double", "boolean", "char");
  private static final List<String> SCALARS =
      List.of("Long", "String", "Thread.State", "BigDecimal");

  private final Random random;
  private final List<Integer> extensible = new ArrayList<>();

  RandomStateClasses(long seed) {
    this.random = new Random(seed);
  }

  /** Each class is on a line of its own. */
  String source() {
    return Stream.concat(
            IntStream.range(0, HELPERS).mapToObj(this::helper),
            IntStream.range(0, AGGREGATES).mapToObj(this::aggregate))
        .collect(joining("\n", "import io.sparkudf.behaviour.RandomGraph;\n", "\n"));
  }

  private String aggregate(int index) {
    return """
    public static class Base%1$d { %2$s } @SparkAggregate public static class A%1$d extends Base%1$d { %3$s %4$s \
    void add(long seed) { RandomGraph.fill(this, seed); } \
    void merge(A%1$d other) { RandomGraph.MERGED.put(getClass(), other); } int result() { return 0; } }\
    """
        .formatted(
            index, fields("inherited", 0, 1), field("first", reference(2)), fields("f", 0, 3));
  }

  private String helper(int index) {
    String name = "C" + index;
    int kind = random.nextInt(10);
    if (kind < 2) {
      String change =
          pick(
              List.of(
                  "",
                  "",
                  "",
                  "if (n > 400) n++;",
                  "list = list == null ? null : new ArrayList<>(list);"));
      return "public record %1$s(long n, List<%2$s> list, %3$s other) { public %1$s { %4$s } }"
          .formatted(name, reference(0), type(1), change);
    }
    if (kind == 2) {
      return "public static class %s extends %s { %s }"
          .formatted(name, pick(List.of("ArrayList<Long>", "TreeSet<Long>")), field("f", type(2)));
    }
    if (kind == 3) {
      return """
      public static class %s implements java.io.Serializable { %s transient long kept; \
      private void writeObject(java.io.ObjectOutputStream out) throws java.io.IOException { out.defaultWriteObject(); out.writeLong(kept); } \
      private void readObject(java.io.ObjectInputStream in) throws Exception { in.defaultReadObject(); kept = in.readLong(); } }\
      """
          .formatted(name, fields("f", 1, 2));
    }
    String parent =
        extensible.isEmpty() || random.nextBoolean() ? "" : "extends C" + pick(extensible);
    extensible.add(index);
    // The accessors change the value, and the constructor gives it another to start with.
    String property =
        "private long p%1$d = 7; public long getP%1$d() { return %2$s; } public void setP%1$d(long p) { p%1$d = %3$s; }"
            .formatted(
                index,
                pick(List.of("p" + index, "Math.abs(p" + index + ")")),
                pick(List.of("p", "p + 1")));
    return "public static class %1$s %2$s %3$s { static final %1$s NONE = new %1$s(); %4$s %5$s }"
        .formatted(
            name,
            parent,
            pick(List.of("", "implements java.io.Serializable")),
            property,
            fields("f", 0, 2));
  }

  private String fields(String prefix, int least, int most) {
    return IntStream.range(0, random.nextInt(least, most + 1))
        .mapToObj(
            i ->
                random.nextInt(10) == 0
                    ? "transient int scratch" + prefix + i + " = 3;"
                    : field(prefix + i, type(2)))
        .collect(joining(" "));
  }

  private String field(String name, String type) {
    String access = pick(List.of("public", "public", "public", "", "private"));
    return random.nextInt(6) == 0 && !PRIMITIVES.contains(type) && !SCALARS.contains(type)
        ? "%s final %s %s = null;".formatted(access, type, name)
        : "%s %s %s;".formatted(access, type, name);
  }

  private String type(int depth) {
    return random.nextInt(4) == 0 ? pick(PRIMITIVES) : reference(depth);
  }

  private String reference(int depth) {
    return switch (random.nextInt(depth == 0 ? 5 : 13)) {
      case 0 -> pick(SCALARS);
      case 1 -> pick(List.of("Object", "Object", "long[]"));
      case 2, 3, 4 -> "C" + random.nextInt(HELPERS);
      case 5, 6 -> "List<" + reference(depth - 1) + ">";
      case 7, 8 -> "Map<" + key() + ", " + reference(depth - 1) + ">";
      case 9 -> "Set<" + key() + ">";
      case 10 -> "Collection<" + key() + ">";
      case 11 -> "Optional<" + reference(depth - 1) + ">";
      default -> "C" + random.nextInt(HELPERS) + "[]";
    };
  }

  private String key() {
    return pick(List.of("Long", "String", "Thread.State", "RandomGraph.Key"));
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
