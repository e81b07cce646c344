package io.sparkudf.behaviour;

import static java.util.stream.Collectors.joining;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * An aggregate gives after a shuffle what one instance gives in a loop, whatever its state holds.
 */
class StateKindsTest {
  private static final String HELPERS =
      """
      import com.google.common.collect.*;
      import java.util.concurrent.*;
      import java.util.concurrent.atomic.*;
      import org.apache.commons.math3.stat.descriptive.*;
      import org.apache.datasketches.hll.*;
      import org.roaringbitmap.RoaringBitmap;
      public static class Moments { public long n; public double variance; public double variance() { return variance / (n - 1); } }
      public static class Least { private long min = Long.MAX_VALUE; private boolean set;
        public long getMin() { return set ? min : 0; } public void setMin(long m) { min = m; set = true; } }
      public static final class Money { private final long amount; private Money(long cents) { amount = cents; }
        public static Money dollars(long amount) { return new Money(100 * amount); } public static Money cents(long cents) { return new Money(cents); }
        public long getAmount() { return amount; } }
      public sealed interface Sign { long n(); static Sign of(long n) { return new Plus(n); } }
      public record Plus(long n) implements Sign {} public record Minus(long n) implements Sign {}
      static class Bounded extends ArrayList<Long> { final int limit; Bounded(int limit) { this.limit = limit; }
        @Override public boolean add(Long x) { super.add(x); sort(null); if (size() > limit) remove(0); return true; } }
      static class Counting extends AbstractList<Long> { long seen; public Long get(int i) { return seen; } public int size() { return 1; } }
      static class Cell { long n; }
      static class Reused { final long n; Reused(long n) { this.n = n; }
        static final ThreadLocal<long[]> BUFFER = ThreadLocal.withInitial(() -> new long[1]);
        @ToSql long[] write() { BUFFER.get()[0] = n; return BUFFER.get(); } @FromSql static Reused read(long[] a) { return new Reused(a[0]); } }
      static class Trie { final Map<Character, Trie> next = new TreeMap<>(); Trie parent; int ends;
        Trie child(char c) { Trie t = next.computeIfAbsent(c, k -> new Trie()); t.parent = this; return t; }
        void addAll(Trie o) { ends += o.ends; o.next.forEach((c, t) -> child(c).addAll(t)); }
        public String toString() { return ends + "" + next + next.values().stream().allMatch(t -> t.parent == this); } }
      static class Top { final PriorityQueue<Long> heap = new PriorityQueue<>(Comparator.comparing(x -> -x));
        void add(long x) { heap.add(x); if (heap.size() > 2) heap.poll(); } public String toString() { return "" + new TreeSet<>(heap); } }
      static class Cached { long n; transient StringBuilder buffer = new StringBuilder(); }
      record Copying(List<Long> all) { Copying { all = new ArrayList<>(all); } }
      static class OfPlainParent extends Cell implements java.io.Serializable { long own; private void readObject(java.io.ObjectInputStream in) throws Exception { in.defaultReadObject(); } }
      public static class External implements java.io.Externalizable { long n;
        public void writeExternal(java.io.ObjectOutput out) throws java.io.IOException { out.writeLong(n); } public void readExternal(java.io.ObjectInput in) throws java.io.IOException { n = in.readLong(); } }
      public static class OfExternal extends External { long own; }
      static class Chain { Chain next; }
      public abstract static class Zone implements java.io.Serializable { protected Object writeReplace() { return new ZoneName(); } }
      public static class FixedZone extends Zone { int offset = 1; }
      static class ZoneName implements java.io.Serializable { private Object readResolve() { return ZONES.get(0); } }
      static final List<Zone> ZONES = List.of(new FixedZone());
      static class Low { long one = 1; final Queue<Long> heap = new PriorityQueue<>((a, b) -> Long.compare(a, b)); final Set<Long> set = new TreeSet<>((a, b) -> Long.compare(a, one * b)); }
      static class High extends Low { final Queue<Long> heap = new PriorityQueue<>((a, b) -> Long.compare(b, a)); final Set<Long> set = new TreeSet<>((a, b) -> Long.compare(one * b, a)); }
      static final Comparator<Long> DOWN = (a, b) -> Long.compare(b, a);
      """;

