package io.sparkudf.internal.spi;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Makes a copy of an object in a constant that is not serialisable itself. */
public interface Recipe extends Serializable {
  @Nullable Object make() throws Throwable;

  /** The one among some classes whose adapters suit an object best; null if it is of none. */
  static @Nullable Class<?> narrowestOf(Object object, Class<?>... classes) {
    Class<?> narrowest = null;
    for (Class<?> each : classes) {
      if (each.isInstance(object) && (narrowest == null || narrowest.isAssignableFrom(each))) {
        narrowest = each;
      }
    }
    return narrowest;
  }
}
