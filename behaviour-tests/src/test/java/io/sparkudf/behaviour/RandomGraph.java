package io.sparkudf.behaviour;

import static java.util.Comparator.comparing;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Gives the fields of an aggregate random objects, some of them held twice or in cycles. */
public final class RandomGraph {
  /** The latest instance of each aggregate that was given to {@code merge}. */
  public static final Map<Class<?>, Object> MERGED = new ConcurrentHashMap<>();

  private static final int DEPTH = 4;

  /** A key that hashes by a field which is stored after the one that may lead to a cycle. */
  public static final class Key {
    public Object link;
    public long number;

    @Override
    public boolean equals(Object other) {
      return other instanceof Key key && number == key.number;
    }

    @Override
    public int hashCode() {
      return Long.hashCode(number);
    }

    @Override
    public String toString() {
      return "key " + number;
    }
  }

  private final Random random;
  private final List<Class<?>> helpers;

  /** The objects made so far, by declared type. Some are still being filled. */
  private final Map<Type, List<Object>> made = new HashMap<>();

  private final List<Object> all = new ArrayList<>();

  private RandomGraph(long seed, Class<?> functions) {
    this.random = new Random(seed * 0x9e3779b97f4a7c15L);
    this.helpers =
        Stream.of(functions.getDeclaredClasses())
            .filter(type -> type.getSimpleName().startsWith("C"))
            .sorted(comparing(Class::getName))
            .toList();
  }

  /** The same seed gives the same graph, in any JVM. */
  public static void fill(Object aggregate, long seed) {
    try {
      new RandomGraph(seed, aggregate.getClass().getDeclaringClass()).fillFields(aggregate, DEPTH);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Cannot fill " + aggregate.getClass(), e);
    }
  }

  private void fillFields(Object object, int depth) throws ReflectiveOperationException {
    for (Field field : SameGraph.fieldsOf(object.getClass())) {
      field.set(
          object,
          random.nextInt(12) == 0 && !field.getType().isPrimitive()
              ? null
              : value(field.getGenericType(), depth));
    }
  }

  private Object value(Type type, int depth) throws ReflectiveOperationException {
    Class<?> raw =
        (Class<?>) (type instanceof ParameterizedType generic ? generic.getRawType() : type);
    Object scalar = scalar(raw);
    if (scalar != null) {
      return scalar;
    }
    List<Object> earlier = raw == Object.class ? all : made.getOrDefault(type, List.of());
    if (!earlier.isEmpty() && random.nextInt(5) == 0) {
      return pick(earlier);
    }
    if (type instanceof ParameterizedType generic) {
      return container(generic, depth - 1);
    }
    if (raw == Object.class) {
      return random.nextBoolean() || depth <= 0
          ? remember(type, pick(RandomContainers.OTHERS).apply(random.nextInt(9)))
          : value(pick(helpers), depth);
    }
    if (raw.isArray()) {
      Object array = remember(type, Array.newInstance(raw.getComponentType(), size(depth)));
      for (int i = 0; i < Array.getLength(array); i++) {
        Array.set(array, i, value(raw.getComponentType(), depth - 1));
      }
      return array;
    }
    return raw == Key.class ? key() : helper(raw, depth - 1);
  }

  private Object scalar(Class<?> type) {
    return switch (type.getSimpleName()) {
      case "long", "Long" -> (Object) random.nextLong(-500, 500);
      case "int" -> (Object) random.nextInt();
      case "double" -> (Object) pick(List.of(-0.0, Double.NaN, random.nextGaussian()));
      case "boolean" -> (Object) random.nextBoolean();
      case "char" -> (Object) (char) random.nextInt();
      case "String" -> "s" + random.nextInt(200);
      case "State" -> pick(List.of(Thread.State.values()));
      case "BigDecimal" -> BigDecimal.valueOf(random.nextInt(20), random.nextInt(3));
      default -> null;
    };
  }

  private Key key() {
    Key key = new Key();
    key.number = random.nextInt(1, 200);
    key.link = all.isEmpty() || random.nextInt(4) > 0 ? null : pick(all);
    return remember(Key.class, key);
  }

  private Object helper(Class<?> declared, int depth) throws ReflectiveOperationException {
    Class<?> type = pick(helpers.stream().filter(declared::isAssignableFrom).toList());
    if (depth < -1) {
      return null;
    }
    if (type.isRecord()) {
      List<Object> components = new ArrayList<>();
      for (RecordComponent component : type.getRecordComponents()) {
        components.add(value(component.getGenericType(), depth));
      }
      return remember(declared, type.getConstructors()[0].newInstance(components.toArray()));
    }
    List<Object> sentinels = SameGraph.sentinelsOf(type);
    if (!sentinels.isEmpty() && random.nextInt(10) == 0) {
      return sentinels.get(0);
    }
    Object object = remember(declared, type.getConstructor().newInstance());
    if (object instanceof Collection) {
      type.getMethod("add", Object.class).invoke(object, scalar(Long.class));
    }
    fillFields(object, depth);
    return object;
  }

  private Object container(ParameterizedType type, int depth) throws ReflectiveOperationException {
    Type[] arguments = type.getActualTypeArguments();
    Type raw = type.getRawType();
    Comparator<Object> order = pick(RandomContainers.ORDERS);
    if (raw == Optional.class) {
      return Optional.ofNullable(random.nextInt(4) == 0 ? null : value(arguments[0], depth));
    }
    if (raw == Map.class) {
      Map<Object, Object> map = remember(type, pick(RandomContainers.MAPS).apply(order));
      for (int left = size(depth); left > 0; left--) {
        Object key = value(arguments[0], depth);
        Optional.ofNullable(value(arguments[1], depth)).ifPresent(value -> map.put(key, value));
      }
      return sometimes(RandomContainers.FROM_MAPS, map, type);
    }
    Collection<Object> collection =
        remember(
            type,
            pick(raw == List.class
                    ? RandomContainers.LISTS
                    : raw == Set.class ? RandomContainers.SETS : RandomContainers.BAGS)
                .apply(order));
    for (int left = size(depth); left > 0; left--) {
      Optional.ofNullable(value(arguments[0], depth)).ifPresent(collection::add);
    }
    if (collection instanceof List<Object> list) {
      return sometimes(RandomContainers.FROM_LISTS, list, type);
    }
    return collection instanceof Set<Object> set
        ? sometimes(RandomContainers.FROM_SETS, set, type)
        : collection;
  }

  /**
   * The container, or a copy or a view of it. One whose order differs between JVMs stays as it is.
   */
  private <C> C sometimes(List<UnaryOperator<C>> derivations, C container, Type type) {
    return random.nextInt(4) == 0 && !SameGraph.isUnordered(container)
        ? remember(type, pick(derivations).apply(container))
        : container;
  }

  private int size(int depth) {
    return depth < 0 ? 0 : random.nextInt(4);
  }

  private <T> T remember(Type type, T object) {
    made.computeIfAbsent(type, key -> new ArrayList<>()).add(object);
    all.add(object);
    return object;
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
