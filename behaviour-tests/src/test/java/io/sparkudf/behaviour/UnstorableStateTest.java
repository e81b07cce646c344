package io.sparkudf.behaviour;

import static java.util.stream.Collectors.joining;
import static org.apache.spark.sql.functions.col;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** State that would not come back as it is fails the query, with the path to it. */
class UnstorableStateTest {
  /** A name, the fields, the body of {@code add}, and a part of the message. */
  private static final List<String> KINDS =
      """
      threadLocal | Map<Long, Box> m = new HashMap<>(); | m.put(x, new Box(new ThreadLocal<>())); | the field m[].content holds a java.lang.ThreadLocal, which has no serial form
      keySet | Set<Long> keys; | keys = new HashMap<Long, Long>().keySet(); | the field keys holds a java.util.HashMap$KeySet
      headSet | final TreeSet<Long> all = new TreeSet<>(); final Set<Long> low = all.headSet(9L); | all.add(x); | the field low holds a java.util.TreeSet, which is a view of another
      readOnlyBuffer | final java.nio.ByteBuffer all = java.nio.ByteBuffer.allocate(8), shown = all.asReadOnlyBuffer(); | all.putLong(0, x); | the field shown holds a java.nio.HeapByteBufferR, which has no serial form
      jsonInAMultimap | Multimap<Long, Object> m = ArrayListMultimap.create(); | m.put(x, com.fasterxml.jackson.databind.node.LongNode.valueOf(x)); | may not cover the fields of a com.fasterxml.jackson.databind.node.LongNode
      jsonInAnImmutableList | Object o; | o = List.of(List.of(com.fasterxml.jackson.databind.node.LongNode.valueOf(x))); | may not cover the fields of a com.fasterxml.jackson.databind.node.LongNode
      lambda | Set<Long> s; | s = new TreeSet<>((a, b) -> 0); | the field s.comparator() holds a lambda that another JVM could not find
      lostTransient | Object o; | o = new Hidden(x + 1); | whose transient field total would be lost
      transientInAList | Object o; | o = new Counted(); | whose transient field seen would be lost
      plainParent | Object o; | o = new OfPlainParent(); | whose serial form may not cover all
      nestedView | Object o; | o = new WithView(); | whose transient field may be a view of a stored one
      viewOfASerialForm | final Multiset<Long> m = HashMultiset.create(); final transient Set<Long> keys = m.elementSet(); | m.add(x); | the field m holds a com.google.common.collect.HashMultiset, which comes back as a new object
      viewOfAVariable | Multiset<Long> m = HashMultiset.create(); final transient Set<Long> keys = m.elementSet(); | m.add(x); | the field m holds a
      viewOfAnElement | final List<Box> all = new ArrayList<>(List.of(new Box(0))); final transient Box first = all.get(0); | first.content = 1; | $Box, which comes back as a new object
      cache | final com.google.common.cache.Cache<Long, Long> c = com.google.common.cache.CacheBuilder.newBuilder().build(); | c.put(x, x); | whose serial form drops its entries
      libraryView | Multimap<Long, Long> m = ArrayListMultimap.create(); Object part; | m.put(x, x); part = m.get(x); | with another part of the state
      wrappedArray | int[] array = {1}; Object list; | list = it.unimi.dsi.fastutil.ints.IntArrayList.wrap(array); | the field list shares a [I with another part
      wrappedBesideItsArray | Object o; | int[] a = {1}; o = List.of(it.unimi.dsi.fastutil.ints.IntArrayList.wrap(a), a); | shares a [I with another part
      wrappedAndNested | Object o; | int[] a = {1}; o = List.of(it.unimi.dsi.fastutil.ints.IntArrayList.wrap(a), new Box(a)); | shares a [I with another part
      wrappedTwice | Multimap<Long, Object> m = ArrayListMultimap.create(); | int[] a = {1}; m.put(x, it.unimi.dsi.fastutil.ints.IntArrayList.wrap(a)); m.put(x, it.unimi.dsi.fastutil.ints.IntArrayList.wrap(a)); | shares a [I with another part
      copiedTwice | Object o; | List<Long> l = new ArrayList<>(); o = List.of(new ByContents(l), new ByContents(l)); | shares a java.util.ArrayList with another part
      helperCopiedTwice | Object o; | Box b = new Box(1); o = List.of(new ByContents(b), new ByContents(b)); | $Box with another part
      copiedAndNested | Object o; | List<Long> l = new ArrayList<>(); o = List.of(new ByContents(l), new Box(l)); | shares a java.util.ArrayList with another part
      copiedAndGiven | Object o; | List<Long> l = new ArrayList<>(); o = List.of(new ByContents(l), l); | shares a java.util.ArrayList with another part
      copiedAndResolved | Object o; | List<Long> l = new ArrayList<>(); o = List.of(new Resolved(l), new Resolved(l)); | shares a java.util.ArrayList with another part
      copiedByProxies | Object o; | long[] a = {1}; o = List.of(new Proxied(a), new Proxied(a)); | shares a [J with another part
      replacedAndNested | Multimap<Long, Object> m = ArrayListMultimap.create(); | Object n = new java.util.concurrent.atomic.LongAdder(); m.put(x, n); m.put(x, new Box(n)); | shares a java.util.concurrent.atomic.LongAdder with another part
      replacedInTwoForms | Multimap<Long, Object> m = ArrayListMultimap.create(); | Object s = EnumSet.of(Thread.State.NEW); m.put(x, s); m.put(x, new Box(new java.util.Vector<>(List.of(s)))); | shares a java.util.RegularEnumSet with another part
      cycleInAReplacedList | Object o; | List<Object> inner = new java.util.Vector<>(); o = List.of(inner); inner.add(o); | is in a cycle that passes through a java.util.ImmutableCollections$List12
      changingRecord | Object o; | o = new Doubling(1); | whose constructor changes the value of n
      cycleInARecord | Object o; | List<Object> l = new ArrayList<>(); o = new Wrapper(l); l.add(o); | the field o.content[] is in a cycle
      changedKeys | Set<List<Long>> s = new HashSet<>(); | List<Long> k = new ArrayList<>(); s.add(k); s.add(List.of(x)); k.add(x); | the field s has keys that no longer hash
      transientOrder | transient long floor; final Set<Long> s = new TreeSet<>(Comparator.comparing(n -> Math.min(n, floor))); | floor = 9; s.addAll(List.of(1L, 2L)); | the field s has keys that no longer hash
      lostSubclass | Adapted a; | a = new Adapted() { int more; }; | which its adapters would bring back as a
      randomFinal | final long seed = new Random().nextLong(); long n; | n++; | the field seed is final, but differs between new instances
      orderOfTheTask | final List<Integer> keys = org.apache.spark.TaskContext.getPartitionId() == 0 ? List.of(1, 2) : List.of(2, 1); final long[] counts = new long[2]; | counts[keys.indexOf(1)]++; | the field keys starts with another value
      tooDeep | Box head; | for (int i = 0; i < 100_001; i++) head = new Box(head); | is more than 100,000 objects deep
      """
          .lines()
          .toList();

