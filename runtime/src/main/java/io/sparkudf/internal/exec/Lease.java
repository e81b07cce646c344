package io.sparkudf.internal.exec;

import io.sparkudf.internal.spi.Target;

/** Lends a task's instance to one call on a worker, and keeps it open until that call has ended. */
final class Lease implements Target {
  private final Instance instance;
  private boolean held;

  Lease(Instance instance) {
    this.instance = instance;
  }

  @Override
  public Object acquire() {
    synchronized (instance) {
      Object acquired = instance.acquire();
      held = true;
      return acquired;
    }
  }

  /** The method has returned, but its {@code CompletionStage} may still need the instance. */
  @Override
  public void release() {}

  void end() {
    synchronized (instance) {
      if (held) {
        instance.release();
      }
    }
  }
}
