package io.sparkudf.internal.call;

import static java.util.Objects.requireNonNull;

import io.sparkudf.SparkUdfException;
import java.util.concurrent.locks.ReentrantLock;
import org.apache.spark.TaskContext;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;

/**
 * What a function's set-up makes for one task: opened at the first call, closed at the task's end.
 */
final class Instance {
  private final String function;
  private final UdfMethod method;
  private final Constants constants;

  /** Without a task another thread may close the target, though never during a call. */
  private final @Nullable ReentrantLock driverLock =
      TaskContext.get() == null ? new ReentrantLock() : null;

  private @Nullable Object target;
  private boolean usedSinceSweep;

  Instance(String function, UdfMethod method, Constants constants) {
    this.function = function;
    this.method = method;
    this.constants = constants;
  }

  /** The target of a call. Follow it with {@link #release}, also if it throws. */
  Object acquire() {
    if (driverLock != null) {
      driverLock.lock();
      usedSinceSweep = true;
    }
    Object open = target;
    return open != null ? open : open();
  }

  void release() {
    if (driverLock != null) {
      driverLock.unlock();
    }
  }

  private Object open() {
    Object opened;
    try {
      opened = method.setUp(constants.open(method.signature()));
    } catch (Throwable e) {
      Failures.rethrowError(function, e);
      throw new Failure(function, "its set-up threw " + Failures.nameOf(e), e);
    }
    if (opened == null) {
      throw new Failure(function, "its set-up returned null instead of a function.", null);
    }
    target = opened;
    if (opened instanceof AutoCloseable) {
      if (driverLock == null) {
        TaskCompletionListener closer = task -> close();
        TaskContext.get().addTaskCompletionListener(closer);
      } else {
        DriverInstances.add(this);
      }
    }
    return opened;
  }

  /** On the driver, closes the target unless it is in use, or was since the last sweep. */
  void sweep(boolean evenIfUsed) {
    ReentrantLock lock = requireNonNull(driverLock);
    if (lock.isHeldByCurrentThread() || !lock.tryLock()) {
      return;
    }
    try {
      boolean idle = !usedSinceSweep;
      usedSinceSweep = false;
      if (idle || evenIfUsed) {
        DriverInstances.remove(this);
        close();
      }
    } finally {
      lock.unlock();
    }
  }

  private void close() {
    AutoCloseable open = (AutoCloseable) target;
    target = null;
    try {
      if (open != null) {
        open.close();
      }
    } catch (Exception e) {
      throw new Failure(function, "closing its instance threw " + Failures.nameOf(e), e);
    }
  }

  /** Not the fault of a row, so no {@code try_} function hides it. */
  static final class Failure extends SparkUdfException {
    private static final long serialVersionUID = 1L;

    Failure(String function, String problem, @Nullable Throwable cause) {
      super(function, problem, cause);
    }
  }
}
