package io.sparkudf.internal.spi;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Checks that a value in an aggregate's state will come back as it is. Of a container only the
 * elements are stored, so one that has more to it must be left to {@link Refills}.
 */
public final class Storable {
  private static final ClassValue<Boolean> COMPARES_ITS_OWN_WAY =
      cached(
          type ->
              Stream.of(
                      SortedSet.class,
                      SortedMap.class,
                      PriorityQueue.class,
                      PriorityBlockingQueue.class,
                      EnumSet.class,
                      EnumMap.class,
                      IdentityHashMap.class)
                  .anyMatch(sorted -> sorted.isAssignableFrom(type)));

  /** A library's queue, or a wrapper, is there to evict or to reorder. */
  private static final ClassValue<Boolean> HAS_ITS_OWN_CODE =
      cached(
          type ->
              isCustomised(type)
                  || (Queue.class.isAssignableFrom(type)
                      && !(isOfTheJdk(type) && Modifier.isPublic(type.getModifiers()))));

  private Storable() {}

  private static ClassValue<Boolean> cached(Predicate<Class<?>> test) {
    return new ClassValue<Boolean>() {
      @Override
      protected Boolean computeValue(Class<?> type) {
        return test.test(type);
      }
    };
  }

  private static boolean isOfTheJdk(Class<?> type) {
    return type.getName().startsWith("java.");
  }

  /** Whether a class is a user's subclass of one of the JDK's, such as a cache that evicts. */
  private static boolean isCustomised(Class<?> type) {
    Class<?> parent = type.getSuperclass();
    if (isOfTheJdk(type) || parent == Object.class) {
      return false;
    }
    return isOfTheJdk(parent) ? !Modifier.isAbstract(parent.getModifiers()) : isCustomised(parent);
  }

  /** Whether a new container of the declared class, with the same elements, would behave alike. */
  public static boolean isReplaceable(@Nullable Object container, Class<?> declared) {
    if (container == null) {
      return true;
    }
    if (HAS_ITS_OWN_CODE.get(container.getClass())
        || (declared == Collection.class && container instanceof Set)) {
      return false;
    }
    if (container instanceof LinkedHashMap || container instanceof LinkedHashSet) {
      return declared != HashMap.class && declared != HashSet.class && !isInAccessOrder(container);
    }
    return COMPARES_ITS_OWN_WAY.get(container.getClass())
        ? COMPARES_ITS_OWN_WAY.get(declared) && comparatorOf(container) == null
        : capacityOf(container) == Integer.MAX_VALUE;
  }

  /** Only a look-up tells. That reorders such a map, which is then refilled or refused. */
  @SuppressWarnings({"unchecked", "ReferenceEquality", "ReturnValueIgnored"})
  private static boolean isInAccessOrder(Object container) {
    if (!(container instanceof LinkedHashMap)) {
      return false;
    }
    LinkedHashMap<Object, Object> map = (LinkedHashMap<Object, Object>) container;
    if (map.size() < 2) {
      map = (LinkedHashMap<Object, Object>) map.clone();
      map.put(Storable.class, true);
      map.put(Refills.class, true);
    }
    Object eldest = map.keySet().iterator().next();
    map.get(eldest);
    return map.keySet().iterator().next() != eldest;
  }

  /** Gives a container back, if a new one of its declared class can take its place. */
  public static <C> @Nullable C replaceable(@Nullable C container, Class<?> declared) {
    if (container != null && !isReplaceable(container, declared)) {
      throw Unstorable.holding(container);
    }
    return container;
  }

  /** The same, for a field that holds {@code initial} in a new instance. */
  public static <C> @Nullable C restorable(
      @Nullable C container, @Nullable Object initial, Class<?> declared)
      throws IllegalAccessException {
    return isReplaceable(initial, declared)
        ? replaceable(container, declared)
        : refillable(container, initial);
  }

  /** Gives a container back, if it differs from a new instance's only in its elements. */
  public static <C> @Nullable C refillable(@Nullable C container, @Nullable Object initial)
      throws IllegalAccessException {
    if (container == null) {
      return null;
    }
    if (initial == null
        || container.getClass() != initial.getClass()
        || classOf(comparatorOf(container)) != classOf(comparatorOf(initial))
        || capacityOf(container) != capacityOf(initial)) {
      throw Unstorable.holding(container);
    }
    if (HAS_ITS_OWN_CODE.get(container.getClass())) {
      requireSameFields(container, initial);
    }
    return container;
  }

  /** A subclass leaves the elements to the JDK's class, so its own fields are something more. */
  private static void requireSameFields(Object container, Object initial)
      throws IllegalAccessException {
    for (Class<?> type = container.getClass(); isCustomised(type); type = type.getSuperclass()) {
      for (Field field : type.getDeclaredFields()) {
        if (field.isSynthetic()
            || (field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) != 0) {
          continue;
        }
        field.setAccessible(true);
        if (!Objects.deepEquals(field.get(container), field.get(initial))) {
          throw new Unstorable(
              "it holds a "
                  + type.getName()
                  + ", whose field "
                  + field.getName()
                  + " would be lost. Move that field to the aggregate, make it transient, or"
                  + " write adapters");
        }
      }
    }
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

  private static long capacityOf(Object container) {
    if (!(container instanceof BlockingQueue)) {
      return Integer.MAX_VALUE;
    }
    BlockingQueue<?> queue = (BlockingQueue<?>) container;
    return Math.min(Integer.MAX_VALUE, (long) queue.remainingCapacity() + queue.size());
  }

  static @Nullable Comparator<?> comparatorOf(Object container) {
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
}
