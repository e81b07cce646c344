package io.sparkudf.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.apache.spark.sql.Encoders;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** The ways in which an argument is built, and fields that a struct lacks. */
@ParameterizedClass
@EnumSource(names = {"DIRECT", "PORTABLE"})
record ImmutableClassTest(Mode mode) {
  private static final UserProject PROJECT =
      UserProject.of(
          """
          static class Open { public String name; public int age; public transient int seen = 1; }
          @SparkUdf static Open open(Open value) { value.age += value.seen; return value; }

          static final class Range {
            private final int start;
            private final int end;
            Range(int end, int start) {
              if (end < start) throw new IllegalArgumentException();
              this.start = start;
              this.end = end;
            }
            Range(String start, String end) { throw new AssertionError(); }
            int start() { return start; }
            int end() { return end; }
            Range start(int other) { throw new AssertionError(); }
            boolean isEmpty() { return start == end; }
          }
          @SparkUdf(tryVariant = true) static List<Range> ranges(List<Range> value) { return value; }

          abstract static class Pair<A, B> {
            abstract A left();
            abstract B right();
            static <X, Y> Pair<X, Y> of(X left, Y right) {
              return new Pair<>() { X left() { return left; } Y right() { return right; } };
            }
          }
          @SparkUdf static Pair<String, List<Long>> pair(Pair<String, List<Long>> value) { return value; }

          static final class Box<T> {
            private final T content;
            private final List<String> tags;
            private Box(T content, List<String> tags) { this.content = content; this.tags = tags; }
            T getContent() { return content; }
            List<String> getTags() { return tags; }
            static <T> Builder<T> builder() { return new Builder<>(null, null); }
            record Builder<T>(T content, List<String> tags) {
              Builder<T> withContent(T other) { return new Builder<>(other, tags); }
              Builder<T> tags(Collection<String> other) { return new Builder<>(content, List.copyOf(other)); }
              Box<T> build() { return new Box<>(content, tags); }
            }
          }
          @SparkUdf static Box<LocalDate> box(Box<LocalDate> value) { return value; }

          @interface NonNull {}
          static final class Guest {
            private String nick;
            private Integer age;
            private Integer seats = 1;
            Optional<String> getNick() { return Optional.ofNullable(nick); }
            Optional<Integer> getAge() { return Optional.ofNullable(age); }
            Optional<Integer> getSeats() { return Optional.ofNullable(seats); }
            void setNick(@NonNull String value) { nick = Objects.requireNonNull(value); }
            void setAge(int value) { age = value; }
            void setSeats(int value) { seats = value; }
            int getAndIncrement() { return seats++; }
          }
          @SparkUdf static Guest guest(Guest value) { return value; }

          record Partly(@SqlIgnore Thread owner, String name, @SqlIgnore long count, @SqlIgnore boolean flag) {}
          @SparkUdf static Partly partly(Partly value) { return value; }
          @SparkUdf static String showPartly(Partly value) { return value.toString(); }

          record Options(@SqlDefault("10") int max) {}
          @SparkUdf static int limitOf(Options options) { return options == null ? -1 : options.max(); }
          record Order(
              String firstName,
              @SqlDefault Optional<Double> discount,
              @SqlDefault("1") int count,
              @SqlDefault("NEW") Thread.State state,
              @SqlDefault("2024-01-31") LocalDate day) {}
          @SparkUdf static Order order(Order value) { return value; }
          """);

  private Sql sql() {
    return PROJECT.registerIn(mode.bare());
  }

  @Test
  void publicFields() {
    assertThat(sql().select("to_json(open(named_struct('age', 1, 'name', 'Ada', 'seen', 9)))"))
        .isEqualTo("{\"name\":\"Ada\",\"age\":2}");
  }

  @Test
  void aConstructorByItsParametersNames() {
    assertThat(sql().select("to_json(ranges(array(named_struct('start', 1, 'end', 2))))"))
        .isEqualTo("[{\"start\":1,\"end\":2,\"empty\":false}]");
  }

  @Test
  void aConstructorThatThrowsFailsItsRow() {
    String call = "ranges(array(named_struct('start', 2, 'end', 1)))";
    assertThat(sql().rowError(call))
        .contains("ranges: ", "IllegalArgumentException", "parameter value[]");
    assertThat(sql().select("try_" + call)).isEqualTo("null");
  }

  @Test
  void aStaticFactoryOfAnAbstractClass() {
    assertThat(sql().select("to_json(pair(named_struct('right', array(1), 'left', 'a')))"))
        .isEqualTo("{\"left\":\"a\",\"right\":[1]}");
  }

  @Test
  void aBuilderThatIsItselfImmutable() {
    assertThat(sql().select("box(named_struct('tags', array('a'), 'content', date'2024-01-31'))"))
        .isEqualTo("{2024-01-31, [a]}");
  }

  @Test
  void anIgnoredComponentHasJavasDefault() {
    String given = "(named_struct('name', 'Ada', 'count', 5))";
    assertThat(sql().select("partly" + given + ", showPartly" + given))
        .isEqualTo("{Ada}, Partly[owner=null, name=Ada, count=0, flag=false]");
  }

  @Test
  void anAbsentFieldHasItsDefaultAndANullStaysNull() {
    assertThat(
            sql()
                .select(
                    "order(named_struct('first_name', 'Ada')),"
                        + " order(named_struct('firstName', 'Ada', 'discount', 0.5, 'count', 2,"
                        + " 'state', NULL))"))
        .isEqualTo("{Ada, null, 1, NEW, 2024-01-31}, {Ada, 0.5, 2, null, 2024-01-31}");
  }

  @Test
  void aNullLeavesAnOptionalPropertyUnsetButNeverAtADefault() {
    String call = "guest(named_struct('nick', %s, 'age', %s, 'seats', %s))";
    assertThat(sql().select(call.formatted("'Al'", 3, 2) + ", " + call.formatted(null, null, 2)))
        .isEqualTo("{Al, 3, 2}, {null, null, 2}");
    assertThat(sql().rowError(call.formatted("'Al'", 3, null)))
        .contains("holds a NULL, which Java's property seats cannot");
  }

  @Test
  void filesMayLackAField() {
    Sql sql = sql();
    sql.spark()
        .read()
        .json(
            sql.spark()
                .createDataset(
                    List.of("{\"o\": {\"first_name\": \"Ada\", \"n\": 1}}"), Encoders.STRING()))
        .createOrReplaceTempView("lines");
    sql.parquet("files", "SELECT * FROM lines UNION ALL SELECT NULL");
    assertThat(sql.rows("SELECT order(o).discount, order(o).count FROM lines"))
        .isEqualTo("null, 1");
    assertThat(sql.rows("SELECT limitOf(o) FROM files").split("; ", -1))
        .containsExactlyInAnyOrder("10", "-1");
  }

  @Test
  void aMisspeltOrAmbiguousColumnIsAnError() {
    assertThat(sql().typeError("order(named_struct('frist_name', 'Ada'))"))
        .contains("firstName", "@SqlName", "@SqlDefault");
    assertThat(sql().typeError("order(named_struct('first_name', 'Ada', 'first__name', 'Bo'))"))
        .contains("more than one field");
  }
}
