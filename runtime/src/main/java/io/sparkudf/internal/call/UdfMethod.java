package io.sparkudf.internal.call;

import io.sparkudf.internal.conversion.Values;
import java.io.Serializable;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** One annotated method. Each has a generated subclass without fields, so it travels as a name. */
public abstract class UdfMethod implements Serializable {
  private static final long serialVersionUID = 1L;

  private static final ClassValue<AtomicReference<Signature>> SIGNATURES =
      new ClassValue<AtomicReference<Signature>>() {
        @Override
        protected AtomicReference<Signature> computeValue(Class<?> type) {
          return new AtomicReference<>();
        }
      };

  protected abstract Signature describe();

  /** Makes the instance, or the curried function, that a task will call. */
  protected @Nullable Object setUp(Values in) throws Throwable {
    return null;
  }

  /** Calls the method, on what {@link #setUp} made if it has a set-up. */
  public abstract @Nullable Object call(@Nullable Object target, Values in) throws Throwable;

  public final Signature signature() {
    return SIGNATURES.get(getClass()).updateAndGet(known -> known == null ? describe() : known);
  }

  @Override
  @SuppressWarnings("EqualsGetClass") // The class is the whole identity.
  public final boolean equals(@Nullable Object other) {
    return other != null && other.getClass() == getClass();
  }

  @Override
  public final int hashCode() {
    return getClass().getName().hashCode();
  }
}
