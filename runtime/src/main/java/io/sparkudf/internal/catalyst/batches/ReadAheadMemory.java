package io.sparkudf.internal.catalyst.batches;

import io.sparkudf.internal.exec.PerTask;
import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;
import org.apache.spark.TaskContext;

/**
 * The memory for the rows that a task has read ahead, with their arguments and results. Its steps
 * get equal shares, or the first would take it all and leave the next with batches of one row.
 */
final class ReadAheadMemory {
  private static final long MAX_BYTES = 64L << 20;
  private static final PerTask<ReadAheadMemory> OF_EACH_TASK = new PerTask<>();

  /** A step that a limit abandons never leaves, and holds its rows until it is collected. */
  private final Set<ReadAhead> steps = Collections.newSetFromMap(new WeakHashMap<>());

  private ReadAheadMemory() {}

  static ReadAheadMemory ofThisTask() {
    TaskContext task = TaskContext.get();
    return task == null
        ? new ReadAheadMemory()
        : OF_EACH_TASK.get(task, ReadAheadMemory.class, ReadAheadMemory::new);
  }

  synchronized void join(ReadAhead step) {
    steps.add(step);
  }

  synchronized void leave(ReadAhead step) {
    steps.remove(step);
  }

  synchronized long share() {
    return MAX_BYTES / Math.max(1, steps.size());
  }
}
