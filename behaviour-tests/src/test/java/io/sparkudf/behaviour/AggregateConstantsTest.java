package io.sparkudf.behaviour;

import static java.util.stream.Collectors.toCollection;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.expr;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ImmutableSet;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Groups share an aggregate's constants, unless a mutable part of one has become state. */
@ParameterizedClass
@EnumSource(Mode.class)
record AggregateConstantsTest(Mode mode) {
  private static final UserProject PROJECT =
      UserProject.of(
          """
          @SparkAggregate static class InGrid {
            long[][] sum;
            InGrid(long[][] start) { sum = start.clone(); }
            void add(long x) { sum[0][0] += x; }
            void merge(InGrid o) { add(o.result()); }
            long result() { return sum[0][0]; }
          }
          static class Cell {
            long[] sum;
            void add(long x) { sum[0] += x; }
            long result() { return sum[0]; }
          }
          @SparkAggregate static class InMap extends Cell {
            InMap(Map<String, long[]> start) { sum = start.get("start"); }
            void merge(InMap o) { add(o.result()); }
          }
          public record Start(long[] sum) implements java.io.Serializable {}
          public static Start start() { return new Start(new long[1]); }
          @SparkAggregate static class InRecord extends Cell {
            InRecord(Start start) { sum = start.sum(); }
            void merge(InRecord o) { add(o.result()); }
          }
          @SparkAggregate static class InView {
            List<Long> sum;
            InView(Long[] start) { sum = Arrays.asList(start); }
            void add(long x) { sum.set(0, sum.get(0) + x); }
            void merge(InView o) { add(o.result()); }
            long result() { return sum.get(0); }
          }
          @SparkAggregate static class InLibrary {
            final it.unimi.dsi.fastutil.longs.LongList sum;
            InLibrary(long[] start) { sum = it.unimi.dsi.fastutil.longs.LongArrayList.wrap(start); }
            void add(long x) { sum.set(0, result() + x); }
            void merge(InLibrary o) { add(o.result()); }
            long result() { return sum.getLong(0); }
          }
          @SparkAggregate static class FewestFree {
            final Set<Long> free; int fewest = Integer.MAX_VALUE;
            FewestFree(Set<Long> free) { this.free = free; }
            void add(long x) { if (x < 0) free.remove(-x); else free.add(x); fewest = Math.min(fewest, free.size()); }
            void merge(FewestFree o) { fewest = Math.min(fewest, o.fewest); }
            int result() { return fewest; }
          }
          public record Pad(@ToSql byte[] all, java.nio.ByteBuffer rest) {
            @FromSql static Pad of(byte[] all) { return new Pad(all, java.nio.ByteBuffer.wrap(all)); }
          }
          public static Pad pad() { return Pad.of(new byte[2_000]); }
          @SparkAggregate static class Position {
            final java.nio.ByteBuffer rest; int most;
            Position(Pad pad) { rest = pad.rest(); }
            void add(long x) { rest.get(); most = rest.position(); }
            void merge(Position o) { most = Math.max(most, o.most); }
            int result() { return most; }
          }
          @SparkAggregate public static class Edited {
            final List<Long> list; final Set<Long> set; final Map<Long, Long> map; final transient Set<Long> keys;
            Edited(List<Long> list, Set<Long> set, Map<Long, Long> map) { this.list = list; this.set = set; this.map = map; keys = map.keySet(); }
            void add(long x) {
              switch ((int) x) {
                case 1 -> { list.set(1, x); set.add(-x); map.put(x, -x); }
                case 2 -> { list.removeIf(n -> n % 2 == 0); set.removeIf(n -> n % 2 == 0); keys.removeIf(n -> n % 2 == 0); }
                case 3 -> { list.sort(Comparator.reverseOrder()); set.retainAll(List.of(x)); map.replaceAll((k, v) -> v + x); }
                case 4 -> { list.subList(2, 9).clear(); set.clear(); map.merge(x, x, Long::sum); }
                case 5 -> { list.add(0, x); set.remove(x); map.values().remove(x); }
                case 6 -> { list.remove(0); set.add(x); map.forEach((k, v) -> map.put(k, x)); }
                default -> {}
              }
            }
            void merge(Edited o) { list.clear(); list.addAll(o.list); set.clear(); set.addAll(o.set); map.clear(); map.putAll(o.map); }
            String result() { return "" + list + set + map + keys; }
          }
          public static String edited(long x, List<Long> list, Set<Long> set, Map<Long, Long> map) {
            Edited group = new Edited(new ArrayList<>(list), new LinkedHashSet<>(set), new LinkedHashMap<>(map));
            group.add(x);
            return group.result();
          }
          @SparkAggregate static class InBuffer {
            final java.io.Serializable sum;
            static class Held implements java.io.Serializable {
              transient java.nio.LongBuffer buffer;
              private void writeObject(java.io.ObjectOutputStream out) throws java.io.IOException { out.writeLong(buffer.get(0)); }
              private void readObject(java.io.ObjectInputStream in) throws java.io.IOException { buffer = java.nio.LongBuffer.wrap(new long[] {in.readLong()}); }
            }
            InBuffer(long[] start) { Held held = new Held(); held.buffer = java.nio.LongBuffer.wrap(start); sum = held; }
            void add(long x) { ((Held) sum).buffer.put(0, result() + x); }
            void merge(InBuffer o) { add(o.result()); }
            long result() { return ((Held) sum).buffer.get(0); }
          }
          @SparkAggregate static class Frozen {
            final Set<Long> ids; final List<Long> seen = new ArrayList<>();
            Frozen(Set<Long> ids) { this.ids = ids; }
            void add(long x) { seen.add(x); }
            void merge(Frozen o) { seen.addAll(o.seen); }
            int result() { return System.identityHashCode(ids); }
          }
          @SparkAggregate static class CopyOf {
            final transient long[] constant;
            final List<Long> seen = new ArrayList<>();
            CopyOf(long[] constant) { this.constant = constant; }
            void add(long x) { seen.add(x); }
            void merge(CopyOf o) { seen.addAll(o.seen); }
            int result() { return System.identityHashCode(constant); }
          }
          @SparkAggregate static class Seeded {
            final List<Long> values;
            Seeded(List<Long> values) { this.values = values; }
            void add(long x) { values.add(x); }
            void merge(Seeded o) { values.addAll(o.values); }
            long result() { return values.stream().mapToLong(x -> x).sum(); }
          }
          @SparkAggregate static class Among {
            final Set<Long> ids; final String key; List<Object> found = List.of();
            Among(Set<Long> ids, String key) { this.ids = ids; this.key = key; }
            void add(long x) { if (x < 0) ids.add(x); if (ids.contains(x)) found = List.of(x, key); }
            void merge(Among o) { ids.addAll(o.ids.size() > ids.size() ? o.ids : Set.of()); if (!o.found.isEmpty()) found = o.found; }
            String result() { return ids.size() + "" + found; }
          }
          @SparkAggregate static class Dotted {
            CharSequence dots;
            Dotted(CharSequence dots) { this.dots = dots; }
            void add(int x) { grow(x); }
            void merge(Dotted o) { grow(o.dots.length()); }
            void grow(int n) { dots = (dots instanceof StringBuilder kept ? kept : new StringBuilder(dots)).append(".".repeat(n)); }
            int result() { return dots.length(); }
          }
          """);

