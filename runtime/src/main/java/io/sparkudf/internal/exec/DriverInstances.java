package io.sparkudf.internal.exec;

import java.util.ArrayList;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.slf4j.LoggerFactory;

/**
 * Closes instances that were opened on the driver, where no task ends. Spark calls functions there
 * on local data, on a broadcast join's keys and on partition values, and does not say when it is
 * done. An instance that is needed again is opened again.
 */
public final class DriverInstances {
  private static final long SWEEP_MILLIS = 1000;
  private static final Map<Resource, Thread> OPENERS = new ConcurrentHashMap<>();

  // It is no daemon, so the JVM waits for the last close. It ends when nothing is open.
  private static final ScheduledThreadPoolExecutor SWEEPER =
      new ScheduledThreadPoolExecutor(
          1,
          work -> {
            Thread thread = new Thread(work, "sparkudf-closer");
            thread.setDaemon(false);
            return thread;
          });

  static {
    SWEEPER.setKeepAliveTime(SWEEP_MILLIS / 10, TimeUnit.MILLISECONDS);
    SWEEPER.allowCoreThreadTimeOut(true);
  }

  private DriverInstances() {}

  static void add(Resource resource) {
    OPENERS.put(resource, Thread.currentThread());
    sweepLater(resource);
  }

  /** Closes at once what this thread opened, for a caller that knows that Spark is done. */
  public static void closeThoseOfThisThread() {
    for (Resource resource : new ArrayList<>(OPENERS.keySet())) {
      if (OPENERS.remove(resource, Thread.currentThread())) {
        resource.retire();
      }
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored")
  private static void sweepLater(Resource resource) {
    SWEEPER.schedule(() -> sweep(resource), SWEEP_MILLIS, TimeUnit.MILLISECONDS);
  }

  private static void sweep(Resource resource) {
    if (OPENERS.containsKey(resource) && !resource.hasBeenIdle()) {
      sweepLater(resource);
      return;
    }
    OPENERS.remove(resource);
    try {
      resource.retire();
    } catch (Exception e) {
      LoggerFactory.getLogger(DriverInstances.class).error(e.getMessage(), e);
    }
  }
}
