package io.sparkudf.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.HashBasedTable;
import com.google.common.collect.HashBiMap;
import com.google.common.collect.HashMultiset;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.ImmutableSortedSet;
import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.Multimap;
import com.google.common.collect.Table;
import com.google.common.collect.TreeMultiset;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.longs.Long2LongOpenHashMap;
import it.unimi.dsi.fastutil.objects.Object2ObjectAVLTreeMap;
import it.unimi.dsi.fastutil.objects.Object2ObjectLinkedOpenHashMap;
import it.unimi.dsi.fastutil.objects.Object2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.objects.ObjectArrayList;
import it.unimi.dsi.fastutil.objects.ObjectOpenHashSet;
import it.unimi.dsi.fastutil.objects.ObjectRBTreeSet;
import java.time.Month;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.collections4.bag.TreeBag;
import org.apache.commons.collections4.list.GrowthList;
import org.apache.commons.collections4.list.TreeList;
import org.apache.commons.collections4.map.HashedMap;
import org.apache.commons.collections4.map.LRUMap;
import org.apache.commons.collections4.map.ListOrderedMap;
import org.apache.commons.collections4.queue.CircularFifoQueue;
import org.apache.commons.collections4.set.ListOrderedSet;
import org.roaringbitmap.RoaringBitmap;

/** The containers of the JDK and of three libraries, from which a random graph chooses. */
@SuppressWarnings({"JdkObsolete", "UnnecessaryStringBuilder"})
final class RandomContainers {
  /** Each orders any keys, by their texts. */
  static final List<Comparator<Object>> ORDERS =
      List.of(
          Comparator.comparing(Object::toString),
          Comparator.comparing(Object::toString).reversed(),
          Comparator.comparingInt(key -> key.toString().length()).thenComparing(Object::toString),
          (one, other) -> other.toString().compareTo(one.toString()),
          Comparator.nullsFirst(new ByText(-1)),
          new ByText(1));

  record ByText(int sign) implements Comparator<Object> {
    @Override
    public int compare(Object one, Object other) {
      return sign * one.toString().compareTo(other.toString());
    }
  }

  static final List<Function<Comparator<Object>, Collection<Object>>> LISTS =
      List.of(
          order -> new ArrayList<>(),
          order -> new ArrayList<>(),
          order -> new LinkedList<>(),
          order -> new CopyOnWriteArrayList<>(),
          order -> new java.util.Vector<>(),
          order -> Collections.synchronizedList(new ArrayList<>()),
          order -> new TreeList<>(),
          order -> new GrowthList<>(),
          order -> new ObjectArrayList<>());

  static final List<Function<Comparator<Object>, Collection<Object>>> SETS =
      List.of(
          order -> new HashSet<>(),
          order -> new LinkedHashSet<>(),
          TreeSet::new,
          ConcurrentSkipListSet::new,
          order -> Collections.newSetFromMap(new TreeMap<>(order)),
          order -> new ListOrderedSet<>(),
          order -> new ObjectOpenHashSet<>(),
          ObjectRBTreeSet::new);

  static final List<Function<Comparator<Object>, Collection<Object>>> BAGS =
      List.of(
          order -> new PriorityQueue<>(1, order),
          order -> new ArrayDeque<>(),
          order -> new ArrayBlockingQueue<>(9),
          order -> HashMultiset.create(),
          order -> LinkedHashMultiset.create(),
          TreeMultiset::create,
          TreeBag::new,
          order -> new CircularFifoQueue<>(2));

  static final List<Function<Comparator<Object>, Map<Object, Object>>> MAPS =
      List.of(
          order -> new HashMap<>(),
          order -> new LinkedHashMap<>(),
          order -> new LinkedHashMap<>(4, 0.75f, true),
          TreeMap::new,
          order -> new ConcurrentHashMap<>(),
          ConcurrentSkipListMap::new,
          order -> new LRUMap<>(2),
          order -> new HashedMap<>(),
          order -> new ListOrderedMap<>(),
          order -> new Object2ObjectOpenHashMap<>(),
          order -> new Object2ObjectLinkedOpenHashMap<>(),
          Object2ObjectAVLTreeMap::new);

  static final List<UnaryOperator<List<Object>>> FROM_LISTS =
      List.of(
          List::copyOf,
          ImmutableList::copyOf,
          Collections::unmodifiableList,
          list -> Arrays.asList(list.toArray()),
          list -> list.size() == 3 ? list.subList(0, 2) : list);

  static final List<UnaryOperator<Set<Object>>> FROM_SETS =
      List.of(
          Set::copyOf,
          ImmutableSet::copyOf,
          Collections::unmodifiableSet,
          set -> ImmutableSortedSet.copyOf(ORDERS.get(3), set));

  static final List<UnaryOperator<Map<Object, Object>>> FROM_MAPS =
      List.of(Map::copyOf, ImmutableMap::copyOf, Collections::synchronizedMap);

  /** Other objects, each made of a small number. */
  static final List<IntFunction<Object>> OTHERS =
      List.of(
          n -> BitSet.valueOf(new long[] {n, 1}),
          n -> new StringBuilder("a" + n),
          AtomicLong::new,
          n -> IntStream.range(0, n).asDoubleStream().summaryStatistics(),
          n -> EnumSet.of(Month.of(n + 1)),
          n -> new EnumMap<>(Map.of(Thread.State.NEW, n)),
          n -> Map.entry(n, "v"),
          n -> IntArrayList.of(n, 2),
          n -> new Long2LongOpenHashMap(new long[] {n}, new long[] {2}),
          n -> RoaringBitmap.bitmapOf(n, 100_000),
          n -> HashBiMap.create(Map.of(n, "v")),
          RandomContainers::multimap,
          RandomContainers::table);

  private RandomContainers() {}

  private static Object multimap(int n) {
    Multimap<Integer, String> multimap = ArrayListMultimap.create();
    multimap.putAll(n, List.of("b", "a"));
    return multimap;
  }

  private static Object table(int n) {
    Table<Integer, String, Long> table = HashBasedTable.create();
    table.put(n, "c", 1L);
    // This caches a view in a transient field.
    assertThat(table.cellSet()).hasSize(1);
    return table;
  }
}
