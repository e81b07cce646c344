package io.sparkudf.internal.exec;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.spark.TaskContext;
import org.apache.spark.util.TaskCompletionListener;

/** Values that all the calls and threads of a task share, one for each key, until the task ends. */
public final class PerTask<V> {
  private final Map<TaskContext, Map<Object, V>> byTask = new ConcurrentHashMap<>();
  private final Consumer<V> atTheEnd;

  public PerTask() {
    this(value -> {});
  }

  PerTask(Consumer<V> atTheEnd) {
    this.atTheEnd = atTheEnd;
  }

  public V get(TaskContext task, Object key, Supplier<V> create) {
    Map<Object, V> values = byTask.computeIfAbsent(task, unused -> new ConcurrentHashMap<>());
    V known = values.get(key);
    if (known != null) {
      return known;
    }
    V created = create.get();
    known = values.putIfAbsent(key, created);
    if (known != null) {
      return known;
    }
    // Spark calls this at once if the task has ended already.
    TaskCompletionListener end =
        ended -> {
          byTask.remove(task);
          atTheEnd.accept(created);
        };
    task.addTaskCompletionListener(end);
    return created;
  }
}
