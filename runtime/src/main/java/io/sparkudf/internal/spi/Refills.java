package io.sparkudf.internal.spi;

import static java.util.Comparator.comparingInt;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/**
 * Restores the containers that the constructor of one group has made, in place. It does so after
 * the other fields, which a container's comparator or its own code may read.
 */
public final class Refills {
  private final List<Refill> refills = new ArrayList<>();

  /**
   * Plans to put an array, a list or a map of elements into a field's container.
   *
   * @param ofAnother what the field holds in another new instance
   */
  @SuppressWarnings("ReferenceEquality")
  public void add(String field, boolean isFinal, Object target, Object ofAnother, Object elements) {
    Refill refill = new Refill(field, isFinal, target, elements);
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

  public void finish() {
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

    /** Or it may have been given another container since, whose elements these are. */
    void requireFinal() {
      if (!isFinal) {
        throw failure(
            "starts with a container that another field or instance has too. Give it one of its"
                + " own, or make it final");
      }
    }

    /** A comparator may look its elements up in another container, most likely a map. */
    int turn() {
      return Storable.comparatorOf(target) == null ? 0 : target instanceof Map ? 1 : 2;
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
          throw failure(
              "cannot be refilled. Give it a container that can change, or make it transient if"
                  + " it is a view or never changes");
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
      return new Unstorable("the field " + field + " " + problem);
    }
  }
}
