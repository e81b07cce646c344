package io.sparkudf.internal.exec;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.spark.TaskContext;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * One shared instance and its leases. Its threads belong to it alone, so once it is closed nothing
 * refers to its classes.
 */
final class SharedInstance {
  private static final long POLL_MILLIS = 100;

  /** How long a JVM that is exiting waits for its tasks to end. */
  private static final Duration EXIT_WAIT = Duration.ofSeconds(5);

  private final String function;
  private final Duration idleTime;
  private final Consumer<SharedInstance> onEnd;

  // This object's lock guards them all. The task that builds the instance has the first lease.
  private int leases = 1;
  private long idleSince;
  private boolean ended;
  private @Nullable Object instance;
  private @Nullable Throwable failure;

  SharedInstance(String function, Duration idleTime, Consumer<SharedInstance> onEnd) {
    this.function = function;
    this.idleTime = idleTime;
    this.onEnd = onEnd;
  }

  synchronized Object instance() {
    return requireNonNull(instance);
  }

  void build(Supplier<Object> setUp) {
    Object built;
    try {
      built = setUp.get();
    } catch (RuntimeException | Error e) {
      // That this task was cancelled is no reason for the others to fail.
      end(isCancelled() || e.getCause() instanceof InterruptedException ? null : e);
      throw e;
    }
    synchronized (this) {
      instance = built;
      notifyAll();
    }
    Thread atExit = new Thread(this::closeAtExit, "sparkudf-shared-exit");
    Runtime.getRuntime().addShutdownHook(atExit);
    Thread closer = new Thread(() -> closeWhenIdle(atExit), "sparkudf-shared-" + function);
    closer.setDaemon(true);
    closer.start();
  }

  /** Waits for the set-up, and takes a lease; or says that the caller should start again. */
  synchronized boolean join() {
    while (instance == null && !ended) {
      if (isCancelled() || !await(POLL_MILLIS)) {
        throw new SetUpException(function, "its task was cancelled during the set-up.", null);
      }
    }
    if (failure != null) {
      throw new SetUpException(function, "its set-up failed in another task.", failure);
    }
    leases += ended ? 0 : 1;
    return !ended;
  }

  synchronized void returnLease() {
    leases--;
    idleSince = System.nanoTime();
    notifyAll();
  }

  private static boolean isCancelled() {
    return TaskContext.get() != null && TaskContext.get().isInterrupted();
  }

  private void closeWhenIdle(Thread atExit) {
    if (endAfter(idleTime, Long.MAX_VALUE)) {
      close();
      Runtime.getRuntime().removeShutdownHook(atExit);
    }
  }

  private void closeAtExit() {
    if (endAfter(Duration.ZERO, EXIT_WAIT.toNanos())) {
      close();
    }
  }

  /** Waits until there has been no lease for a time. Says whether this caller is to close. */
  private synchronized boolean endAfter(Duration idle, long patienceNanos) {
    long start = System.nanoTime();
    while (!ended) {
      long now = System.nanoTime();
      long remaining =
          leases > 0 ? patienceNanos - (now - start) : idle.toNanos() - (now - idleSince);
      if (remaining <= 0 && leases == 0) {
        end(null);
        return true;
      }
      if (remaining <= 0 || !await(TimeUnit.NANOSECONDS.toMillis(remaining) + 1)) {
        break;
      }
    }
    return false;
  }

  private synchronized void end(@Nullable Throwable reason) {
    ended = true;
    failure = reason;
    onEnd.accept(this);
    notifyAll();
  }

  /** Says whether the thread may go on, which it may not once it is interrupted. */
  @SuppressWarnings("WaitNotInLoop") // Every caller loops.
  private synchronized boolean await(long millis) {
    try {
      wait(millis);
      return true;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  private void close() {
    try {
      if (instance() instanceof AutoCloseable) {
        ((AutoCloseable) instance()).close();
      }
    } catch (Exception e) {
      LoggerFactory.getLogger("io.sparkudf")
          .error("{}: closing its shared instance failed.", function, e);
    }
  }
}
