package io.sparkudf.internal.exec;

import static java.util.Objects.requireNonNull;

import io.sparkudf.internal.bind.Callee;
import io.sparkudf.internal.spi.BatchBody;
import io.sparkudf.internal.spi.BatchTarget;
import io.sparkudf.internal.spi.Out;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import org.apache.spark.TaskContext;
import org.jspecify.annotations.Nullable;

/** The instances of one call in a query: one for each task, and for each thread of the driver. */
public final class Instances implements BatchTarget, Serializable {
  private static final long serialVersionUID = 1L;

  private final Callee callee;
  private final TaskLocal<Instance> instance = new TaskLocal<>();

  private final boolean isPortable;
  private transient boolean hasWarned;

  public Instances(Callee callee) {
    this(callee, false);
  }

  private Instances(Callee callee, boolean isPortable) {
    this.callee = callee;
    this.isPortable = isPortable;
  }

  public static Instances onThePortablePath(Callee callee) {
    return new Instances(callee, true);
  }

  @Override
  public Object acquire() {
    return ofThisThread().acquire();
  }

  @Override
  public void release() {
    requireNonNull(instance.get()).release();
  }

  /** Whether this thread has called an instance that its task will close. */
  public boolean areCloseable() {
    Instance known = instance.get();
    return known != null && known.isCloseable();
  }

  /** Starts a call of a {@link BatchBody} on a worker, with this thread's instance. */
  public void submit(BatchRequest call) {
    Workers.submit(call, callee, new Lease(ofThisThread()));
  }

  @Override
  public void callAlone(@Nullable Object[] row, Out out) throws Throwable {
    warnIfUnplanned();
    BlockingQueue<BatchRequest> ended = new ArrayBlockingQueue<>(1);
    BatchRequest call =
        new BatchRequest(new ArrayList<>(Collections.singletonList(row))) {
          @Override
          protected void write(Object results) throws Throwable {
            ((BatchBody) callee.body()).write(out, results, 0);
          }

          @Override
          protected void announceEnd() {
            ended.add(this);
          }
        };
    submit(call);
    BatchRequest.await(ended);
    Throwable failure = call.failure();
    if (failure != null) {
      throw failure;
    }
  }

  /** Warns of the single calls that no plan shows. An optimiser rule warns of the others. */
  private void warnIfUnplanned() {
    if (hasWarned || !(isPortable || TaskContext.get() == null)) {
      return;
    }
    hasWarned = true;
    UnbatchedWarnings.warn(
        Collections.singletonList(
            isPortable
                ? UnbatchedWarnings.describe(
                    callee.name(),
                    "on the portable path",
                    "Call it by its name, in a session that has sparkudf's extension and does not"
                        + " set spark.sparkudf.portable.")
                : UnbatchedWarnings.describe(
                    callee.name(),
                    "on the driver, for local data or a filter on partition columns",
                    "Call repartition on local data first. Compute a filter's values in a query of"
                        + " their own.")));
  }

  private Instance ofThisThread() {
    Instance known = instance.get();
    return known != null ? known : instance.set(new Instance(callee, instance.latest()));
  }
}
