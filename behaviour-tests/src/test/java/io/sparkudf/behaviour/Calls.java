package io.sparkudf.behaviour;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;

/** Counts what functions do, which is possible since the executor shares this JVM. */
public final class Calls {
  private static final Map<String, AtomicInteger> COUNTS = new ConcurrentHashMap<>();

  private Calls() {}

  public static int count(String event) {
    return COUNTS.computeIfAbsent(event, key -> new AtomicInteger()).incrementAndGet();
  }

  /** How often an event has happened since this was last asked. */
  static int take(String event) {
    AtomicInteger count = COUNTS.remove(event);
    return count == null ? 0 : count.get();
  }

  static int peek(String event) {
    return COUNTS.getOrDefault(event, new AtomicInteger()).get();
  }

  static void reset() {
    COUNTS.clear();
  }

  /** Waits for what another thread is about to do. */
  static void await(BooleanSupplier condition) throws InterruptedException {
    for (int i = 0; i < 600 && !condition.getAsBoolean(); i++) {
      Thread.sleep(50);
    }
    assertThat(condition.getAsBoolean()).isTrue();
  }
}