  /** A name, the fields, and the bodies of {@code add(x)}, {@code merge(o)} and {@code result}. */
  private static final List<String> KINDS =
      """
      namesake | Moments m = new Moments(); | m.n++; m.variance += x; | m.n += o.m.n; m.variance += o.m.variance; | m.variance()
      accessors | Least l = new Least(); | l.setMin(l.set ? Math.min(l.min, x) : x); | if (o.l.set) add(o.l.min); | l.getMin()
      factories | Money m = Money.cents(0); | m = Money.cents(m.getAmount() + x); | add(o.m.getAmount()); | m.getAmount()
      subclasses | Sign s = new Minus(0); | s = new Minus(s.n() + x); | if (o.s instanceof Minus) add(o.s.n()); | s
      nullOptional | Optional<Long> least; | least = Optional.of(least == null ? x : Math.min(x, least.get())); | if (o.least != null) add(o.least.get()); | least
      boundedLists | Map<Long, List<Long>> m = new TreeMap<>(); | m.computeIfAbsent(x % 2, k -> new Bounded(2)).add(x); | o.m.forEach((k, v) -> m.merge(k, v, (a, b) -> { b.forEach(a::add); return a; })); | m
      anyCase | Map<Long, Map<String, Long>> m = new TreeMap<>(); | m.computeIfAbsent(0L, k -> new org.apache.commons.collections4.map.CaseInsensitiveMap<>()).merge("a", x, Long::sum); | o.m.forEach((k, v) -> m.merge(k, v, (a, b) -> { a.merge("A", b.get("A"), Long::sum); return a; })); | m
      setFromMap | Set<Long> s; | if (s == null) s = Collections.newSetFromMap(new TreeMap<>(DOWN)); s.add(x); | if (s == null) s = o.s; else if (o.s != null) s.addAll(o.s); | s
      abstractList | final Counting c = new Counting(); | c.seen += x; | add(o.c.seen); | c
      heldTwice | List<Cell> list = new ArrayList<>(); Map<String, Cell> map = new HashMap<>(); | if (list.isEmpty()) { list.add(new Cell()); map.put("", list.get(0)); } map.get("").n += x; | if (list.isEmpty()) { list = o.list; map = o.map; } else if (!o.list.isEmpty()) add(o.list.get(0).n); | list.get(0).n
      reusedArray | final Map<Long, Reused> m = new TreeMap<>(); | m.put(x, new Reused(x)); | m.putAll(o.m); | m.values().stream().map(r -> r.n).toList()
      privatePrimitives | private long sum; private boolean any; private float half; private char last; private final int k = 2; | sum += k * x; any = true; half += x / 2f; last = 'z'; | sum += o.sum; any = any ? any : o.any; half += o.half; last = (char) Math.max(last, o.last); | sum + " " + any + half + last
      builder | private final StringBuilder text = new StringBuilder(); | text.append(x); | text.append(o.text); | text.chars().sum()
      bits | private final BitSet bits = new BitSet(640); | bits.set((int) (x * 31 % bits.size())); | if (o.bits.size() == 640) bits.or(o.bits); | bits
      atomics | private final AtomicLong n = new AtomicLong(); final LongAdder sum = new LongAdder(); final Object lock = new Object(); | n.incrementAndGet(); sum.add(x); | n.addAndGet(o.n.get()); sum.add(o.sum.sum()); | n + " " + sum
      statistics | private final DoubleSummaryStatistics s = new DoubleSummaryStatistics(); | s.accept(x); | s.combine(o.s); | s
      roaring | private final RoaringBitmap r = new RoaringBitmap(); | r.add((int) x); | r.or(o.r); | r
      trie | final Trie root = new Trie(); | Trie t = root; for (char c : ("" + x).toCharArray()) t = t.child(c); t.ends++; | root.addAll(o.root); | root
      sortedInside | Map<Long, Map<Long, Long>> m = new HashMap<>(); | m.computeIfAbsent(x % 2, k -> new TreeMap<>()).put(-x, x); | o.m.forEach((k, v) -> m.merge(k, v, (a, b) -> { a.putAll(b); return a; })); | m
      heaps | Map<Long, Queue<Long>> m = new HashMap<>(); | m.computeIfAbsent(x % 2, k -> new PriorityQueue<>(Comparator.reverseOrder())).add(x); | o.m.forEach((k, v) -> m.merge(k, v, (a, b) -> { a.addAll(b); return a; })); | m.values().stream().map(Queue::peek).toList()
      helpersWithLambdas | final Map<Long, Top> m = new HashMap<>(); | m.computeIfAbsent(x % 2, k -> new Top()).add(x); | o.m.forEach((k, v) -> m.merge(k, v, (a, b) -> { b.heap.forEach(a::add); return a; })); | m
      billions | final Multiset<String> m = HashMultiset.create(); | m.add("a", 50_000_000); | m.add("a", o.m.count("a")); | m.count("a")
      multimap | final Multimap<Long, Long> m = TreeMultimap.create(DOWN, DOWN); | m.put(x % 3, x); | m.putAll(o.m); | m
      table | final Table<Long, Long, Long> t = TreeBasedTable.create(); | t.put(x % 2, x, x); | t.putAll(o.t); | t
      primitiveMap | final it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap m = new it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap(); | m.addTo(x % 3, x); | o.m.forEach((k, v) -> m.addTo(k, v)); | new TreeMap<>(m)
      commonsMath | final DescriptiveStatistics s = new DescriptiveStatistics(); | s.addValue(x); | for (double v : o.s.getValues()) s.addValue(v); | s.getPercentile(50)
      sketch | Union u = new Union(8); | u.update(x); | u.update(o.u.getResult()); | Math.round(u.getEstimate())
      enums | final EnumMap<DayOfWeek, long[]> m = new EnumMap<>(DayOfWeek.class); final EnumSet<Month> s = EnumSet.noneOf(Month.class); | m.computeIfAbsent(DayOfWeek.MONDAY.plus(x), k -> new long[1])[0]++; s.add(Month.MAY.plus(x)); | o.m.forEach((k, v) -> m.computeIfAbsent(k, d -> new long[1])[0] += v[0]); s.addAll(o.s); | m.get(DayOfWeek.MONDAY)[0] + "" + s
      recent | final int n = 1 + 2; final Map<Long, Long> m = new LinkedHashMap<>(4, 1, true) { protected boolean removeEldestEntry(Map.Entry<Long, Long> e) { return size() > n; } }; | m.put(x, x); | m.putAll(o.m); | m.size()
      byOtherField | final Map<Long, Long> ranks = new HashMap<>(); final Set<Long> byRank = new TreeSet<>(Comparator.comparing(x -> ranks.get(x))); | ranks.put(x, -x); byRank.add(x); | if (o.byRank.containsAll(o.ranks.keySet())) o.byRank.forEach(this::add); | byRank
      view | final Map<Long, Long> m = new TreeMap<>(); final transient Set<Long> keys = m.keySet(); | m.put(x, x); | o.keys.forEach(this::add); | keys
      formatterView | final StringBuilder b = new StringBuilder(); final transient Formatter f = new Formatter(b); | f.format("x"); | b.append(o.f.toString()); | b.length()
      deeperWrapper | final long[] raw = {0}; final transient List<List<List<Long>>> v = List.of(List.of(it.unimi.dsi.fastutil.longs.LongArrayList.wrap(raw))); | raw[0] += x; | add(o.v.get(0).get(0).get(0)); | raw[0]
      deepView | final Long[] raw = {0L}; final transient List<List<List<Long>>> v = List.of(List.of(Arrays.asList(raw))); | raw[0] += x; | add(o.v.get(0).get(0).get(0)); | raw[0]
      streamView | final byte[] raw = {0}; final transient java.io.ByteArrayInputStream in = new java.io.ByteArrayInputStream(raw); | raw[0]++; | raw[0] += o.in.read(); | raw[0]
      andThen | final long[] raw = {0}; final transient LongUnaryOperator get = twice(raw); static LongUnaryOperator twice(long[] r) { LongUnaryOperator f = z -> r[0]; return f.andThen(z -> z); } | raw[0] += x; | add(o.get.applyAsLong(0)); | raw[0]
      matcher | final StringBuilder b = new StringBuilder(); final transient java.util.regex.Matcher f = java.util.regex.Pattern.compile("x+").matcher(b); | b.append("x"); | if (o.f.reset().find()) b.append(o.f.group()); | b.length()
      viewOfAHelper | static class H { List<Long> all = new ArrayList<>(); int size() { return all.size(); } } final H h = new H(); final transient IntSupplier size = h::size; | h.all.add(x); | h.all.addAll(o.h.all.subList(0, o.size.getAsInt())); | h.size()
      descendingView | final TreeSet<Long> s = new TreeSet<>(); final transient Set<Long> down = s.descendingSet(); | s.add(x); | s.addAll(o.down); | down
      hiddenFields | final High h = new High(); final Low l = h; | List.of(h.heap, l.heap, h.set, l.set).forEach(each -> each.add(x)); | if (!o.h.heap.isEmpty()) List.of(o.h.heap, o.l.heap, o.h.set, o.l.set).forEach(each -> add(each.iterator().next())); | List.of(h.heap.peek(), l.heap.peek())
      splittable | final SplittableRandom r = new SplittableRandom(1); long n; | r.nextLong(); n++; | if (o.r.longs().skip(1).findFirst().getAsLong() == new SplittableRandom(1).longs().skip(o.n + 1).findFirst().getAsLong()) for (long i = 0; i < o.n; i++) add(0); | n
      json | final List<Object> l = new ArrayList<>(); final Multimap<Long, Object> m = ArrayListMultimap.create(); | l.add(com.fasterxml.jackson.databind.node.LongNode.valueOf(x)); m.put(x, ImmutableSet.of(x, -1L)); m.get(x).forEach(s -> ((ImmutableSet<?>) s).asList()); | l.addAll(o.l); m.putAll(o.m); | l.stream().filter(n -> n instanceof com.fasterxml.jackson.databind.node.LongNode).count() + " " + m.size()
      lookedUp | final Queue<Zone> zones = new LinkedBlockingQueue<>(); | zones.add(ZONES.get(0)); | zones.addAll(o.zones); | zones.stream().filter(z -> z == ZONES.get(0)).count()
      nestedTransient | Cached c = new Cached(); | c.n += c.buffer.append(x).length() > 0 ? x : 0; | o.c.buffer.setLength(0); c.n += o.c.n; | c.n
      sentinels | static final Cell NONE = new Cell(); static final String NO = "no"; Object cell = NONE; Cell other; String text; BigDecimal zero; | other = NONE; text = NO; zero = BigDecimal.ZERO; | if (o.cell == NONE && o.other == NONE && o.text == NO && o.zero == BigDecimal.ZERO) add(0); | text
      defensiveCopy | Copying c = new Copying(List.of()); | c.all().add(x); | c.all().addAll(o.c.all()); | new TreeSet<>(c.all())
      originOfTheTask | final long origin = org.apache.spark.TaskContext.getPartitionId(); final long[] last = {-9}; | last[0] = x - origin; | if (o.last[0] + o.origin > last[0] + origin && o.last[0] != -9) add(o.last[0] + o.origin); | last[0] + origin
      clock | final Calendar made = Calendar.getInstance(); final java.text.SimpleDateFormat unused = new java.text.SimpleDateFormat(); final long[] at = {System.currentTimeMillis()}; long n; | n++; | n += o.n; | n
      setOfTheTask | final Set<Long> ids = new LinkedHashSet<>(org.apache.spark.TaskContext.getPartitionId() == 0 ? List.of(1L, 2L) : List.of(2L, 1L)); long n; | n += ids.contains(x) ? 1 : 0; | n += o.n; | n
      randomSeed | final long seed = new Random().nextLong(); final long[] masked = {seed}; | masked[0] += x; | add(o.masked[0] - o.seed); | masked[0] - seed
      formatter | final java.time.format.DateTimeFormatter f = java.time.format.DateTimeFormatter.ofPattern("dd"); final java.util.regex.Pattern p = java.util.regex.Pattern.compile("1"); long n; | n += p.matcher(f.format(LocalDate.ofEpochDay(x))).find() ? 1 : 0; | n += o.n; | n
      besideASerialForm | OfPlainParent p = new OfPlainParent(); External e = new OfExternal(); | p.n += x; p.own++; e.n += x; ((OfExternal) e).own++; | p.n += o.p.n; p.own += o.p.own; e.n += o.e.n; ((OfExternal) e).own += ((OfExternal) o.e).own; | List.of(p.n, p.own, e.n, ((OfExternal) e).own)
      bags | final Multiset<Long> m = TreeMultiset.create(DOWN); final Collection<Long> b = new org.apache.commons.collections4.bag.TreeBag<>(); | m.add(x % 3); b.add(x % 3); | m.addAll(o.m); if (o.b.size() == o.m.size()) b.addAll(o.b); | m + "" + b
      readOnlyView | final List<Cell> all = new ArrayList<>(); final List<Cell> shown = Collections.unmodifiableList(all); | all.add(new Cell()); | if (o.all.add(new Cell())) all.addAll(o.shown.subList(1, o.shown.size())); | shown.size()
      loggerAndScratch | static final org.slf4j.Logger LOG = org.slf4j.LoggerFactory.getLogger("t"); static final Comparator<Long> UP = Comparator.comparing(x -> x); transient org.slf4j.Logger log = LOG; final transient com.fasterxml.jackson.databind.ObjectMapper json = new com.fasterxml.jackson.databind.ObjectMapper(); final Multiset<Long> m = TreeMultiset.create(UP.reversed()); | m.add(x % 3); | m.addAll(o.m); | m
      longChain | Chain head; int length() { int n = 0; for (Chain c = head; c != null; c = c.next) n++; return n; } void grow(long n) { for (; n > 0; n--) { Chain c = new Chain(); c.next = head; head = c; } } | grow(2_000); | grow(o.length()); | length()
      """
          .lines()
          .toList();

