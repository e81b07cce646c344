package io.sparkudf.internal.state;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.ConcurrentModificationException;
import java.util.Deque;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Finds what could be changed through a constant or a state. It passes transient fields too, since
 * that is where a library's container keeps its contents.
 */
final class MutableParts {
  /** Guava's immutable containers, wherever shading has moved them. Their arrays never change. */
  private static final Pattern FROZEN =
      Pattern.compile(
          ".*\\.collect\\.(Regular|Singleton|Empty|JdkBacked)Immutable(Sorted|Bi)?(List|Set|Map)");

  private MutableParts() {}

  /** Whether a new instance's state may hold a mutable part of the constant. */
  static boolean mayBeKept(@Nullable Object constant, Object instance) {
    Set<Object> parts = of(constant);
    if (parts.isEmpty()) {
      return false;
    }
    try {
      Set<Object> state =
          in(Parts.valuesOf(Classes.storedFieldsOf(instance.getClass()), instance), instance);
      return state.stream().anyMatch(part -> parts.contains(part) || mayHideParts(part));
    } catch (ConcurrentModificationException inUseByAnotherThread) {
      return true;
    }
  }

  static Set<Object> of(@Nullable Object constant) {
    return in(Collections.singleton(constant), null);
  }

  @SuppressWarnings("ReferenceEquality")
  private static Set<Object> in(Collection<@Nullable Object> roots, @Nullable Object holder) {
    Set<Object> seen = Parts.identitySet();
    Set<Object> mutable = Parts.identitySet();
    Deque<Object> pending = new ArrayDeque<>();
    BiConsumer<Object, @Nullable Object> visitor =
        (step, part) -> {
          if (part != null
              && part != holder
              && !JdkForms.isImmutableScalar(part)
              && !Parts.isSharedByDesign(part)
              && seen.add(part)) {
            pending.add(part);
          }
        };
    roots.forEach(root -> visitor.accept(Parts.UNNAMED, root));
    while (!pending.isEmpty()) {
      Object next = pending.remove();
      boolean isFrozen =
          (next instanceof Collection || next instanceof Map)
              && FROZEN.matcher(next.getClass().getName()).matches();
      if (isFrozen || Forms.isAnArgumentMap(next.getClass())) {
        Parts.forEachOfTheJdk(next, visitor);
      } else {
        Parts.forEach(next, visitor::accept);
      }
      if (!isFrozen && Parts.isMutable(next)) {
        mutable.add(next);
      }
    }
    return mutable;
  }

  /** Whether it is one of the JDK's views, iterators or streams, whose source nothing shows. */
  private static boolean mayHideParts(Object object) {
    Class<?> type = object.getClass();
    if (object instanceof Collection || object instanceof Map) {
      return Parts.mayBeAView(object);
    }
    return !(type.isArray()
        || Classes.statefulJdkClassOf(type) == null
        || JdkForms.positionOf(type) >= 0
        || JdkForms.isPlain(type)
        || object instanceof Number
        || object instanceof Random
        || object instanceof AtomicReference);
  }
}
