package io.sparkudf.internal.state;

import static java.util.stream.Collectors.toList;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds out whether a constant, or a part of one, has become mutable state. */
final class Aliasing {
  private static final Pattern IMMUTABLE =
      Pattern.compile("java\\.(lang|math|time)\\.(?!StringBu)\\w+");

  private final Map<Class<?>, Boolean> mayChange = new HashMap<>();

  private Aliasing() {}

  /** Whether groups that are made from the same constants might change one another. */
  static boolean mayKeepAny(Object group, @Nullable Object[] constants)
      throws IllegalAccessException {
    Aliasing search = new Aliasing();
    if (Arrays.stream(constants).noneMatch(search::mayChange)) {
      return false;
    }
    Set<Object> state = search.mutableObjectsIn(fieldsOf(group));
    return !state.isEmpty()
        && (state.stream().anyMatch(Aliasing::mayBeAView)
            || search.mutableObjectsIn(Arrays.asList(constants)).stream()
                .anyMatch(state::contains));
  }

  private Set<Object> mutableObjectsIn(Collection<?> roots) throws IllegalAccessException {
    Set<Object> found = Collections.newSetFromMap(new IdentityHashMap<>());
    Deque<Collection<?>> pending = new ArrayDeque<>(Collections.singleton(roots));
    while (!pending.isEmpty()) {
      for (Object value : pending.remove()) {
        if (mayChange(value) && found.add(value)) {
          pending.add(contentsOf(value));
          pending.add(fieldsOf(value));
        }
      }
    }
    return found;
  }

  private boolean mayChange(@Nullable Object value) {
    return value != null
        && !(value instanceof Enum)
        && mayChange.computeIfAbsent(
            value.getClass(), type -> !IMMUTABLE.matcher(type.getName()).matches());
  }

  private static Collection<?> contentsOf(Object value) {
    if (value instanceof Object[]) {
      return Arrays.asList((Object[]) value);
    }
    if (value instanceof Map) {
      Map<?, ?> map = (Map<?, ?>) value;
      return Stream.concat(map.keySet().stream(), map.values().stream()).collect(toList());
    }
    if (value instanceof ByteBuffer && ((ByteBuffer) value).hasArray()) {
      return Collections.singleton(((ByteBuffer) value).array());
    }
    if (value instanceof Optional) {
      return Collections.singleton(((Optional<?>) value).orElse(null));
    }
    return value instanceof Collection ? (Collection<?>) value : Collections.emptyList();
  }

  /** The values of the fields that are neither transient nor the JDK's, which are out of reach. */
  private static List<@Nullable Object> fieldsOf(Object value) throws IllegalAccessException {
    List<@Nullable Object> values = new ArrayList<>();
    for (Class<?> type = value.getClass(); !isOfTheJdk(type); type = type.getSuperclass()) {
      for (Field field : type.getDeclaredFields()) {
        if ((field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0) {
          field.setAccessible(true);
          values.add(field.get(value));
        }
      }
    }
    return values;
  }

  /** What {@code Arrays.asList}, {@code subList}, {@code wrap} and their like return. */
  private static boolean mayBeAView(Object value) {
    return (value instanceof Collection || value instanceof Map || value instanceof ByteBuffer)
        && isOfTheJdk(value.getClass())
        && !Modifier.isPublic(value.getClass().getModifiers());
  }

  private static boolean isOfTheJdk(Class<?> type) {
    ClassLoader loader = type.getClassLoader();
    return loader == null || loader.equals(ClassLoader.getSystemClassLoader().getParent());
  }
}