  private String byKey(Column first, Column... others) {
    Dataset<Row> rows = mode.bare().sql("SELECT * FROM VALUES (1, 1), (2, 10), (1, 2) t(k, x)");
    return Sql.text(rows.groupBy("k").agg(first, others).orderBy("k"));
  }

  @Test
  @SuppressWarnings("UnnecessaryStringBuilder") // The constant must be mutable.
  void groupsDoNotShareAConstantThatHasBecomeState() {

    Column seeded = PROJECT.helper("seeded", new ArrayList<>(List.of(0L)), col("x"));
    assertThat(byKey(seeded)).isEqualTo("1, 3; 2, 10");
    Column dotted = PROJECT.helper("dotted", new StringBuilder(), col("x"));
    assertThat(byKey(dotted)).isEqualTo("1, 3; 2, 10");
  }

  @Test
  void groupsDoNotShareAPartOfAConstantThatHasBecomeState() {

    Column[] sums = {
      PROJECT.helper("inGrid", new long[][] {{0}}, col("x")),
      PROJECT.helper("inMap", Map.of("start", new long[] {0}), col("x")),
      PROJECT.helper("inRecord", PROJECT.call("Functions", "start"), col("x")),
      PROJECT.helper("inView", new Long[] {0L}, col("x")),
      PROJECT.helper("inLibrary", new long[] {0}, col("x")),
      PROJECT.helper("inBuffer", new long[] {0}, col("x"))
    };
    assertThat(byKey(count("x"), sums))
        .isEqualTo("1, 2, 3, 3, 3, 3, 3, 3; 2, 1, 10, 10, 10, 10, 10, 10");
  }

