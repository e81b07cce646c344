package io.sparkudf.internal.exec;

import static java.util.Objects.requireNonNull;

import io.sparkudf.internal.bind.Callee;
import io.sparkudf.internal.spi.BatchBody;
import io.sparkudf.internal.spi.BatchTarget;
import io.sparkudf.internal.spi.Out;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/** The instances of one call in a query: one for each task, and for each thread of the driver. */
public final class Instances implements BatchTarget, Serializable {
  private static final long serialVersionUID = 1L;

  private final Callee callee;
  private final TaskLocal<Instance> instance = new TaskLocal<>();

  public Instances(Callee callee) {
    this.callee = callee;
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
  public void submit(BatchCall call) {
    Workers.submit(call, callee, new Lease(ofThisThread()));
  }

  @Override
  public void callAlone(@Nullable Object[] row, Out out) throws Throwable {
    Semaphore ended = new Semaphore(0);
    BatchCall call =
        new BatchCall(new ArrayList<>(Collections.singletonList(row)), ended) {
          @Override
          protected void write(Object results) throws Throwable {
            ((BatchBody) callee.body()).write(out, results, 0);
          }
        };
    submit(call);
    BatchCall.await(ended);
    Throwable failure = call.failure();
    if (failure != null) {
      throw failure;
    }
  }

  private Instance ofThisThread() {
    Instance known = instance.get();
    return known != null ? known : instance.set(new Instance(callee, instance.latest()));
  }
}
