package io.sparkudf.internal.state;

import static java.util.Collections.singleton;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.stream.Stream;

/**
 * Finds where the transient fields of a new object lead to something that its other fields hold.
 */
final class Views {
  private Views() {}

  /** Whether they may do so. What the object shares with another new one does not count. */
  static boolean mayBeIn(Object object, Object another) {
    List<Object> aside = asideOf(object, another);
    if (aside.isEmpty()) {
      return false;
    }
    Set<Object> stored = MutableParts.storedIn(object);
    List<Object> near = new ArrayList<>(aside);
    aside.forEach(value -> Parts.forEach(value, (step, part) -> near.add(part)));
    return !stored.isEmpty()
        && (!viewedIn(object, another).isEmpty()
            || near.stream().anyMatch(part -> mayBeAViewOf(stored, part)));
  }

  /** The stored objects that they are known to lead to. */
  static Set<Object> viewedIn(Object object, Object another) {
    Set<Object> viewed = MutableParts.in(asideOf(object, another), object);
    viewed.retainAll(MutableParts.storedIn(object));
    viewed.removeIf(MutableParts.storedIn(another)::contains);
    return viewed;
  }

  /** Fails if a transient field still leads to a viewed object that the others no longer hold. */
  static void requireNoneStale(Set<Object> viewed, Object restored, Object empty) {
    viewed.retainAll(MutableParts.in(asideOf(restored, empty), restored));
    viewed.removeIf(MutableParts.storedIn(restored)::contains);
    if (viewed.isEmpty()) {
      return;
    }
    Class<?> type = viewed.iterator().next().getClass();
    String step =
        Stream.of(Classes.storedFieldsOf(empty.getClass()))
            .filter(
                field ->
                    MutableParts.in(singleton(Classes.get(field, empty)), empty).stream()
                        .anyMatch(type::isInstance))
            .map(field -> "." + field.getName())
            .findFirst()
            .orElse("");
    throw Unstorable.holding(type, StoredField.LEAVES_A_VIEW).under(step);
  }

  private static boolean mayBeAViewOf(Set<Object> stored, Object object) {
    return Parts.mayBeAView(object)
        || MutableParts.isAClosedLambda(object)
        || (object instanceof Matcher && stored.stream().anyMatch(CharSequence.class::isInstance));
  }

  @SuppressWarnings("ReferenceEquality")
  private static List<Object> asideOf(Object object, Object another) {
    List<Object> aside = new ArrayList<>();
    for (Field field : Classes.transientFieldsOf(object.getClass())) {
      Object value = Classes.get(field, object);
      if (value != null && value != object && value != Classes.get(field, another)) {
        aside.add(value);
      }
    }
    return aside;
  }
}
