package io.sparkudf.behaviour;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.TimeoutException;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;

/** Aggregate classes with type variables. {@link GenericDifferentialTest} draws their types. */
class GenericAggregateTest {
  static final UserProject PROJECT =
      UserProject.of(
          """
          import org.apache.spark.sql.Row;
          @SparkAggregate static class Indexed<K extends Comparable<K>, V> {
            TreeMap<K, V> values = new TreeMap<>();
            void add(K key, V value) { values.put(key, value); }
            void merge(Indexed<K, V> o) { values.putAll(o.values); }
            List<V> result() { return new ArrayList<>(values.values()); }
          }
          @SparkAggregate(skipNulls = true) static class Kinds<T> {
            final Set<T> seen = new HashSet<>();
            @SafeVarargs final void add(T... values) { Collections.addAll(seen, values); }
            void merge(Kinds<T> o) { seen.addAll(o.seen); }
            long result() { return seen.size(); }
          }
          record Scored<T>(T item, double score) {}
          @SparkAggregate(skipNulls = true) static class Best<T> {
            final int n;
            final PriorityQueue<Scored<T>> best = new PriorityQueue<>(Comparator.comparingDouble(Scored::score));
            Best(int n) { this.n = n; }
            void add(T item, double score) { best.add(new Scored<>(item, score)); if (best.size() > n) best.remove(); }
            void merge(Best<T> o) { o.best.forEach(each -> add(each.item(), each.score())); }
            List<Scored<T>> result() { return best.stream().sorted(best.comparator().reversed()).toList(); }
          }
          @SparkAggregate(skipNulls = true) static class Newest<R extends Row> {
            Optional<R> newest = Optional.empty();
            void add(R row) { if (newest.isEmpty() || version(row) > version(newest.get())) newest = Optional.of(row); }
            static long version(Row row) { return row.<Long>getAs("version"); }
            void merge(Newest<R> o) { o.newest.ifPresent(this::add); }
            Optional<R> result() { return newest; }
          }
          @SparkAggregate static class Alike<T> {
            long count;
            void add(T one, T other) { if (Objects.equals(one, other)) count++; }
            void merge(Alike<T> o) { count += o.count; }
            long result() { return count; }
          }
          """);

  private static final String NUMBERS = " FROM range(0, 6, 1, 3)";

  private final Sql sql = PROJECT.registerIn(Mode.DIRECT.bare());

  @Test
  void aValueCrossesAShuffleUnchanged() {
    assertThat(
            sql.select(
                "best(2, CAST(id / 2 AS DECIMAL(4,2)), id % 5), typeof(best(1, 1.5, 0)),"
                    + " newest(struct(id % 5 AS version, array(id) AS ids))"
                    + NUMBERS))
        .isEqualTo(
            "[{2.00, 4.0}, {1.50, 3.0}], array<struct<item:decimal(2,1),score:double>>, {4, [4]}");
  }

  @Test
  void restoredValuesCompareAsNewOnesDo() {
    assertThat(
            sql.select(
                "kinds(int(id), id + 1), kinds(if(id < 3, -0.0D, 0.0D)), alike(id, 2),"
                    + " indexed(string(5 - id), id), kinds(DISTINCT string(id % 2))"
                    + NUMBERS))
        .isEqualTo("7, 1, 1, [5, 4, 3, 2, 1, 0], 2");
  }

  @Test
  void noRowsAndNoType() {
    assertThat(
            sql.select(
                "indexed(id, NULL), kinds(), newest(struct(id AS version)) FILTER (WHERE id < 0)"
                    + " FROM range(0, 2, 1, 2)"))
        .matches("\\[(null|NULL), \\1], 0, null");
  }

  @Test
  void inAWindow() {
    assertThat(sql.select("kinds(string(id div 2)) OVER (ORDER BY id)" + NUMBERS))
        .isEqualTo("1; 1; 2; 2; 3; 3");
  }

  @Test
  void thePortablePathRefusesStateOfAVariable() {
    SparkSession spark = Mode.PORTABLE.bare();
    assertThatThrownBy(() -> PROJECT.helper("indexed", col("id"), col("id")))
        .hasMessageContaining("indexed: aggregates whose state has a type variable");
    assertThat(Sql.text(spark.range(3).agg(PROJECT.helper("alike", col("id"), expr("2L")))))
        .isEqualTo("1");
  }

  @Test
  void aHashSetTakesCollidingValuesThatHaveNoOrder() {
    assertThat(
            PROJECT
                .registerIn(Mode.DIRECT.bare())
                .rows("SELECT kinds(map(id, id)) FROM range(0, 11, 1, 1)"))
        .isEqualTo("11");
  }

  @Test
  void aStreamRestartsOnlyWithTheSameTypes() throws IOException, TimeoutException {
    Path folder = UserProject.temporaryFolder();
    assertThat(stream(folder, 1, "string(id)")).isEqualTo("[0,'[1]']");
    assertThat(stream(folder, 2, "string(id)")).isEqualTo("[0,'[1, 2]']");
    assertThatThrownBy(() -> stream(folder, 3, "double(id)"))
        .hasStackTraceContaining("indexed: the stored state does not have the name");
  }

  /** Starts the query, and gives its output once a number has arrived. */
  private String stream(Path folder, long number, String value)
      throws IOException, TimeoutException {
    Column values = PROJECT.helper("indexed", col("id"), expr(value)).cast("string");
    return String.join(
        ";",
        FileStreams.aggregate(
            folder,
            Mode.DIRECT.bare().range(number, number + 1),
            ids -> ids.groupBy(expr("id div 100")).agg(values)));
  }
}
