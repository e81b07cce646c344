package io.sparkudf.internal.exec;

import io.sparkudf.internal.bind.Callee;
import java.util.Arrays;
import java.util.function.Supplier;
import org.apache.spark.TaskContext;
import org.apache.spark.unsafe.Platform;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;

/**
 * One thread's hold on what a set-up makes. It opens at its first call.
 *
 * <p>Spark may hand a task's rows to a second thread, as it does for {@code TRANSFORM}. That thread
 * takes over an instance that must be closed, and opens another only if both call at once.
 */
final class Instance {
  private static final PerTask<SetUpAttempts> SET_UPS = new PerTask<>();

  private final Callee callee;

  /** This is set if the instance needs no closing. */
  private @Nullable Object plain;

  private @Nullable Resource resource;

  /** How many of this thread's calls are using the resource. */
  private int uses;

  Instance(Callee callee, @Nullable Instance ofAnotherThread) {
    this.callee = callee;
    Resource theirs = ofAnotherThread == null ? null : ofAnotherThread.resource;
    this.resource = theirs != null && theirs.belongsTo(TaskContext.get()) ? theirs : null;
  }

  Object acquire() {
    Object known = plain;
    if (known != null) {
      return known;
    }
    Resource open = resource;
    if (open == null || !open.enter(uses)) {
      return open();
    }
    uses++;
    return open.instance();
  }

  void release() {
    if (resource != null) {
      uses--;
      resource.leave();
    }
  }

  boolean isCloseable() {
    return resource != null;
  }

  private Object open() {
    TaskContext task = TaskContext.get();
    if (task != null && task.isCompleted()) {
      // A thread that feeds another process can outlive its task.
      throw SetUpException.afterTheTask(callee.name());
    }
    return task == null
        ? open(null)
        : SET_UPS
            .get(task, Arrays.asList(callee.body(), callee.constants()), SetUpAttempts::new)
            .attempt(() -> open(task));
  }

  private Object open(@Nullable TaskContext task) {
    SharedInstance shared =
        callee.signature().sharedSetUp() == null ? null : SharedInstances.OF_THIS_JVM.lease(callee);
    Object instance = shared == null ? setUp(callee) : shared.instance();
    boolean closeable = instance instanceof AutoCloseable;
    if (shared == null && !closeable) {
      plain = instance;
      return instance;
    }
    Resource opened =
        new Resource(
            callee,
            task,
            instance,
            shared == null ? (AutoCloseable) instance : shared::returnLease);
    if (closeable) {
      opened.enter(0);
      uses = 1;
      resource = opened;
    } else {
      plain = instance;
    }
    if (task == null) {
      DriverInstances.add(opened);
    } else {
      TaskCompletionListener closer = ended -> opened.retire();
      task.addTaskCompletionListener(closer);
    }
    return instance;
  }

  static Object setUp(Callee callee) {
    @Nullable Object[] constants = constantsOf(callee);
    Object instance;
    try {
      instance = callee.body().setUp(constants);
    } catch (Throwable e) {
      throw failure(callee, e);
    }
    if (instance == null) {
      throw new SetUpException(
          callee.name(), "its set-up returned null instead of a function.", null);
    }
    return instance;
  }

  static @Nullable Object[] constantsOf(Callee callee) {
    try {
      return callee.constants().open(callee.body());
    } catch (Throwable e) {
      throw failure(callee, e);
    }
  }

  private static SetUpException failure(Callee callee, Throwable thrown) {
    return thrown instanceof Error
        ? Failures.explainOrRethrow(callee.name(), (Error) thrown)
        : new SetUpException(callee.name(), "its set-up threw " + Failures.nameOf(thrown), thrown);
  }

  /** Runs one function's set-ups in a task, one at a time, and none after one has failed. */
  private static final class SetUpAttempts {
    private @Nullable Throwable failure;

    synchronized Object attempt(Supplier<Object> setUp) {
      if (failure != null) {
        Platform.throwException(failure);
      }
      try {
        return setUp.get();
      } catch (RuntimeException | Error e) {
        failure = e;
        throw e;
      }
    }
  }
}