  private static final UserProject PROJECT =
      UserProject.of(
          """
          import com.google.common.collect.*;
          static class Box { Object content; Box(Object content) { this.content = content; } }
          static class Hidden { transient long total; Hidden(long total) { this.total = total; } }
          static class Counted extends ArrayList<Long> { transient long seen = 1; }
          static class Plain { List<Long> all = new ArrayList<>(); }
          static class OfPlainParent extends Plain implements java.io.Serializable { transient long kept = 1; private void readObject(java.io.ObjectInputStream in) {} }
          static class WithView { final List<Long> all = new ArrayList<>(); final transient List<Long> shown = Collections.unmodifiableList(all); }
          static class ByContents implements java.io.Serializable { transient Object part; ByContents(Object part) { this.part = part; }
            private void readObject(java.io.ObjectInputStream in) { part = new ArrayList<>(); } }
          static class Resolved extends ByContents { Resolved(Object part) { super(part); } private Object readResolve() { return this; } }
          static class Proxied implements java.io.Serializable { final long[] part; Proxied(long[] part) { this.part = part; }
            private Object writeReplace() { return new Proxied(part.clone()); } }
          record Doubling(long n) { Doubling { n *= 2; } }
          @SparkAggregate static class OfTheTask { final int task = org.apache.spark.TaskContext.getPartitionId(); long n;
            void add() { n += task; } void merge(OfTheTask o) { n += o.n; } long result() { return n; } }
          record Wrapper(Object content) {}
          static class Adapted { @ToSql int write() { return 0; } @FromSql static Adapted read(int n) { return new Adapted(); } }
          """
              + KINDS.stream()
                  .map(
                      kind ->
                          StateKindsTest.aggregate(
                              kind.substring(0, kind.lastIndexOf(" | ")) + " |  | 0"))
                  .collect(joining("\n")));

  static Stream<String[]> kinds() {
    return KINDS.stream()
        .map(kind -> kind.split(" \\| ", -1))
        .map(parts -> new String[] {parts[0], parts[3]});
  }

  @ParameterizedTest
  @MethodSource("kinds")
  void theMessageHasThePath(String name, String message) {
    // With one partition, Spark 4.3 would never store the state.
    Dataset<Row> query =
        Mode.DIRECT.bare().range(0, 1, 1, 2).select(PROJECT.helper(name, col("id")));
    assertThat(Sql.failure(query::collectAsList))
        .hasMessageMatching("(?s)" + name + ": (re)?storing its state failed: .*")
        .hasMessageContaining(message);
  }

  @Test
  void tasksMustAgreeOnTheFinalFieldsOfPrimitiveState() {
    Dataset<Row> query = Mode.DIRECT.bare().range(0, 1, 1, 2).select(PROJECT.helper("ofTheTask"));
    assertThat(Sql.failure(query::collectAsList))
        .hasMessageContaining("a final field (task) differs between tasks");
  }

  @Test
  void thePortablePathSaysTheSame() {
    Dataset<Row> query =
        Mode.PORTABLE.bare().range(0, 1, 1, 2).select(PROJECT.helper("keySet", col("id")));
    assertThat(Sql.failure(query::collectAsList)).hasMessageContaining("the field keys holds");
  }
}
