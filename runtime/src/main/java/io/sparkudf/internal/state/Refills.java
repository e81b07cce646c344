package io.sparkudf.internal.state;

import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNull;

import io.sparkudf.internal.spi.Format1Fields;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Gives a new instance the fields of a state in format 1. Of a container that format has only the
 * elements, so one with more to it is refilled in place, after the fields that it may read.
 */
final class Refills implements Format1Fields {
  private static final List<Class<?>> WITH_THEIR_OWN_ORDER =
      Arrays.asList(
          SortedSet.class,
          SortedMap.class,
          PriorityQueue.class,
          PriorityBlockingQueue.class,
          EnumSet.class,
          EnumMap.class,
          IdentityHashMap.class);

  private final Object group;
  private final Object empty;
  private final List<Refill> refills = new ArrayList<>();

  /** {@code empty} is another new instance. */
  Refills(Object group, Object empty) {
    this.group = group;
    this.empty = empty;
  }

  private Field field(String name) {
    return Stream.of(Classes.storedFieldsOf(group.getClass()))
        .filter(field -> field.getName().equals(name))
        .findFirst()
        .orElseThrow(() -> new Unstorable("is gone. " + Stamp.UNDO).under("." + name));
  }

  @Override
  public void assign(String name, @Nullable Object value) {
    Field field = field(name);
    try {
      if (!Classes.isFinal(field)) {
        field.set(group, value);
      }
    } catch (IllegalAccessException e) {
      throw new LinkageError(name, e);
    }
  }

  @Override
  public boolean keepsItsContainer(String name) {
    Class<?> declared = field(name).getType();
    Object container = Classes.get(field(name), group);
    if (container == null) {
      return false;
    }
    Class<?> type = container.getClass();
    Class<?> parent = Classes.statefulJdkClassOf(type);
    boolean isPublicInTheJdk = parent == type && Modifier.isPublic(type.getModifiers());
    if ((parent != null && parent != type && !Modifier.isAbstract(parent.getModifiers()))
        || (container instanceof Queue && !isPublicInTheJdk)
        || (declared == Collection.class && container instanceof Set)) {
      return true;
    }
    if (container instanceof LinkedHashMap || container instanceof LinkedHashSet) {
      return declared == HashMap.class
          || declared == HashSet.class
          || ContainerForm.isInAccessOrder(container);
    }
    if (hasItsOwnOrder(type)) {
      return !hasItsOwnOrder(declared) || Parts.comparatorOf(container) != null;
    }
    return container instanceof BlockingQueue
        && ((BlockingQueue<?>) container).remainingCapacity()
            < Integer.MAX_VALUE - ((Queue<?>) container).size();
  }

  private static boolean hasItsOwnOrder(Class<?> type) {
    return WITH_THEIR_OWN_ORDER.stream().anyMatch(ordered -> ordered.isAssignableFrom(type));
  }

  @Override
  @SuppressWarnings("ReferenceEquality")
  public void refill(String name, Object elements) {
    Field field = field(name);
    Object target = requireNonNull(Classes.get(field, group));
    Object ofAnother = Classes.get(field, empty);
    Refill refill = new Refill(name, Classes.isFinal(field), target, elements);
    for (Refill earlier : refills) {
      if (earlier.target == target) {
        earlier.requireFinal();
        refill.requireFinal();
        return;
      }
    }
    if (target == ofAnother) {
      // All groups share it, as they would a static table, and other tasks are reading it.
      refill.requireFinal();
    } else {
      refills.add(refill);
    }
  }

  void finish() {
    refills.sort(comparingInt(Refill::turn));
    refills.forEach(Refill::fill);
  }

  private static final class Refill {
    final String field;
    final boolean isFinal;
    final Object target;
    final Object elements;

    Refill(String field, boolean isFinal, Object target, Object elements) {
      this.field = field;
      this.isFinal = isFinal;
      this.target = target;
      this.elements = elements;
    }

    /**
     * The field must be final, or the stored elements may be those of a container that it got
     * later.
     */
    void requireFinal() {
      if (!isFinal) {
        throw failure(
            "starts with a container that another field or instance has too. Give it one of its"
                + " own, or make it final");
      }
    }

    /** A comparator may look its elements up in another container, most likely a map. */
    int turn() {
      return Parts.comparatorOf(target) == null ? 0 : target instanceof Map ? 1 : 2;
    }

    @SuppressWarnings("unchecked") // The elements came out of such a container.
    void fill() {
      try {
        if (target instanceof Map) {
          fillMap((Map<Object, Object>) target, (Map<?, ?>) elements);
        } else if (target instanceof Collection) {
          fillCollection((Collection<Object>) target, (List<?>) elements);
        } else {
          fillArray();
        }
      } catch (UnsupportedOperationException fixed) {
        if (!hasTheElements()) {
          throw failure("cannot be refilled. Give it a container that can change");
        }
      }
    }

    private void fillMap(Map<Object, Object> map, Map<?, ?> entries) {
      map.clear();
      map.putAll(entries);
      requireSize(map.size(), entries.size());
    }

    private void fillCollection(Collection<Object> collection, List<?> members) {
      if (collection instanceof List && collection.size() == members.size()) {
        // Its size may be fixed.
        Collections.copy((List<Object>) collection, members);
      } else {
        collection.clear();
        collection.addAll(members);
        requireSize(collection.size(), members.size());
      }
    }

    @SuppressWarnings("SuspiciousSystemArraycopy")
    private void fillArray() {
      requireSize(Array.getLength(target), Array.getLength(elements));
      System.arraycopy(elements, 0, target, 0, Array.getLength(elements));
    }

    private boolean hasTheElements() {
      if (target instanceof Map) {
        return target.equals(elements);
      }
      Collection<?> collection = (Collection<?>) target;
      List<?> members = (List<?>) elements;
      return collection instanceof List
          ? Arrays.deepEquals(collection.toArray(), members.toArray())
          : collection.size() == members.size() && collection.containsAll(members);
    }

    private void requireSize(int size, int stored) {
      if (size != stored) {
        throw failure("had " + stored + " elements when it was stored, but now has " + size);
      }
    }

    private Unstorable failure(String problem) {
      return new Unstorable(problem).under("." + field);
    }
  }
}