  private Dataset<Row> among(String value) {
    Set<Long> ids = LongStream.range(0, 3_000).boxed().collect(toCollection(HashSet::new));
    return mode.bare()
        .range(0, 3_000, 1, 1)
        .groupBy("id")
        .agg(PROJECT.helper("among", ids, "k", expr(value)).as("a"));
  }

  @Test
  void manyGroupsMayKeepALargeConstant() {
    Dataset<Row> groups = among("id");
    assertThat(groups.collectAsList())
        .hasSize(3_000)
        .allMatch(row -> row.getString(1).equals("3000[" + row.getLong(0) + ", k]"));
  }

  @Test
  void aGroupThatChangesALargeConstantChangesItsOwnCopy() {
    assertThat(among("if(id = 100, -1, id)").collectAsList())
        .filteredOn(row -> !row.getString(1).startsWith("3000["))
        .hasToString("[[100,3001[-1, k]]]");
  }

  @Test
  void noGroupSeesAChangeThatAnotherUndoesOrThatMovesOnlyAPosition() {
    // Group 10 takes a number, group 11 looks, and group 10 gives it back.
    Dataset<Row> rows =
        mode.bare()
            .range(0, 13, 1, 1)
            .selectExpr(
                "if(id = 12, 10, id) AS k", "CASE id WHEN 10 THEN -5L WHEN 12 THEN 5 ELSE 0 END x");
    Set<Long> free = LongStream.range(0, 500).boxed().collect(toCollection(HashSet::new));
    assertThat(
            rows.groupBy("k")
                .agg(
                    PROJECT.helper("fewestFree", free, col("x")),
                    PROJECT.helper("position", PROJECT.call("Functions", "pad"), col("x")))
                .collectAsList())
        .filteredOn(row -> row.getInt(1) != 500 || row.getInt(2) != 1)
        .hasToString("[[10,499,2]]");
  }

  @Test
  void aLargeListSetOrMapActsAsACopyWould() {
    List<Long> list = LongStream.range(0, 100).boxed().collect(toCollection(ArrayList::new));
    Set<Long> set = new LinkedHashSet<>(list);
    Map<Long, Long> map = new LinkedHashMap<>();
    list.forEach(n -> map.put(n, n));
    Dataset<Row> groups =
        mode.bare()
            .range(0, 8, 1, 2)
            .groupBy("id")
            .agg(PROJECT.helper("edited", list, set, map, col("id")));
    assertThat(groups.collectAsList())
        .hasSize(8)
        .allSatisfy(
            row ->
                assertThat(row.get(1))
                    .isEqualTo(PROJECT.call("Functions", "edited", row.get(0), list, set, map)));
  }

  @Test
  void groupsShareAConstantThatIsImmutableOrNotState() {
    Dataset<Row> rows =
        mode.bare().sql("SELECT * FROM VALUES (1, 1), (2, 10), (3, 2) t(k, x)").repartition(1);
    Column copy = PROJECT.helper("copyOf", new long[] {0}, col("x"));
    Column ofTheJdk = PROJECT.helper("frozen", Set.of(1L, 2L, 3L), col("x"));
    Column ofGuava = PROJECT.helper("frozen", ImmutableSet.of(1L, 2L, 3L), col("x"));
    assertThat(rows.groupBy("k").agg(copy, ofTheJdk, ofGuava).drop("k").collectAsList())
        .hasSize(3)
        .satisfies(copies -> assertThat(Set.copyOf(copies)).hasSize(1));
  }
}
