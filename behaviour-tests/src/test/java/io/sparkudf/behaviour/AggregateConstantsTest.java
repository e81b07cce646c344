package io.sparkudf.behaviour;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.count;
import static org.apache.spark.sql.functions.expr;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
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
      PROJECT.helper("inView", new Long[] {0L}, col("x"))
    };
    assertThat(byKey(count("x"), sums)).isEqualTo("1, 2, 3, 3, 3, 3; 2, 1, 10, 10, 10, 10");
  }

  private Dataset<Row> among(String value) {
    Set<Long> ids =
        LongStream.range(0, 3_000).boxed().collect(Collectors.toCollection(HashSet::new));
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
  void aLargeConstantThatTheFirstGroupsChangeIsCopiedForEach() {
    assertThat(Sql.text(among("-1").where("id < 40").groupBy("a").count()))
        .isEqualTo("3001[-1, k], 40");
  }

  @Test
  void aLargeConstantThatOnlyALaterGroupChangesFailsTheQuery() {
    assertThatThrownBy(among("if(id = 100, -1, id)")::collectAsList)
        .hasMessageContaining("among: a large constant that its groups share has been changed");
  }

  @Test
  void groupsShareAConstantThatIsNotState() {
    Dataset<Row> rows =
        mode.bare().sql("SELECT * FROM VALUES (1, 1), (2, 10), (3, 2) t(k, x)").repartition(1);
    Column copy = PROJECT.helper("copyOf", new long[] {0}, col("x"));
    assertThat(rows.groupBy("k").agg(copy.as("c")).collectAsList())
        .extracting(row -> row.getInt(1))
        .hasSize(3)
        .satisfies(copies -> assertThat(Set.copyOf(copies)).hasSize(1));
  }
}
