package io.sparkudf.internal.exec;

import java.io.Serializable;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A value for each task, and for each thread of the driver. Every task deserialises its own holder,
 * so it nearly always has one thread. Unlike with a {@link ThreadLocal}, the value goes with the
 * holder and does not linger in a pooled thread.
 */
public final class TaskLocal<T> implements Serializable {
  private static final long serialVersionUID = 1L;

  private final transient Map<Thread, T> byThread =
      Collections.synchronizedMap(new WeakHashMap<>());

  // It needs no lock, since a thread takes as its own only an entry that it wrote itself.
  private transient @Nullable Entry<T> latest;

  public @Nullable T get() {
    Entry<T> entry = latest;
    Thread thread = Thread.currentThread();
    return entry != null && entry.thread == thread ? entry.value : byThread.get(thread);
  }

  /** The value that any thread set last, as far as this thread can see. */
  public @Nullable T latest() {
    Entry<T> entry = latest;
    return entry == null ? null : entry.value;
  }

  public T set(T value) {
    byThread.put(Thread.currentThread(), value);
    latest = new Entry<>(value);
    return value;
  }

  private Object readResolve() {
    return new TaskLocal<T>();
  }

  private static final class Entry<T> {
    final Thread thread = Thread.currentThread();
    final T value;

    Entry(T value) {
      this.value = value;
    }
  }
}
