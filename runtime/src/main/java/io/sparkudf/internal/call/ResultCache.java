package io.sparkudf.internal.call;

import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One task's latest results of one call. It holds SQL values, which no method ever sees, and is
 * bounded in entries and in bytes. While arguments do not repeat, it mostly stands aside.
 */
public final class ResultCache {
  /** How a path turns the arguments that it holds into a key. */
  public interface Keys {
    /** A key that may change at the next call, or null if these arguments have none. */
    @Nullable Object probe(Object arguments);

    /** A key equal to the probe that will never change. */
    Object keep(Object probe);

    /** About how many bytes a key or a result takes. */
    long weigh(@Nullable Object keyOrResult);
  }

  private static final long MAX_BYTES = 64L << 20;
  private static final int ENTRY_BYTES = 128;
  private static final Object NULL = new Object();

  /** A trial is long enough to fill the cache this many times. */
  private static final int FILLS_A_TRIAL = 2;

  private static final int MIN_TRIAL = 1024;
  private static final int MISSES_WORTH_A_HIT = 50;
  private static final int TRIALS_A_REST = 16;

  private final Map<Object, Object> results = new LinkedHashMap<>();
  private final Keys keys;
  private final int capacity;
  private final int trialLength;
  private long bytes;
  private int hits;
  private int misses;
  private long callsToSkip;

  ResultCache(int capacity, Keys keys) {
    this.capacity = capacity;
    this.keys = keys;
    this.trialLength = Math.max(MIN_TRIAL, FILLS_A_TRIAL * capacity);
  }

  @SuppressWarnings("ReferenceEquality")
  @Nullable Object get(Object arguments, Invocation invocation) {
    if (callsToSkip > 0) {
      callsToSkip--;
      return invocation.compute(arguments);
    }
    Object probe = keys.probe(arguments);
    if (probe == null) {
      return invocation.compute(arguments);
    }
    Object known = results.get(probe);
    if (known == null) {
      return miss(keys.keep(probe), invocation.compute(arguments));
    }
    if (hits < trialLength) {
      hits++;
    }
    return known == NULL ? null : known;
  }

  private @Nullable Object miss(Object key, @Nullable Object result) {
    Object stored = result == null ? NULL : result;
    long weight = weigh(key, stored);
    if (weight <= MAX_BYTES) {
      results.put(key, stored);
      bytes += weight;
      evictOldest();
    }
    if (++misses == trialLength) {
      callsToSkip = hits < misses / MISSES_WORTH_A_HIT ? (long) TRIALS_A_REST * trialLength : 0;
      hits = 0;
      misses = 0;
    }
    return result;
  }

  private void evictOldest() {
    Iterator<Map.Entry<Object, Object>> oldestFirst = results.entrySet().iterator();
    while (results.size() > capacity || bytes > MAX_BYTES) {
      Map.Entry<Object, Object> oldest = oldestFirst.next();
      bytes -= weigh(oldest.getKey(), oldest.getValue());
      oldestFirst.remove();
    }
  }

  private long weigh(Object key, Object stored) {
    return ENTRY_BYTES + keys.weigh(key) + keys.weigh(stored);
  }
}
