package io.sparkudf.behaviour;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.sparkudf.internal.catalyst.compat.Nodes;
import io.sparkudf.internal.catalyst.compat.Reflection;
import io.sparkudf.internal.catalyst.compat.Seqs;
import io.sparkudf.internal.catalyst.compat.Trees;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateFunction;
import org.apache.spark.sql.catalyst.expressions.aggregate.DeclarativeAggregate;
import org.apache.spark.sql.catalyst.expressions.aggregate.TypedImperativeAggregate;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.types.DataTypes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Drives aggregate functions as Spark's operators do, to see their state. */
class AggregateStateTest {
  private static final UserProject PROJECT =
      UserProject.of(
          """
          import io.sparkudf.behaviour.Show;
          import java.nio.*;
          public record Pair(String b, int a) {}
          public record Email(@ToSql String value) {}
          public static class Mean {
            public long count; public double sum;
            public double getRatio() { throw new AssertionError("Not state"); }
            @Override public String toString() { return count + "/" + sum; }
          }
          @SparkAggregate static class Everything {
            boolean z; byte b; short s; char c; int i; long l; float f; double d; Integer absent = 1;
            String text; CharSequence chars; BigDecimal decimal; BigInteger integer; UUID uuid; Thread.State state;
            byte[] bytes; ByteBuffer buffer; java.net.URI uri; ZoneId zone; Locale locale; Locale oddLocale; Currency currency;
            LocalDate date; LocalTime time; LocalDateTime local; Instant instant; ZonedDateTime zoned; OffsetDateTime offset;
            YearMonth month; Duration duration; Period period; java.sql.Date sqlDate; java.sql.Timestamp timestamp; Date legacy;
            long[] longs; double[][] matrix; float[] floats; char[] letters; Optional<Pair> pair; OptionalInt some; Email email; Mean mean;
            Map<Pair, List<String>> map; Vector vector;
            void add() {
              z = true; b = -128; s = 300; c = (char) 0xd800; i = Integer.MIN_VALUE; l = Long.MIN_VALUE; f = -0f; absent = null;
              d = Double.longBitsToDouble(0x7ff8000000000123L);
              text = "a" + c; chars = "b"; decimal = new BigDecimal("1.10E-50"); integer = BigInteger.TEN.pow(40).negate();
              uuid = new UUID(-1, 2); state = Thread.State.BLOCKED; bytes = new byte[] {1, -1};
              buffer = ByteBuffer.allocate(4).order(ByteOrder.LITTLE_ENDIAN).putShort((short) 7);
              uri = java.net.URI.create("a:b"); zone = ZoneId.of("Europe/Paris"); currency = Currency.getInstance("EUR");
              locale = Locale.forLanguageTag("zh-Hant-TW"); oddLocale = new Locale("en", "US", "x y");
              date = LocalDate.MAX; time = LocalTime.MAX; local = LocalDateTime.MIN; instant = Instant.MAX;
              zoned = LocalDateTime.parse("2024-10-27T02:30:00.000000001").atZone(zone).withLaterOffsetAtOverlap();
              offset = OffsetDateTime.MAX; month = YearMonth.of(-12345, 6); duration = Duration.ofNanos(-1); period = Period.of(1, 14, -3);
              sqlDate = new java.sql.Date(1); timestamp = new java.sql.Timestamp(-1001); timestamp.setNanos(999_000_001); legacy = timestamp;
              longs = new long[] {-1, 1L << 40}; matrix = new double[][] {{0.5}, null}; floats = new float[] {1.5f}; letters = new char[] {'x'};
              pair = Optional.of(new Pair(null, 1)); some = OptionalInt.of(3); email = new Email("e"); mean = new Mean(); mean.count = 2;
              map = Map.of(new Pair("k", 2), Arrays.asList("v", null)); vector = Vectors.sparse(3, new int[] {1}, new double[] {2});
            }
            void merge(Everything o) {}
            String result() {
              return Show.all(z, b, s, (int) c, i, l, f, Double.doubleToRawLongBits(d), absent, text.chars().toArray(), chars, decimal,
                  integer, uuid, state, bytes, buffer, buffer.toString(), buffer.order(), uri, zone, locale, oddLocale, currency, date, time,
                  local, instant, zoned, offset, month, duration, period, sqlDate.getTime(), timestamp, legacy, longs, matrix, floats,
                  letters, pair, some, email, mean, map, vector);
            }
          }
          record Item(String name) {}
          @SparkAggregate static class Ordered {
            final PriorityQueue<Item> byLength = new PriorityQueue<>(Comparator.comparing(item -> item.name().length()));
            PriorityQueue<Item> notFinal = new PriorityQueue<>(byLength.comparator().reversed());
            Set<String> sorted = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
            Map<Integer, TreeSet<String>> nested = new TreeMap<>();
            final Map<String, Integer> recent = new LinkedHashMap<>() {
              @Override protected boolean removeEldestEntry(Map.Entry<String, Integer> eldest) { return size() > 2; }
            };
            final List<Integer> fixedSize = Arrays.asList(0, 0);
            final Set<String> immutable = Set.of("x");
            List<String> replaced = List.of();
            final Deque<String> last = new ArrayDeque<>(List.of("start"));
            final long[] lengths = new long[4];
            HashMap<String, Integer> linked = new LinkedHashMap<>();
            Queue<String> bounded = new java.util.concurrent.ArrayBlockingQueue<>(2);
            Collection<Integer> distinct = new HashSet<>();
            Map<Integer, String> used = new LinkedHashMap<>(16, 0.75f, true);
            TreeSet<String> run = new TreeSet<>(), firstRun = run;
            final Map<String, Integer> ranks = new TreeMap<>(Comparator.reverseOrder());
            final Set<String> byRank = new TreeSet<>(Comparator.comparing(word -> ranks.getOrDefault(word, 0)));
            void add(String word) {
              used.put(word.length(), word); distinct.add(word.length()); linked.put(word, 1); while (!bounded.offer(word)) bounded.remove();
              if (word.equals("bb")) run = new TreeSet<>();
              run.add(word); ranks.put(word, -ranks.size()); byRank.add(word);
              byLength.add(new Item(word)); notFinal.add(new Item(word)); sorted.add(word); recent.put(word, 1);
              nested.computeIfAbsent(-word.length(), key -> new TreeSet<>()).add(word);
              fixedSize.set(0, fixedSize.get(0) + 1); replaced = List.of(word); last.poll(); last.add(word); lengths[word.length()]++;
            }
            void merge(Ordered o) {}
            String result() {
              return byLength + " " + notFinal + sorted + nested + recent + fixedSize + immutable + replaced + last + Arrays.toString(lengths)
                  + linked + bounded + run + firstRun + byRank + distinct + used;
            }
          }
          @SparkAggregate static class SharedTable {
            static final List<Item> TABLE = new ArrayList<>(List.of(new Item("a")));
            static final Item FIRST = TABLE.get(0);
            final List<Item> table = TABLE;
            void add() {}
            void merge(SharedTable o) {}
            boolean result() { return table.get(0) == FIRST; }
          }
          record Rule(String name, Set<Integer> codes) {}
          @ToSql static String write(java.util.regex.Pattern pattern) { return pattern.pattern(); }
          @FromSql static java.util.regex.Pattern read(String pattern) { return java.util.regex.Pattern.compile(pattern); }
          @SparkAggregate static class Configured {
            final Set<Long> ids, copy; final Map<String, Rule> rules; final java.util.regex.Pattern pattern;
            final List<String> used = new ArrayList<>();
            Configured(Set<Long> ids, Map<String, Rule> rules, java.util.regex.Pattern pattern) {
              this.ids = ids; this.copy = new TreeSet<>(ids); this.rules = rules; this.pattern = pattern;
            }
            void add() { used.add(pattern.pattern()); }
            void merge(Configured o) {}
            String result() { return ids.size() + " " + copy.size() + " " + rules.size() + used; }
          }
          @SparkAggregate static class Times {
            final long by; long sum;
            Times(long by) { this.by = by; }
            void add(long x) { sum += by * x; }
            void merge(Times o) { sum += o.sum; }
            long result() { return sum; }
          }
          @SparkAggregate static class NullKeys {
            final Map<Integer, Integer> numbers = new HashMap<>();
            Map<Email, Item> emails = new HashMap<>();
            void add() { numbers.put(null, 1); emails.put(null, null); }
            void merge(NullKeys o) { numbers.putAll(o.numbers); emails.putAll(o.emails); }
            String result() { return numbers + " " + emails; }
          }
          """);

