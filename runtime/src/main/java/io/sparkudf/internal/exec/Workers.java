package io.sparkudf.internal.exec;

import io.sparkudf.internal.bind.Callee;
import io.sparkudf.internal.spi.BatchBody;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import org.apache.spark.TaskContext;
import org.apache.spark.TaskContext$;
import org.jspecify.annotations.Nullable;

/**
 * The threads that make one function's calls in one task, in the order of their submission. All
 * uses of the function in the task share them, and so share its bound on the calls in flight.
 *
 * <p>Only one thread is being woken or started at a time, and it wakes the next if it leaves calls
 * waiting. So a quick method gets a few threads, where the JDK's pool would start all that it may.
 */
final class Workers {
  private static final PerTask<Workers> OF_EACH_FUNCTION = new PerTask<>(Workers::stop);

  private final BatchBody body;
  private final TaskContext task;
  private final ClassLoader loader = Thread.currentThread().getContextClassLoader();
  private final Map<Job, CompletionStage<?>> stages = new ConcurrentHashMap<>();

  /** An interrupt or a cancellation can break an instance, and a shared one outlives the task. */
  private final boolean mayInterrupt;

  // All of these are guarded by this.
  private final Queue<Job> waiting = new ArrayDeque<>();
  private final Set<Thread> inTheMethod = new HashSet<>();
  private int maxThreads;
  private int threads;
  private int idleThreads;
  private int inFlight;
  private boolean isWaking;
  private volatile boolean isStopped;

  private Workers(BatchBody body, TaskContext task) {
    this.body = body;
    this.task = task;
    this.mayInterrupt = body.signature().sharedSetUp() == null;
    // A method that returns a CompletionStage needs no thread while its call is in flight.
    this.maxThreads = body.isAsynchronous() ? 1 : body.concurrency();
  }

  /** Starts a call, or on the driver, where Spark calls one row at a time, makes it. */
  static void submit(BatchRequest call, Callee callee, Lease lease) {
    TaskContext task = TaskContext.get();
    if (task == null) {
      call.run(callee, lease, () -> {}, () -> {});
      return;
    }
    BatchBody body = (BatchBody) callee.body();
    Workers workers = OF_EACH_FUNCTION.get(task, body, () -> new Workers(body, task));
    workers.add(workers.new Job(call, callee, lease));
  }

  private synchronized void add(Job job) {
    if (isStopped) {
      job.abandon();
    } else {
      waiting.add(job);
      wakeIfNeeded();
    }
  }

  private boolean canStartACall() {
    return !waiting.isEmpty() && inFlight < body.concurrency();
  }

  private void wakeIfNeeded() {
    if (isWaking || !canStartACall()) {
      return;
    }
    if (idleThreads > 0) {
      isWaking = true;
      notify();
    } else if (threads < maxThreads) {
      startThread();
    }
  }

  private void startThread() {
    Thread thread =
        new Thread(this::work, "sparkudf-" + body.signature().name() + "-" + task.taskAttemptId());
    thread.setContextClassLoader(loader);
    thread.setDaemon(true);
    try {
      thread.start();
      threads++;
      isWaking = true;
    } catch (OutOfMemoryError noMoreThreads) {
      // A worker that died of this would leave its task waiting for ever.
      if (threads == 0) {
        throw noMoreThreads;
      }
      maxThreads = threads;
    }
  }

  private void work() {
    TaskContext$.MODULE$.setTaskContext(task);
    for (Job job = take(true); job != null; job = take(false)) {
      job.run();
    }
  }

  /** Waits for a call that may start. Gives null once the task has ended. */
  private synchronized @Nullable Job take(boolean isNewThread) {
    isWaking &= !isNewThread;
    while (!isStopped && !canStartACall()) {
      idleThreads++;
      try {
        wait();
      } catch (InterruptedException leftByTheMethod) {
        // Only the end of the task ends a worker.
      }
      idleThreads--;
      isWaking = false;
    }
    if (isStopped) {
      return null;
    }
    // The previous call may have left the flag set.
    Thread.interrupted();
    inTheMethod.add(Thread.currentThread());
    inFlight++;
    Job job = waiting.remove();
    wakeIfNeeded();
    return job;
  }

  private synchronized void methodReturned() {
    inTheMethod.remove(Thread.currentThread());
  }

  private synchronized void callEnded() {
    inFlight--;
    // After a blocking call, its own thread takes the next.
    if (body.isAsynchronous()) {
      wakeIfNeeded();
    }
  }

  /** Does not wait for the calls: a worker ends when its call returns. */
  private void stop() {
    List<Job> abandoned;
    synchronized (this) {
      isStopped = true;
      notifyAll();
      abandoned = new ArrayList<>(waiting);
      waiting.clear();
      if (mayInterrupt) {
        // A thread that has left the method may be closing the instance.
        inTheMethod.forEach(Thread::interrupt);
      }
    }
    abandoned.forEach(Job::abandon);
    stages.values().forEach(this::cancel);
  }

  private void cancel(CompletionStage<?> stage) {
    if (mayInterrupt && stage instanceof Future) {
      try {
        ((Future<?>) stage).cancel(true);
      } catch (UnsupportedOperationException minimalStage) {
        // It cannot be cancelled, so it keeps the instance open until it completes.
      }
    }
  }

  private final class Job {
    private final BatchRequest call;
    private final Callee callee;
    private final Lease lease;

    Job(BatchRequest call, Callee callee, Lease lease) {
      this.call = call;
      this.callee = callee;
      this.lease = lease;
    }

    void run() {
      CompletionStage<?> stage =
          call.run(callee, lease, Workers.this::methodReturned, Workers.this::callEnded);
      if (stage != null) {
        stages.put(this, stage);
        stage.whenComplete((value, thrown) -> stages.remove(this));
        if (isStopped) {
          cancel(stage);
        }
      }
    }

    void abandon() {
      call.end(SetUpException.afterTheTask(callee.name()));
    }
  }
}
