package io.sparkudf.internal.spi;

import org.jspecify.annotations.Nullable;

/** How the objects of a class are converted when an aggregate's state is stored. Immutable. */
public final class StateAdapter {
  /** One direction of a pair of adapters. */
  public interface Conversion<F, T> {
    @Nullable T apply(F value) throws Throwable;
  }

  private final Class<?> type;
  private final Class<?> storedAs;
  private final Conversion<Object, Object> toStored;
  private final Conversion<Object, Object> fromStored;
  private final @Nullable Object userDefinedType;

  @SuppressWarnings("unchecked") // Each conversion gets only what the other one gives or takes.
  private StateAdapter(
      Class<?> type,
      Class<?> storedAs,
      Conversion<?, ?> toStored,
      Conversion<?, ?> fromStored,
      @Nullable Object userDefinedType) {
    this.type = type;
    this.storedAs = storedAs;
    this.toStored = (Conversion<Object, Object>) toStored;
    this.fromStored = (Conversion<Object, Object>) fromStored;
    this.userDefinedType = userDefinedType;
  }

  public static <T, S> StateAdapter of(
      Class<?> type,
      Class<?> storedAs,
      Conversion<T, Object> toStored,
      Conversion<S, T> fromStored) {
    return new StateAdapter(type, storedAs, toStored, fromStored, null);
  }

  /**
   * Returns the adapter of a class that an instance of Spark's {@code UserDefinedType} converts.
   */
  public static StateAdapter userDefined(Class<?> type, Object userDefinedType) {
    return new StateAdapter(type, Object.class, value -> value, value -> value, userDefinedType);
  }

  public Class<?> type() {
    return type;
  }

  public Class<?> storedAs() {
    return storedAs;
  }

  public @Nullable Object toStored(Object value) throws Throwable {
    return toStored.apply(value);
  }

  public @Nullable Object fromStored(Object stored) throws Throwable {
    return fromStored.apply(stored);
  }

  public @Nullable Object userDefinedType() {
    return userDefinedType;
  }
}