  private final Sql sql = PROJECT.registerIn(Mode.DIRECT.sql().spark());

  private AggregateFunction function(String call) {
    LogicalPlan plan =
        sql.spark().sql("SELECT " + call + " FROM range(1)").queryExecution().optimizedPlan();
    return (AggregateFunction)
        Trees.find(Nodes.expressions(plan), AggregateFunction.class::isInstance).get(0);
  }

  @SuppressWarnings("unchecked")
  private TypedImperativeAggregate<Object> ofObjects(String call) {
    return (TypedImperativeAggregate<Object>) function(call);
  }

  /** Run with {@code -Dgoldens.update} to rewrite the file, which breaks users' checkpoints. */
  @Test
  void everyTypeComesBackExactlyFromTheBytesThatCheckpointsHold() throws IOException {
    TypedImperativeAggregate<Object> function = ofObjects("everything()");
    Object group = function.update(function.createAggregationBuffer(), null);
    if (Boolean.getBoolean("goldens.update")) {
      Files.writeString(
          golden(2),
          HexFormat.of().formatHex(function.serialize(group)).replaceAll(".{1,64}", "$0\n"));
    }
    assertThat(function.serialize(group)).isEqualTo(bytesOfFormat(2));
    for (int format = 1; format <= 2; format++) {
      assertThat(function.eval(function.deserialize(bytesOfFormat(format))))
          .isEqualTo(function.eval(group));
    }
  }

