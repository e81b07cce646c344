package io.sparkudf.internal.state;

import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * One of the JDK's collections or maps: its comparator, its size and its elements. If a key's hash
 * or order may depend on an object that is not complete yet, it is filled after all else is read.
 */
final class ContainerForm extends Form {
  interface Factory {
    Object create(int size, @Nullable Comparator<Object> comparator, boolean inAccessOrder);
  }

  private final Factory factory;
  private final boolean isMap;
  private final boolean isSorted;
  private final boolean hasKeys;

  ContainerForm(Class<?> type, Factory factory) {
    super(type);
    this.factory = factory;
    this.isMap = Map.class.isAssignableFrom(type);
    this.isSorted = type == TreeSet.class || type == TreeMap.class || type == PriorityQueue.class;
    this.hasKeys = isMap || isSorted || Set.class.isAssignableFrom(type);
  }

  @Override
  void write(Object object, GraphWriter out) throws Throwable {
    if (type == TreeSet.class && Parts.mayBeAView(object)) {
      throw Unstorable.holding(
          type, "which is a view of another. Keep that one, and make the view where it is used");
    }
    int flags = out.sink.size();
    out.sink.fixed(0, 1);
    boolean isLate =
        isSorted && out.writeAndTellIfOpen(Parts.comparatorOf(object), ".comparator()");
    out.sink.unsigned(sizeOf(object));
    out.created();
    if (isMap) {
      for (Map.Entry<?, ?> entry : ((Map<?, ?>) object).entrySet()) {
        isLate |= out.writeAndTellIfOpen(entry.getKey(), ".keySet()[]");
        out.write(entry.getValue(), "[]");
      }
    } else {
      for (Object element : (Collection<?>) object) {
        isLate |= out.writeAndTellIfOpen(element, "[]") && hasKeys;
      }
    }
    out.sink.set(flags, (isLate ? 1 : 0) | (isInAccessOrder(object) ? 2 : 0));
    if (isLate) {
      out.staysOpen();
    }
  }

  /** A map shows this only by moving a key that is looked up, so a copy is asked. */
  @SuppressWarnings({"unchecked", "ReturnValueIgnored"})
  static boolean isInAccessOrder(Object container) {
    if (!(container instanceof LinkedHashMap)) {
      return false;
    }
    Map<Object, Object> copy = (Map<Object, Object>) ((LinkedHashMap<?, ?>) container).clone();
    copy.clear();
    copy.put(0, 0);
    copy.put(1, 1);
    copy.get(0);
    return copy.keySet().iterator().next().equals(1);
  }

  @Override
  @SuppressWarnings({"unchecked", "ReferenceEquality"})
  Object read(GraphReader in, @Nullable Object reusable) throws Throwable {
    long flags = in.source.fixed(1);
    Comparator<Object> comparator =
        isSorted
            ? (Comparator<Object>)
                in.read(".comparator()", reusable == null ? null : Parts.comparatorOf(reusable))
            : null;
    int size = in.source.size();
    Object container =
        reusable != null && Parts.comparatorOf(reusable) == comparator
            ? reusable
            : factory.create(size, comparator, (flags & 2) != 0);
    in.created(container);
    @Nullable Object[] members = new Object[isMap ? 2 * size : size];
    for (int i = 0; i < members.length; i++) {
      members[i] = in.read("[]");
    }
    if ((flags & 1) != 0) {
      in.fillLater(() -> fill(container, members), () -> holds(container, members));
    } else {
      fill(container, members);
      if (sizeOf(container) != size) {
        throw lostKeys();
      }
    }
    return container;
  }

  static Unstorable lostKeys() {
    return new Unstorable(
        "has keys that no longer hash or compare as they did when they were added. Let equals,"
            + " hashCode and comparators read only stored fields that do not change");
  }

  @SuppressWarnings("unchecked")
  private void fill(Object container, @Nullable Object[] members) {
    if (isMap) {
      Map<@Nullable Object, @Nullable Object> map =
          (Map<@Nullable Object, @Nullable Object>) container;
      map.clear();
      for (int i = 0; i < members.length; i += 2) {
        map.put(members[i], members[i + 1]);
      }
    } else {
      Collection<@Nullable Object> collection = (Collection<@Nullable Object>) container;
      collection.clear();
      for (Object member : members) {
        collection.add(member);
      }
    }
  }

  /** Whether each key can be found, and a sorted container has them in the order as stored. */
  @SuppressWarnings("ReferenceEquality")
  private boolean holds(Object container, @Nullable Object[] members) {
    Collection<?> keys = isMap ? ((Map<?, ?>) container).keySet() : (Collection<?>) container;
    int stride = isMap ? 2 : 1;
    if (keys.size() * stride != members.length) {
      return false;
    }
    int index = 0;
    for (Object key : keys) {
      if ((isSorted && key != members[index]) || (keys instanceof Set && !keys.contains(key))) {
        return false;
      }
      index += stride;
    }
    return true;
  }

  private int sizeOf(Object container) {
    return isMap ? ((Map<?, ?>) container).size() : ((Collection<?>) container).size();
  }
}
