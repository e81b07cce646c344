package io.sparkudf.internal.exec;

import io.sparkudf.internal.spi.Signature;
import java.lang.ref.SoftReference;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One task's results of one call, of which it drops the least recently used. It holds SQL values,
 * which no method ever sees, and is bounded in entries and in bytes. Nothing bounds the number of
 * calls and tasks in a JVM, so the garbage collector may also empty it.
 *
 * @param <A> how a path holds a call's arguments
 */
public final class ResultCache<A> {
  /** How a path turns arguments into a key. */
  public interface Keys<A> {
    /** A key that may change at the next call, or null if these arguments have none. */
    @Nullable Object probe(A arguments);

    /** A key equal to the probe that will never change. */
    Object keep(Object probe);

    /** About how many bytes a key or a result takes. */
    long weigh(@Nullable Object keyOrResult);

    /** A result in a form that its first caller cannot change. */
    Object store(Object result);

    /** A stored result in a form that a later caller may change. */
    Object handOut(Object stored);
  }

  private static final long MAX_BYTES = 64L << 20;
  private static final int ENTRY_BYTES = 128;
  private static final int ENTRIES_OF_A_PURE_FUNCTION = 100_000;

  private final Keys<A> keys;
  private final Function<A, @Nullable Object> compute;
  private final int capacity;

  /** Null if every call is looked up. */
  private final @Nullable Payoff payoff;

  private SoftReference<Map<Object, Entry>> table = new SoftReference<>(null);
  private long bytes;

  /** How many calls are still to be made without a look-up. */
  private int pause;

  /** Whether a function has a cache on the direct path. */
  public static boolean serves(Signature function) {
    return function.cacheSize() > 0 || function.isPure();
  }

  /** With a {@code cacheSize} it is always used; with 0, only while that pays. */
  public ResultCache(int cacheSize, Keys<A> keys, Function<A, @Nullable Object> compute) {
    this.capacity = cacheSize > 0 ? cacheSize : ENTRIES_OF_A_PURE_FUNCTION;
    this.payoff = cacheSize > 0 ? null : new Payoff();
    this.keys = keys;
    this.compute = compute;
  }

  /** Whether the caller is to make this call itself, in place of {@link #get}. */
  public boolean skipsThisCall() {
    if (pause == 0) {
      return false;
    }
    pause--;
    return true;
  }

  /** Returns how many calls to skip from now on, for a caller that will count them itself. */
  public int takePause() {
    int calls = pause;
    pause = 0;
    return calls;
  }

  public @Nullable Object get(A arguments) {
    if (payoff != null && payoff.takesSample()) {
      long start = System.nanoTime();
      Object result = compute.apply(arguments);
      pause = payoff.pauseAfter(System.nanoTime() - start, entries().size());
      return result;
    }
    Object probe = keys.probe(arguments);
    if (probe == null) {
      return compute.apply(arguments);
    }
    Entry known = entries().get(probe);
    if (payoff != null) {
      payoff.lookedUp(keys.weigh(probe), known != null);
    }
    if (known != null) {
      return handOut(known);
    }
    Object result = compute.apply(arguments);
    // Copied only now, the key lies beside its result in memory, which a hit reads next.
    put(keys.keep(probe), result);
    return result;
  }

  /** Gives a remembered result, or else {@code unknown}, and makes no call. */
  public @Nullable Object getOrDefault(A arguments, Object unknown) {
    Entry known = entries().get(keys.probe(arguments));
    return known == null ? unknown : handOut(known);
  }

  private @Nullable Object handOut(Entry known) {
    return known.result == null ? null : keys.handOut(known.result);
  }

  /** Takes the result of a call that was made elsewhere, and gives a copy for one row to own. */
  public @Nullable Object remember(A arguments, @Nullable Object result) {
    Object probe = keys.probe(arguments);
    if (probe != null && entries().get(probe) == null) {
      put(keys.keep(probe), result);
    }
    return result == null ? null : keys.store(result);
  }

  /** No caller may keep the map during a call, or it could not be collected then. */
  private Map<Object, Entry> entries() {
    Map<Object, Entry> entries = table.get();
    if (entries == null) {
      // Keeping the order of use makes a hit much slower, and only a cacheSize promises it.
      entries = new LinkedHashMap<>(16, 0.75f, payoff == null);
      table = new SoftReference<>(entries);
      bytes = 0;
    }
    return entries;
  }

  private void put(Object key, @Nullable Object result) {
    Object stored = result == null ? null : keys.store(result);
    long weight = ENTRY_BYTES + keys.weigh(key) + keys.weigh(stored);
    if (weight > MAX_BYTES) {
      return;
    }
    Map<Object, Entry> entries = entries();
    entries.put(key, new Entry(stored, weight));
    bytes += weight;
    while (entries.size() > capacity || bytes > MAX_BYTES) {
      Iterator<Entry> leastRecentFirst = entries.values().iterator();
      bytes -= leastRecentFirst.next().weight;
      leastRecentFirst.remove();
    }
  }

  private static final class Entry {
    final @Nullable Object result;
    final long weight;

    Entry(@Nullable Object result, long weight) {
      this.result = result;
      this.weight = weight;
    }
  }
}