  private static final UserProject PROJECT =
      UserProject.of(
          HELPERS + KINDS.stream().map(StateKindsTest::aggregate).collect(joining("\n")));

  private static final int ROWS = 24;

  static String aggregate(String kind) {
    return """
    @SparkAggregate(name = "%1$s") public static class Of_%1$s { %2$s public void add(long x) { %3$s } \
    void merge(Of_%1$s o) { %4$s } public String result() { return "" + (%5$s); } }\
    """
        .formatted((Object[]) kind.split(" \\| ", -1));
  }

  private static List<String> names() {
    return KINDS.stream().map(kind -> kind.substring(0, kind.indexOf(' '))).toList();
  }

  @ParameterizedTest
  @CsvSource({"DIRECT, 1", "DIRECT, 2", "PORTABLE, 1", "PORTABLE, 2"})
  void aShuffleChangesNoResult(Mode mode, int groups) throws ReflectiveOperationException {
    // The last of the four partitions is empty.
    Dataset<Long> rows = mode.bare().range(0, ROWS + ROWS / 3, 1, 4).where("id < " + ROWS);
    Column[] calls =
        names().stream()
            .map(name -> PROJECT.helper(name, col("id")).as(name))
            .toArray(Column[]::new);
    Dataset<Row> results =
        groups == 1
            ? rows.select(calls)
            : rows.groupBy(expr("id % 2").as("k"))
                .agg(calls[0], Arrays.copyOfRange(calls, 1, calls.length));
    assertThat(results.collectAsList())
        .hasSize(groups)
        .allSatisfy(
            row -> {
              for (String name : names()) {
                assertThat(row.<String>getAs(name))
                    .as(name)
                    .isEqualTo(inALoop(name, groups == 1 ? 0 : row.getLong(0), groups));
              }
            });
  }

  private static Object inALoop(String name, long first, int step)
      throws ReflectiveOperationException {
    Class<?> type = PROJECT.load("Functions$Of_" + name);
    Object instance = type.getConstructor().newInstance();
    for (long x = first; x < ROWS; x += step) {
      type.getMethod("add", long.class).invoke(instance, x);
    }
    return type.getMethod("result").invoke(instance);
  }
}
