package io.sparkudf.behaviour;

import static java.util.Comparator.comparing;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.ClassUtils;

/**
 * Compares two graphs of objects by reflection: their classes, fields, order and sharing. It shares
 * no code with the runtime. It reads a library's containers through their methods.
 */
@SuppressWarnings("ReferenceEquality")
final class SameGraph {
  private final IdentityHashMap<Object, Object> counterparts = new IdentityHashMap<>();
  private final IdentityHashMap<Object, Object> originals = new IdentityHashMap<>();

  private SameGraph() {}

  /** Throws an {@link AssertionError} with the path to the first difference. */
  static void check(Object expected, Object actual, String name) {
    try {
      new SameGraph().compare(expected, actual, name);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(name, e);
    }
  }

  private static boolean isOfTheTests(Class<?> type) {
    return type != null && type.getName().matches("(project\\d+|io\\.sparkudf\\.behaviour)\\..*");
  }

  /** Those that hold state. Only a field named {@code scratch…} is transient and holds none. */
  static List<Field> fieldsOf(Class<?> type) {
    List<Field> fields = new ArrayList<>();
    for (Class<?> level = type; isOfTheTests(level); level = level.getSuperclass()) {
      Stream.of(level.getDeclaredFields())
          .filter(
              field ->
                  !Modifier.isStatic(field.getModifiers())
                      && !field.getName().startsWith("scratch"))
          .sorted(comparing(Field::getName))
          .forEach(fields::add);
    }
    fields.forEach(field -> field.setAccessible(true));
    return fields;
  }

  static List<Object> sentinelsOf(Class<?> type) throws IllegalAccessException {
    List<Object> sentinels = new ArrayList<>();
    for (Field field : type.getDeclaredFields()) {
      if (isOfTheTests(type) && Modifier.isStatic(field.getModifiers())) {
        field.setAccessible(true);
        sentinels.add(field.get(null));
      }
    }
    return sentinels;
  }

  /** Whether a container promises no order. */
  static boolean isUnordered(Object container) {
    String name = container.getClass().getName();
    return name.matches(".*(Hash|ImmutableCollections\\$(Set|Map)).*") && !name.contains("Linked");
  }

  private void compare(Object expected, Object actual, String path)
      throws ReflectiveOperationException {
    if (expected == null
        || actual == null
        || expected instanceof Enum
        || expected == Optional.empty()) {
      require(expected == actual, path, "is not the same object");
      return;
    }
    // A lambda that has been through its serial form has a new class.
    require(
        expected.getClass() == actual.getClass()
            || (expected.getClass().isHidden() && actual.getClass().isHidden()),
        path,
        "is a " + actual.getClass() + " for a " + expected.getClass());
    if (expected instanceof Comparable
        && expected.getClass().getName().matches("java\\.(lang|math)\\.(?!StringBuilder).*")) {
      require(expected.equals(actual), path, "is " + actual + " for " + expected);
      return;
    }
    if (sentinelsOf(expected.getClass()).stream().anyMatch(sentinel -> sentinel == expected)) {
      require(expected == actual, path, "is a copy of a static object");
    }
    if (expected instanceof Comparator) {
      compareOrders(expected, actual, path);
      return;
    }
    Object counterpart = counterparts.putIfAbsent(expected, actual);
    Object original = originals.putIfAbsent(actual, expected);
    if (counterpart != null || original != null) {
      require(
          counterpart == actual && original == expected,
          path,
          "is shared with other holders than before");
      return;
    }
    for (Field field : fieldsOf(expected.getClass())) {
      compare(field.get(expected), field.get(actual), path + "." + field.getName());
    }
    List<Object> expectedParts = contentsOf(expected);
    List<Object> actualParts = contentsOf(actual);
    require(expectedParts.size() == actualParts.size(), path, "has another size");
    for (int i = 0; i < expectedParts.size(); i++) {
      compare(expectedParts.get(i), actualParts.get(i), path + "[" + i + "]");
    }
    if (actual instanceof Set || actual instanceof Map) {
      Collection<?> keys = actual instanceof Map<?, ?> map ? map.keySet() : (Set<?>) actual;
      require(
          new ArrayList<>(keys).stream().allMatch(keys::contains),
          path,
          "cannot find its own keys");
    }
  }

  @SuppressWarnings("unchecked")
  private static void compareOrders(Object expected, Object actual, String path) {
    List<Object> keys = List.of("b", "aa", "a", "c");
    require(
        keys.stream()
            .sorted((Comparator<Object>) expected)
            .toList()
            .equals(keys.stream().sorted((Comparator<Object>) actual).toList()),
        path,
        "gives another order");
  }

  private static List<Object> contentsOf(Object object) throws ReflectiveOperationException {
    List<Object> parts = new ArrayList<>();
    if (object instanceof Map<?, ?> map) {
      List<Map.Entry<?, ?>> entries = new ArrayList<>();
      map.forEach((key, value) -> entries.add(new AbstractMap.SimpleEntry<>(key, value)));
      if (isUnordered(map)) {
        entries.sort(comparing(entry -> entry.getKey().toString()));
      }
      entries.forEach(entry -> Collections.addAll(parts, entry.getKey(), entry.getValue()));
    } else if (object instanceof Collection<?> collection) {
      collection.forEach(parts::add);
      if (isUnordered(collection)) {
        parts.sort(comparing(Object::toString));
      }
    } else if (object.getClass().isArray()) {
      IntStream.range(0, Array.getLength(object)).forEach(i -> parts.add(Array.get(object, i)));
    } else if (object instanceof Optional<?> optional) {
      parts.add(optional.get());
    } else if (!isOfTheTests(object.getClass())) {
      parts.add(object.toString());
    }
    for (String property : List.of("comparator", "maxSize", "remainingCapacity")) {
      for (Class<?> api : ClassUtils.getAllInterfaces(object.getClass())) {
        if (Modifier.isPublic(api.getModifiers())
            && Stream.of(api.getDeclaredMethods())
                .anyMatch(method -> method.getName().equals(property))) {
          parts.add(api.getMethod(property).invoke(object));
        }
      }
    }
    if (object instanceof PriorityQueue<?> heap) {
      parts.add(heap.comparator());
    }
    if (object instanceof LinkedHashMap) {
      Field accessOrder = LinkedHashMap.class.getDeclaredField("accessOrder");
      accessOrder.setAccessible(true);
      parts.add(accessOrder.get(object));
    }
    return parts;
  }

  private static void require(boolean condition, String path, String problem) {
    if (!condition) {
      throw new AssertionError(path + " " + problem);
    }
  }
}