  private static Path golden(int format) {
    return Path.of(
        System.getProperty("project.root"),
        "behaviour-tests/src/test/resources/aggregate-state-" + format + ".hex");
  }

  private static byte[] bytesOfFormat(int format) throws IOException {
    return HexFormat.of().parseHex(Files.readString(golden(format)).replace("\n", ""));
  }

  @Test
  void primitiveStateHasTheWordsThatCheckpointsHold() {
    DeclarativeAggregate function = (DeclarativeAggregate) function("spread(id)");
    assertThat(function.aggBufferSchema().catalogString())
        .isEqualTo("struct<Spread_max:bigint,Spread_min:bigint,Spread:bigint>");
    assertThat(expressions(function, "initialValues").stream().map(word -> word.eval(null)))
        .containsExactly(Long.MIN_VALUE, Long.MAX_VALUE, 0xa9bb44e80b7a02a5L);
  }

  @Test
  void primitiveStateOfFormat1HasNoMask() throws NoSuchAlgorithmException {
    DeclarativeAggregate function = (DeclarativeAggregate) function("times(2, id)");
    byte[] layout = MessageDigest.getInstance("SHA-256").digest("sum:long".getBytes(UTF_8));
    long oldStamp = (ByteBuffer.wrap(layout).getLong() & ~0xffffL) | 0x1a5;
    List<Object> columns = new ArrayList<>();
    expressions(function, "initialValues").forEach(word -> columns.add(word.eval(null)));
    columns.addAll(List.of(42L, oldStamp));
    List<Expression> both = new ArrayList<>(expressions(function, "aggBufferAttributes"));
    both.addAll(expressions(function, "inputAggBufferAttributes"));
    Function<Expression, Object> evaluate =
        word ->
            Trees.rewrite(
                    word,
                    Attribute.class::isInstance,
                    column -> new Literal(columns.get(both.indexOf(column)), DataTypes.LongType))
                .eval(null);
    columns.set(0, evaluate.apply(expressions(function, "mergeExpressions").get(0)));
    assertThat(evaluate.apply(function.evaluateExpression())).isEqualTo(42L);
  }

  @Test
  void containersKeepTheirOrderWhereverTheStateIsSerialised() {
    List<TypedImperativeAggregate<Object>> rows =
        Stream.of("bb", "a", "ccc", "BB", "Aa", "d")
            .map(word -> ofObjects("ordered('" + word + "')"))
            .toList();
    TypedImperativeAggregate<Object> function = rows.get(0);
    Set<String> results = new HashSet<>();
    for (int cuts = 0; cuts < 1 << rows.size(); cuts++) {
      Object group = function.createAggregationBuffer();
      for (int i = 0; i < rows.size(); i++) {
        group = (cuts >> i & 1) == 0 ? group : function.deserialize(function.serialize(group));
        rows.get(i).update(group, null);
      }
      results.add(function.eval(group).toString());
    }
    assertThat(results)
        .singleElement()
        .asString()
        .contains("[a, Aa, bb, ccc, d]", "{Aa=1, d=1}[6, 0]")
        .endsWith(
            "{bb=1, a=1, ccc=1, BB=1, Aa=1, d=1}[Aa, d][Aa, BB, a, bb, ccc, d][][d, Aa, BB, ccc, a,"
                + " bb][1, 2, 3]{3=ccc, 2=Aa, 1=d}");
  }

