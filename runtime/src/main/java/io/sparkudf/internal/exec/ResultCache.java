package io.sparkudf.internal.exec;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One task's results of one call, of which it drops the least recently used. It holds SQL values,
 * which no method ever sees, and is bounded in entries and in bytes.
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

  private final Map<Object, Entry> entries = new LinkedHashMap<>(16, 0.75f, true);
  private final Keys<A> keys;
  private final Function<A, @Nullable Object> compute;
  private final int capacity;
  private long bytes;

  public ResultCache(int capacity, Keys<A> keys, Function<A, @Nullable Object> compute) {
    this.capacity = capacity;
    this.keys = keys;
    this.compute = compute;
  }

  public @Nullable Object get(A arguments) {
    Object probe = keys.probe(arguments);
    if (probe == null) {
      return compute.apply(arguments);
    }
    Entry known = entries.get(probe);
    if (known != null) {
      return known.result == null ? null : keys.handOut(known.result);
    }
    Object key = keys.keep(probe);
    Object result = compute.apply(arguments);
    put(key, result);
    return result;
  }

  /** Whether {@link #get} would make no call. */
  public boolean has(A arguments) {
    return entries.containsKey(keys.probe(arguments));
  }

  /** Takes the result of a call that was made elsewhere. */
  public void remember(A arguments, @Nullable Object result) {
    Object probe = keys.probe(arguments);
    if (probe != null && entries.get(probe) == null) {
      put(keys.keep(probe), result);
    }
  }

  private void put(Object key, @Nullable Object result) {
    Object stored = result == null ? null : keys.store(result);
    long weight = ENTRY_BYTES + keys.weigh(key) + keys.weigh(stored);
    if (weight > MAX_BYTES) {
      return;
    }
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
