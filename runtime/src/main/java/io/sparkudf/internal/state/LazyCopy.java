package io.sparkudf.internal.state;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import java.util.AbstractList;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.RandomAccess;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A group's copy of a large constant list, set or map whose members are immutable. It reads the
 * original, which all groups share, until its own group first changes it. A checkpoint may hold the
 * names of the inner classes.
 */
@SuppressWarnings({"serial", "unchecked"}) // It is serialisable only as the original is.
final class LazyCopy implements Serializable {
  /** Up to this size a real copy costs little. */
  private static final int SMALL = 64;

  private Object contents;
  private boolean isOwn;

  private LazyCopy(Object original) {
    this.contents = original;
  }

  static boolean suits(Object constant) {
    Class<?> type = constant.getClass();
    if (type == ArrayList.class || type == HashSet.class || type == LinkedHashSet.class) {
      return ((Collection<?>) constant).size() > SMALL;
    }
    return (type == HashMap.class || type == LinkedHashMap.class || Forms.isAnArgumentMap(type))
        && ((Map<?, ?>) constant).size() > SMALL
        && !ContainerForm.isInAccessOrder(constant);
  }

  static Facade of(Object original) {
    LazyCopy copy = new LazyCopy(original);
    return original instanceof List
        ? copy.new AsList()
        : original instanceof Set ? copy.new AsSet() : copy.new AsMap();
  }

  private Object own() {
    if (!isOwn) {
      if (contents instanceof Map) {
        Map<?, ?> map = (Map<?, ?>) contents;
        contents = map.getClass() == HashMap.class ? new HashMap<>(map) : new LinkedHashMap<>(map);
      } else if (contents instanceof Set) {
        contents = ((HashSet<?>) contents).clone();
      } else {
        contents = new ArrayList<>((List<?>) contents);
      }
      isOwn = true;
    }
    return contents;
  }

  /** The state has a name for an original, so only a group's own contents are stored. */
  static Form form(Class<?> type) {
    return new Form(type) {
      @Override
      void write(Object object, GraphWriter out) throws Throwable {
        LazyCopy copy = ((Facade) object).copy();
        out.sink.fixed(copy.isOwn ? 1 : 0, 1);
        out.write(copy.contents, "");
      }

      @Override
      Object read(GraphReader in, @Nullable Object reusable) throws Throwable {
        boolean isOwn = in.source.fixed(1) == 1;
        Object contents = requireNonNull(in.read(""));
        Facade facade = reusable != null ? (Facade) reusable : LazyCopy.of(contents);
        facade.copy().contents = contents;
        facade.copy().isOwn = isOwn;
        return facade;
      }
    };
  }

  /** What the constructor is given. */
  interface Facade extends Serializable {
    LazyCopy copy();
  }

  private final class AsList extends AbstractList<Object> implements Facade, RandomAccess {
    @Override
    public LazyCopy copy() {
      return LazyCopy.this;
    }

    private List<Object> resized() {
      modCount++;
      return (List<Object>) own();
    }

    @Override
    public int size() {
      return ((List<?>) contents).size();
    }

    @Override
    public Object get(int index) {
      return ((List<?>) contents).get(index);
    }

    @Override
    public Object set(int index, Object element) {
      return ((List<Object>) own()).set(index, element);
    }

    @Override
    public void add(int index, Object element) {
      resized().add(index, element);
    }

    @Override
    public Object remove(int index) {
      return resized().remove(index);
    }

    @Override
    public boolean removeIf(Predicate<? super Object> filter) {
      return resized().removeIf(filter);
    }

    @Override
    protected void removeRange(int from, int to) {
      resized().subList(from, to).clear();
    }
  }

  private final class AsSet extends AbstractSet<Object> implements Facade {
    @Override
    public LazyCopy copy() {
      return LazyCopy.this;
    }

    @Override
    public int size() {
      return ((Set<?>) contents).size();
    }

    @Override
    public boolean contains(Object element) {
      return ((Set<?>) contents).contains(element);
    }

    @Override
    public boolean add(Object element) {
      return !contains(element) && ((Set<Object>) own()).add(element);
    }

    @Override
    public boolean remove(Object element) {
      return contains(element) && ((Set<?>) own()).remove(element);
    }

    @Override
    public Iterator<Object> iterator() {
      Iterator<Object> elements = ((Set<Object>) contents).iterator();
      return isOwn ? elements : new OverTheOriginal<>(elements, each -> each, this::remove);
    }
  }

  private final class AsMap extends AbstractMap<Object, Object> implements Facade {
    @Override
    public LazyCopy copy() {
      return LazyCopy.this;
    }

    @Override
    public boolean containsKey(Object key) {
      return ((Map<?, ?>) contents).containsKey(key);
    }

    @Override
    public @Nullable Object get(Object key) {
      return ((Map<?, ?>) contents).get(key);
    }

    @Override
    public @Nullable Object put(Object key, Object value) {
      return ((Map<Object, Object>) own()).put(key, value);
    }

    @Override
    public @Nullable Object remove(Object key) {
      return containsKey(key) ? ((Map<?, ?>) own()).remove(key) : null;
    }

    @Override
    public int size() {
      return ((Map<?, ?>) contents).size();
    }

    @Override
    public Set<Entry<Object, Object>> entrySet() {
      return new AbstractSet<Entry<Object, Object>>() {
        @Override
        public int size() {
          return AsMap.this.size();
        }

        @Override
        public Iterator<Entry<Object, Object>> iterator() {
          Iterator<Entry<Object, Object>> entries =
              ((Map<Object, Object>) contents).entrySet().iterator();
          return isOwn
              ? entries
              : new OverTheOriginal<>(
                  entries,
                  entry -> new LiveEntry(AsMap.this, entry.getKey()),
                  entry -> AsMap.this.remove(entry.getKey()));
        }
      };
    }
  }

  /** Reads and writes through its map, as one of a {@link HashMap}'s entries does. */
  private static final class LiveEntry implements Map.Entry<Object, @Nullable Object> {
    private final AsMap map;
    private final Object key;
    private @Nullable Object value;

    LiveEntry(AsMap map, Object key) {
      this.map = map;
      this.key = key;
      this.value = map.get(key);
    }

    @Override
    public Object getKey() {
      return key;
    }

    @Override
    public @Nullable Object getValue() {
      if (map.containsKey(key)) {
        value = map.get(key);
      }
      return value;
    }

    @Override
    public @Nullable Object setValue(@Nullable Object newValue) {
      Object old = getValue();
      value = newValue;
      map.replace(key, newValue);
      return old;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return new AbstractMap.SimpleEntry<>(this).equals(other);
    }

    @Override
    public int hashCode() {
      return new AbstractMap.SimpleEntry<>(this).hashCode();
    }

    @Override
    public String toString() {
      return key + "=" + getValue();
    }
  }

  /** Goes on through the original, whatever it has removed from the copy. */
  private static final class OverTheOriginal<T> implements Iterator<T> {
    private final Iterator<T> members;
    private final UnaryOperator<T> shown;
    private final Consumer<T> remover;
    private @Nullable Runnable removal;

    OverTheOriginal(Iterator<T> members, UnaryOperator<T> shown, Consumer<T> remover) {
      this.members = members;
      this.shown = shown;
      this.remover = remover;
    }

    @Override
    public boolean hasNext() {
      return members.hasNext();
    }

    @Override
    public T next() {
      T member = members.next();
      removal = () -> remover.accept(member);
      return shown.apply(member);
    }

    @Override
    public void remove() {
      if (removal == null) {
        throw new IllegalStateException();
      }
      removal.run();
      removal = null;
    }
  }
}
