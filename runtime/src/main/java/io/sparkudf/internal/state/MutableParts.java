package io.sparkudf.internal.state;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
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

  private static final Pattern WRAPPER =
      Pattern.compile("java\\.(io|nio|util(\\.concurrent(\\.atomic)?)?)\\.[\\w$]+");

  private MutableParts() {}

  /** Whether a new instance's state may hold a mutable part of the constant. */
  static boolean mayBeKept(@Nullable Object constant, Object instance) {
    Set<Object> parts = of(constant);
    return !parts.isEmpty()
        && storedIn(instance).stream().anyMatch(part -> parts.contains(part) || mayHideParts(part));
  }

  static Set<Object> storedIn(Object holder) {
    return in(Parts.valuesOf(Classes.storedFieldsOf(holder.getClass()), holder), holder);
  }

  static Set<Object> of(@Nullable Object constant) {
    return in(Collections.singleton(constant), null);
  }

  @SuppressWarnings("ReferenceEquality")
  static Set<Object> in(Collection<?> roots, @Nullable Object holder) {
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
      try {
        if (isFrozen || Forms.isAnArgumentMap(next.getClass())) {
          Parts.forEachOfTheJdk(next, visitor);
        } else {
          Parts.forEach(next, visitor);
          forEachHidden(next, visitor);
        }
      } catch (ConcurrentModificationException inUse) {
        // Another thread is changing it, so it belongs to no group.
      }
      if (!isFrozen && (Parts.isMutable(next) || isAClosedLambda(next))) {
        mutable.add(next);
      }
    }
    return mutable;
  }

  /**
   * Looks into the JDK's views and streams as far as their packages are open, as Spark has them.
   */
  private static void forEachHidden(Object whole, BiConsumer<Object, @Nullable Object> visitor) {
    if (!WRAPPER.matcher(whole.getClass().getName()).matches() || !mayHideParts(whole)) {
      return;
    }
    for (Class<?> level : Classes.lineage(whole.getClass())) {
      try {
        Classes.declaredFields(level)
            .forEach(field -> visitor.accept(field, Classes.get(Classes.open(field), whole)));
      } catch (Unstorable closed) {
        return;
      }
    }
  }

  /** What {@code andThen} and its like return. Nothing shows what it has captured. */
  static boolean isAClosedLambda(Object object) {
    Class<?> type = object.getClass();
    return Classes.isLambda(type)
        && Classes.isOfTheJdk(type)
        && !(object instanceof Comparator)
        && Classes.declaredFields(type).findAny().isPresent();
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
