package io.sparkudf.internal.exec;

import io.sparkudf.internal.bind.Callee;
import io.sparkudf.internal.spi.BatchBody;
import java.util.Map;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadFactory;
import org.apache.spark.TaskContext;
import org.apache.spark.TaskContext$;
import org.apache.spark.util.TaskCompletionListener;

/**
 * The threads that make one function's calls in one task, in the order of their submission. All
 * uses of the function in the task share them, and so share its bound on the calls in flight.
 */
final class Workers {
  private static final Map<TaskContext, Map<BatchBody, Workers>> BY_TASK =
      new ConcurrentHashMap<>();

  private final ExecutorService threads;
  private final Semaphore inFlight;
  private final Map<BatchCall, CompletionStage<?>> stages = new ConcurrentHashMap<>();

  private Workers(BatchBody body, TaskContext task) {
    // A method that returns a CompletionStage needs no thread while its call is in flight.
    threads =
        Executors.newFixedThreadPool(
            body.isAsynchronous() ? 1 : body.concurrency(),
            actingFor(task, "sparkudf-" + body.signature().name() + "-" + task.taskAttemptId()));
    inFlight = new Semaphore(body.concurrency());
  }

  /** Starts a call, or on the driver, where Spark calls one row at a time, makes it. */
  static void submit(BatchCall call, Callee callee, Lease lease) {
    TaskContext task = TaskContext.get();
    if (task == null) {
      call.run(callee, lease, () -> {});
      return;
    }
    Workers workers = of((BatchBody) callee.body(), task);
    try {
      workers.threads.execute(workers.new Job(call, callee, lease));
    } catch (RejectedExecutionException e) {
      call.end(SetUpException.afterTheTask(callee.name()));
    }
  }

  private static Workers of(BatchBody body, TaskContext task) {
    Map<BatchBody, Workers> known = BY_TASK.computeIfAbsent(task, key -> new ConcurrentHashMap<>());
    Workers workers = known.get(body);
    if (workers != null) {
      return workers;
    }
    Workers started = known.computeIfAbsent(body, key -> new Workers(body, task));
    TaskCompletionListener stopper =
        ended -> {
          BY_TASK.remove(task);
          started.stop();
        };
    task.addTaskCompletionListener(stopper);
    return started;
  }

  private static ThreadFactory actingFor(TaskContext task, String name) {
    ClassLoader loader = Thread.currentThread().getContextClassLoader();
    return work -> {
      Thread thread =
          new Thread(
              () -> {
                TaskContext$.MODULE$.setTaskContext(task);
                work.run();
              },
              name);
      thread.setContextClassLoader(loader);
      thread.setDaemon(true);
      return thread;
    };
  }

  /** Does not wait for the calls: a worker ends when its call returns. */
  private void stop() {
    threads.shutdownNow().forEach(job -> ((Job) job).abandon());
    stages.values().forEach(Workers::cancel);
  }

  private static void cancel(CompletionStage<?> stage) {
    if (stage instanceof Future) {
      try {
        ((Future<?>) stage).cancel(true);
      } catch (UnsupportedOperationException minimalStage) {
        // It cannot be cancelled, so it keeps the instance open until it completes.
      }
    }
  }

  private final class Job implements Runnable {
    private final BatchCall call;
    private final Callee callee;
    private final Lease lease;

    Job(BatchCall call, Callee callee, Lease lease) {
      this.call = call;
      this.callee = callee;
      this.lease = lease;
    }

    @Override
    public void run() {
      try {
        inFlight.acquire();
      } catch (InterruptedException e) {
        abandon();
        return;
      }
      CompletionStage<?> stage = call.run(callee, lease, inFlight::release);
      if (stage != null) {
        stages.put(call, stage);
        stage.whenComplete((value, thrown) -> stages.remove(call));
        if (threads.isShutdown()) {
          cancel(stage);
        }
      }
    }

    void abandon() {
      call.end(SetUpException.afterTheTask(callee.name()));
    }
  }
}
