package io.sparkudf.internal.bind;

import io.sparkudf.internal.types.Settings;
import io.sparkudf.internal.types.Slot;
import io.sparkudf.internal.types.TypeVariables;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * All that analysis decides about a call: the overload, the constants, the settings, the position
 * of every field and the type of the result. It is immutable, and nothing is looked up afterwards.
 */
public final class Binding implements Serializable {
  private static final long serialVersionUID = 1L;

  private final Callee callee;
  private final Slot arguments;
  private final Slot result;
  private final TypeVariables variables;
  private final boolean packed;

  public Binding(
      Callee callee, Slot arguments, Slot result, TypeVariables variables, boolean packed) {
    callee.body().requireUnchangedClasses();
    this.callee = callee;
    this.arguments = arguments;
    this.result = result;
    this.variables = variables;
    this.packed = packed;
  }

  public Callee callee() {
    return callee;
  }

  /** The container of the parameters. Their ordinals count the inputs, or the pack's members. */
  public Slot arguments() {
    return arguments;
  }

  /** The container of the result. */
  public Slot result() {
    return result;
  }

  public TypeVariables variables() {
    return variables;
  }

  /** Whether the call has one input, a struct or an array of all its arguments. */
  public boolean isPacked() {
    return packed;
  }

  public Settings settings() {
    return arguments.settings();
  }

  /**
   * Whether the result can be NULL. Spark's flags for the inputs may be stale, and do not count.
   */
  public boolean isNullable() {
    return callee.isNullOnFailure() || callee.signature().isNullable();
  }

  @Override
  public boolean equals(@Nullable Object other) {
    if (!(other instanceof Binding)) {
      return false;
    }
    Binding that = (Binding) other;
    return this == that
        || (callee.equals(that.callee)
            && packed == that.packed
            && settings().convertsLike(that.settings())
            && arguments.readsLike(that.arguments));
  }

  @Override
  public int hashCode() {
    return callee.hashCode();
  }
}
