package io.sparkudf.internal.exec;

import io.sparkudf.internal.bind.Binding;
import io.sparkudf.internal.cursors.Format;
import io.sparkudf.internal.cursors.ObjectCursors;
import io.sparkudf.internal.spi.ScalarBody;
import org.jspecify.annotations.Nullable;

/**
 * Runs a scalar body on one row of inputs, in the steps that both paths take.
 *
 * @param <R> the form in which a path holds a row
 */
public abstract class BodyInvoker<R> extends ObjectCursors {
  protected final Binding binding;
  protected final ScalarBody body;
  private final Instances instances;

  protected BodyInvoker(Format format, Binding binding, Instances instances) {
    super(format, binding.result());
    this.binding = binding;
    this.body = (ScalarBody) binding.callee().body();
    this.instances = instances;
  }

  /** Returns one value for each parameter, or null if the arguments come in a pack that is NULL. */
  protected abstract @Nullable R unpack(R inputs);

  protected abstract @Nullable Object invokeBody(R values) throws Throwable;

  /** Returns or throws the path's error for a failure. */
  protected abstract RuntimeException explain(Throwable thrown, @Nullable R values);

  @Override
  public final Instances target() {
    return instances;
  }

  protected final @Nullable Object call(R inputs) {
    R values = null;
    try {
      values = unpack(inputs);
      return values == null ? null : invokeBody(values);
    } catch (Throwable e) {
      return nullOrThrow(e, values);
    }
  }

  /** Returns the NULL of a {@code try_} function, or throws what the user should see. */
  protected final @Nullable Object nullOrThrow(Throwable thrown, @Nullable R values) {
    if (Failures.givesNull(binding.callee(), thrown)) {
      return null;
    }
    throw explain(thrown, values);
  }
}
