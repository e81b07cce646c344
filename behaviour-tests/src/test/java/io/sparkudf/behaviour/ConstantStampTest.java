package io.sparkudf.behaviour;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.sparkudf.internal.bind.Binding;
import io.sparkudf.internal.bind.Overloads;
import io.sparkudf.internal.bind.SqlFunction;
import io.sparkudf.internal.spi.Body;
import io.sparkudf.internal.state.Groups;
import io.sparkudf.internal.state.ScalarCodecs;
import io.sparkudf.internal.types.Sessions;
import java.util.List;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A state's stamp covers the value of each constant from Java, and nothing else of it. */
class ConstantStampTest {
  /** A name, a type, two spellings of one value, and another value. */
  private static final List<String> KINDS =
      """
      Parsed | Limit | new Limit(1) | new Limit(1) | new Limit(2)
      Flags | Pattern | Pattern.compile("a") | Pattern.compile("a") | Pattern.compile("a", Pattern.CASE_INSENSITIVE)
      ParsedClass | Range | new Range(1) | new Range(1).hashed() | new Range(2)
      Renamed | Bean | new Bean(1) | new Bean(1) | new Bean(2)
      Strategy | Op | new Least() | new Least() | new Most()
      Reference | Op | (Op) Math::min | (Op) Math::min | (Op) Math::max
      Captured | Op | plus(1) | plus(1) | plus(2)
      Cycle | Object[] | ring(1, 2) | ring(1, 2) | ring(2, 1)
      Library | Multimap<Long, String> | ImmutableSetMultimap.of(1L, "a", 2L, "b") | ImmutableSetMultimap.of(2L, "b", 1L, "a") | ImmutableSetMultimap.of(1L, "a", 2L, "c")
      Bitmap | RoaringBitmap | RoaringBitmap.bitmapOf(1) | RoaringBitmap.bitmapOf(1) | RoaringBitmap.bitmapOf(256)
      Singleton | Op | Counted.ONE | Counted.ONE | new Most()
      Filter | Object | filter(1) | filter(1) | filter(2)
      Graph | Object | graph(1, 0) | graph(-1, 0) | graph(1, 1)
      """
          .lines()
          .toList();

  private static final UserProject PROJECT =
      UserProject.of(
          """
          import com.google.common.collect.*;
          import java.io.Serializable;
          import java.util.regex.Pattern;
          import java.util.stream.Stream;
          import org.roaringbitmap.RoaringBitmap;
          public record Limit(long most) implements Serializable {
            @FromSql static Limit parse(String text) { return new Limit(Long.parseLong(text)); }
          }
          @FromSql static Pattern compile(String pattern) { return Pattern.compile(pattern); }
          public static class Range implements Serializable { final long most; transient int hash; Range(long most) { this.most = most; }
            Range hashed() { hash = super.hashCode(); return this; }
            @FromSql static Range parse(String text) { return new Range(Long.parseLong(text)); }
          }
          public static class Bean implements Serializable { @SqlName("limit") public long most; public Bean() {} Bean(long most) { this.most = most; } }
          public interface Op extends LongBinaryOperator, Serializable {}
          static class Least implements Op { public long applyAsLong(long a, long b) { return Math.min(a, b); } }
          static class Most implements Op { public long applyAsLong(long a, long b) { return Math.max(a, b); } }
          static class Counted extends Least { static final Counted ONE = new Counted(); Object readResolve() { return ONE; } }
          static Object filter(long n) { var f = com.google.common.hash.BloomFilter.create(com.google.common.hash.Funnels.longFunnel(), 9); f.put(n); return f; }
          static class Vertex implements Serializable { int id; Set<Vertex> next = new LinkedHashSet<>(); }
          static Object graph(int order, int extra) {
            List<Vertex> all = Stream.generate(Vertex::new).limit(30).toList();
            for (int i = 0; i < 30; i++) { all.get(i).id = i; for (int j = 0; j < 29 + extra; j++) all.get(i).next.add(all.get((i + (order > 0 ? j : 28 - j)) % 30)); }
            return all.get(0);
          }
          static Op plus(long n) { return (a, b) -> a + b + n; }
          static Object[] ring(long a, long b) { Object[] r = {null, a, null, b}; r[0] = r[2] = r; return r; }
          """
              + KINDS.stream().map(ConstantStampTest::source).collect(joining()));

  private static String source(String kind) {
    return """
    @SparkAggregate static class By%1$s { long n; By%1$s(%2$s constant) {} void add() {} void merge(By%1$s o) {} long result() { return n; } }
    public static Object by%1$s(int which) { return which == 0 ? %3$s : which == 1 ? %4$s : %5$s; }
    """
        .formatted((Object[]) kind.split(" \\| ", -1));
  }

  static List<String> names() {
    return KINDS.stream().map(kind -> kind.substring(0, kind.indexOf(' '))).toList();
  }

  @ParameterizedTest
  @MethodSource("names")
  void itChangesOnlyWithTheValue(String name) throws IllegalAccessException {
    assertThat(stamp(name, 0)).as(name).isEqualTo(stamp(name, 1)).isNotEqualTo(stamp(name, 2));
  }

  private static long stamp(String name, int which) throws IllegalAccessException {
    Class<?> type = PROJECT.load("FunctionsUdfs$By" + name + "Body");
    Body body = (Body) FieldUtils.readStaticField(type, "INSTANCE", true);
    Object[] constants = {PROJECT.call("Functions", "by" + name, which)};
    SqlFunction function = new SqlFunction("count", List.of(body), false).withConstants(constants);
    Binding binding =
        Overloads.choose(function, List.of(), Sessions.settingsOf(null))
            .bind(function, requireNonNull(function.fixedConstants()));
    return new Groups(binding, variable -> ScalarCodecs.of(Long.class)).stampWord();
  }
}
