package io.sparkudf.internal.exec;

import io.sparkudf.internal.bind.Callee;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.TaskContext;
import org.jspecify.annotations.Nullable;

/**
 * An instance that must be closed, or a lease on a shared one. It is closed exactly once, after its
 * owner has retired it and its last user has left, so no thread ever calls a closed instance.
 */
final class Resource {
  private static final int RETIRED = 1;
  private static final int ONE_USER = 2;
  private static final long NO_TASK = -1;

  private final Callee callee;
  private final long taskId;
  private final Object instance;
  private final AutoCloseable closer;
  private final AtomicInteger state = new AtomicInteger();
  private volatile boolean used;

  Resource(Callee callee, @Nullable TaskContext task, Object instance, AutoCloseable closer) {
    this.callee = callee;
    this.taskId = task == null ? NO_TASK : task.taskAttemptId();
    this.instance = instance;
    this.closer = closer;
  }

  Object instance() {
    return instance;
  }

  boolean belongsTo(@Nullable TaskContext task) {
    return task != null && task.taskAttemptId() == taskId;
  }

  /**
   * Whether the instance may be used: it is not retired, and has no users but the caller's own. If
   * so, {@link #leave} must follow.
   */
  boolean enter(int ownUsers) {
    if (!used) {
      used = true;
    }
    return state.compareAndSet(ownUsers * ONE_USER, (ownUsers + 1) * ONE_USER);
  }

  void leave() {
    if (state.addAndGet(-ONE_USER) == RETIRED) {
      close();
    }
  }

  /** No call is there to explain a failure, so this throws Spark's error itself. */
  void retire() {
    try {
      if (state.getAndUpdate(now -> now | RETIRED) == 0) {
        close();
      }
    } catch (SetUpException e) {
      throw SparkErrors.raise(callee, e);
    }
  }

  /** Whether it has had no user since this was last asked. */
  boolean hasBeenIdle() {
    boolean idle = !used && state.get() < ONE_USER;
    used = false;
    return idle;
  }

  private void close() {
    try {
      Closing.withoutInterrupt(closer);
    } catch (Exception e) {
      throw new SetUpException(
          callee.name(), "closing its instance threw " + Failures.nameOf(e), e);
    }
  }
}
