package io.sparkudf.internal.spi;

import java.lang.reflect.Array;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.concurrent.PriorityBlockingQueue;
import org.jspecify.annotations.Nullable;

/**
 * Restores the containers in an aggregate's state. Only their elements are stored, so one that has
 * an order of its own must be the one that the constructor makes, refilled in place.
 */
public final class Refills {
  private static final List<Class<?>> SORTED =
      Arrays.asList(
          SortedSet.class,
          SortedMap.class,
          PriorityQueue.class,
          PriorityBlockingQueue.class,
          EnumSet.class,
          EnumMap.class);

  /** Whether a class decides the order of its elements, or has code of its own. */
  private static final ClassValue<Boolean> IS_SPECIAL =
      new ClassValue<Boolean>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return SORTED.stream().anyMatch(sorted -> sorted.isAssignableFrom(type))
              || type == IdentityHashMap.class
              || isCustomised(type);
        }
      };

  private Refills() {}

  /** Whether a class is a user's subclass of one of the JDK's, such as a cache that evicts. */
  private static boolean isCustomised(Class<?> type) {
    Class<?> parent = type.getSuperclass();
    if (type.getName().startsWith("java.") || parent == Object.class) {
      return false;
    }
    return parent.getName().startsWith("java.")
        ? !Modifier.isAbstract(parent.getModifiers())
        : isCustomised(parent);
  }

  /** Whether a new container with the same elements would behave differently. */
  public static boolean isSpecial(@Nullable Object container) {
    return container != null && IS_SPECIAL.get(container.getClass());
  }

  /** Gives a container back, if a new one of its declared class can take its place. */
  public static <C> @Nullable C replaceable(@Nullable C container, Class<?> declared) {
    if (container != null
        && isSpecial(container)
        && (comparatorOf(container) != null
            || !IS_SPECIAL.get(declared)
            || isCustomised(container.getClass()))) {
      throw new Unstorable(container);
    }
    return container;
  }

  /** The same, for a field that holds {@code initial} in a new instance. */
  public static <C> @Nullable C restorable(
      @Nullable C container, @Nullable Object initial, Class<?> declared) {
    if (container == null || initial == null || !isSpecial(initial)) {
      return replaceable(container, declared);
    }
    if (container.getClass() != initial.getClass()
        || classOf(comparatorOf(container)) != classOf(comparatorOf(initial))) {
      throw new Unstorable(container);
    }
    return container;
  }

  /** Gives a bean back, if it is of the class as which it would be restored. */
  public static <B> @Nullable B exactly(@Nullable B bean, Class<?> declared) {
    if (bean != null && bean.getClass() != declared) {
      throw new Unstorable(
          "it holds a "
              + bean.getClass().getName()
              + ", which would come back as a "
              + declared.getName()
              + ". Declare it by its own class, or write adapters");
    }
    return bean;
  }

  private static @Nullable Class<?> classOf(@Nullable Object value) {
    return value == null ? null : value.getClass();
  }

  private static @Nullable Comparator<?> comparatorOf(Object container) {
    if (container instanceof SortedSet) {
      return ((SortedSet<?>) container).comparator();
    }
    if (container instanceof SortedMap) {
      return ((SortedMap<?, ?>) container).comparator();
    }
    if (container instanceof PriorityQueue) {
      return ((PriorityQueue<?>) container).comparator();
    }
    return container instanceof PriorityBlockingQueue
        ? ((PriorityBlockingQueue<?>) container).comparator()
        : null;
  }

  /** A collection that cannot change its size, or cannot change at all, is restored too. */
  @SuppressWarnings("unchecked") // The elements came out of such a collection.
  public static void refill(Collection<?> target, List<?> elements) {
    try {
      target.clear();
      ((Collection<Object>) target).addAll(elements);
    } catch (UnsupportedOperationException fixed) {
      if (target.size() == elements.size()
          && (target instanceof List
              ? Arrays.deepEquals(target.toArray(), elements.toArray())
              : target.containsAll(elements))) {
        return;
      }
      if (!(target instanceof List) || target.size() != elements.size()) {
        throw fixed;
      }
      Collections.copy((List<Object>) target, elements);
    }
  }

  @SuppressWarnings("unchecked") // The entries came out of such a map.
  public static void refill(Map<?, ?> target, Map<?, ?> entries) {
    try {
      target.clear();
      ((Map<Object, Object>) target).putAll(entries);
    } catch (UnsupportedOperationException fixed) {
      if (!target.equals(entries)) {
        throw fixed;
      }
    }
  }

  @SuppressWarnings("SuspiciousSystemArraycopy")
  public static void refillArray(Object target, Object elements) {
    int length = Array.getLength(elements);
    if (Array.getLength(target) != length) {
      throw new Unstorable(
          "a final array had " + length + " elements when it was stored, but now has another size");
    }
    System.arraycopy(elements, 0, target, 0, length);
  }

  /** State that would not come back as it is. The message quotes no data. */
  public static final class Unstorable extends RuntimeException {
    private static final long serialVersionUID = 1L;

    Unstorable(String problem) {
      super(problem);
    }

    Unstorable(Object container) {
      this(
          "it holds a "
              + container.getClass().getName()
              + ", whose class or comparator would be lost. Make that a final field of the"
              + " aggregate, declare it by its sorted type and use the natural order, or write an"
              + " adapter");
    }
  }
}
