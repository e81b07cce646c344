package io.sparkudf.internal.spi;

import java.io.Serializable;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * The generated code of one function. There is a subclass for each kind of function, and a
 * generated class has no fields of its own, so it travels to the executors as a name.
 */
public abstract class Body implements Serializable {
  private static final long serialVersionUID = 1L;

  /** This goes by class, since each task gets an instance of its own. */
  private static final ClassValue<AtomicBoolean> CHECKED =
      new ClassValue<AtomicBoolean>() {
        @Override
        protected AtomicBoolean computeValue(Class<?> body) {
          return new AtomicBoolean();
        }
      };

  // Threads may race to set it, since a signature is immutable.
  private transient @Nullable Signature signature;

  protected abstract Signature describe();

  /** Converts constants that SQL gave; null if one is or holds a NULL that Java cannot take. */
  public @Nullable Object @Nullable [] readConstants(In in) throws Throwable {
    return new Object[0];
  }

  /**
   * Converts the default of a constant that a helper has left out, which is all that {@code in}
   * holds.
   */
  public @Nullable Object readDefault(int constant, In in) throws Throwable {
    throw new IndexOutOfBoundsException();
  }

  /** How to copy an object in a constant from Java by its adapters; null if it has none. */
  public @Nullable Recipe recipeFor(Object object) throws Throwable {
    return null;
  }

  /** Makes the instance, or the curried function, that a task will call. */
  public @Nullable Object setUp(@Nullable Object[] constants) throws Throwable {
    return null;
  }

  /** Compares the classes that the function uses with what the processor saw of them. */
  protected void checkClasses() {}

  /** Throws if a class has changed so that this code would leak a property or lose a value. */
  public final void requireUnchangedClasses() {
    AtomicBoolean checked = CHECKED.get(getClass());
    if (!checked.get()) {
      checkClasses();
      checked.set(true);
    }
  }

  public final Signature signature() {
    Signature known = signature;
    if (known == null) {
      known = describe();
      signature = known;
    }
    return known;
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