  private TypedImperativeAggregate<Object> configured(String ids, String rules, String pattern) {
    return ofObjects(
        "configured(%s, map(%s), '%s')"
            .formatted(
                ids,
                rules.replaceAll("\\((\\d.*?)\\)", "named_struct('name', 'n', 'codes', array($1))"),
                pattern));
  }

  @Test
  void constantsAreNotStoredAndCannotBeReadWhereTheCodeCopiesThem() {
    TypedImperativeAggregate<Object> function =
        configured("sequence(1L, 3000L)", "'a', (1)", "secret");
    byte[] stored = function.serialize(function.update(function.createAggregationBuffer(), null));
    assertThat(stored).hasSizeLessThan(64);
    assertThat(new String(stored, UTF_8)).doesNotContain("secret");
    assertThat(function.eval(function.deserialize(stored))).hasToString("3000 3000 1[secret]");
  }

  @Test
  void theStampCoversTheConstantsValuesButNotTheOrderOfASetOrAMap() {
    TypedImperativeAggregate<Object> first =
        configured("array(1L, 2L)", "'a', (1, 2), 'b', (3)", "p");
    byte[] stored = first.serialize(first.createAggregationBuffer());
    TypedImperativeAggregate<Object> same = configured("array(2, 1)", "'b', (3), 'a', (2, 1)", "p");
    assertThat(same.eval(same.deserialize(stored))).hasToString("2 2 2[]");
    assertThat(
            List.of(
                configured("array(1L, 3L)", "'a', (1, 2), 'b', (3)", "p"),
                configured("array(1L, 2L)", "'a', (1), 'b', (2, 3)", "p"),
                configured("array(1L, 2L)", "'a', (1, 2), 'b', (3)", "q")))
        .allSatisfy(
            other ->
                assertThatThrownBy(() -> other.deserialize(stored))
                    .hasMessageContaining("a constant has changed"));
  }

  @Test
  void aMapKeepsItsNullKey() {
    assertThat(Sql.text(sql.spark().sql("SELECT nullKeys() FROM range(1)")))
        .isEqualTo("{null=1} {null=null}");
  }

  @Test
  void aContainerThatAllGroupsShareIsLeftAlone() {
    TypedImperativeAggregate<Object> function = ofObjects("sharedTable()");
    byte[] stored = function.serialize(function.createAggregationBuffer());
    assertThat(function.eval(function.deserialize(stored))).isEqualTo(true);
  }

  @ParameterizedTest
  @ValueSource(strings = {"CODEGEN_ONLY", "NO_CODEGEN"})
  void updateExpressionsThatRanOutOfOrderWouldFail(String factory)
      throws ReflectiveOperationException {
    DeclarativeAggregate function = (DeclarativeAggregate) function("count_nulls(id)");
    List<String> columns = List.of("CountNulls_nulls", "CountNulls_rows", "id");
    List<Expression> reversed = new ArrayList<>();
    for (Expression word : expressions(function, "updateExpressions").subList(0, 2)) {
      reversed.add(
          0,
          Trees.rewrite(
              word,
              Attribute.class::isInstance,
              column ->
                  new BoundReference(
                      columns.indexOf(((Attribute) column).name()), DataTypes.LongType, true)));
    }
    sql.spark().conf().set("spark.sql.codegen.factoryMode", factory);
    Method create =
        Reflection.first(
            UnsafeProjection.class.getMethods(),
            "create",
            method ->
                method.getName().equals("create")
                    && method.getParameterCount() == 1
                    && method.getParameterTypes()[0].getSimpleName().equals("Seq"));
    UnsafeProjection update = (UnsafeProjection) create.invoke(null, Seqs.toScala(reversed));
    assertThatThrownBy(() -> update.apply(new GenericInternalRow(new Object[] {3L, 10L, null})))
        .hasMessageContaining("out of order");
  }

  private static List<Expression> expressions(DeclarativeAggregate function, String which) {
    return Seqs.toJava(
        Reflection.invoke(Reflection.method(DeclarativeAggregate.class, which, 0), function));
  }
}
