package io.sparkudf.internal.state;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toList;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.ConcurrentModificationException;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.ClassUtils;
import org.jspecify.annotations.Nullable;

/**
 * The objects that are stored as a name: those in static final fields, and those that all new
 * instances share. It also names a lambda's class, by a place where one of its objects is found.
 */
@SuppressWarnings("ReferenceEquality")
final class Landmarks {
  /** Enough for a heap in a map in a helper, and too little to walk a logger's whole library. */
  private static final int SEARCH_DEPTH = 6;

  private final Class<?> aggregate;
  private final ClassNames names;
  private final Map<Landmark, Object> objects = new HashMap<>();
  private final Map<Class<?>, Map<Object, Landmark>> byClass = new HashMap<>();
  private final Set<Class<?>> withStaticsListed = new HashSet<>();

  private final Map<Landmark, Class<?>> lambdas = new HashMap<>();
  private final Map<Class<?>, Landmark> lambdaNames = new HashMap<>();
  private final Set<String> searched = new HashSet<>();
  private final Object instance;

  /** Two new instances have been made from the same constants. */
  Landmarks(Object one, Object other, @Nullable Object[] constants, ClassNames names) {
    this.aggregate = one.getClass();
    this.names = names;
    this.instance = one;
    jdkSingletons().forEach((name, object) -> add(object, Landmark.of(Landmark.JDK).then(name)));
    listStatics(aggregate);
    for (int i = 0; i < constants.length; i++) {
      addShared(constants[i], Landmark.of(Landmark.NEW_INSTANCE).then(i));
    }
    walk(one, other, Landmark.of(Landmark.NEW_INSTANCE));
  }

  /** Walks two instances side by side, as far as they are not the same objects. */
  private void walk(Object first, Object second, Landmark start) {
    Set<Object> seen = Parts.identitySet();
    Deque<Object[]> pending = new ArrayDeque<>();
    pending.add(new Object[] {first, second, start});
    while (!pending.isEmpty()) {
      Object[] next = pending.remove();
      Map<Object, Object> others = new HashMap<>();
      forEachNamedPart(next[1], others::put);
      forEachNamedPart(
          next[0],
          (step, part) -> {
            Object other = others.get(step);
            Landmark place = ((Landmark) next[2]).then(step);
            if (part == other) {
              addShared(part, place);
            } else if (other != null && other.getClass() == part.getClass() && seen.add(part)) {
              pending.add(new Object[] {part, other, place});
            }
          });
    }
  }

  private static void forEachNamedPart(Object whole, BiConsumer<Object, Object> visitor) {
    Parts.forEach(
        whole,
        (step, part) -> {
          if (step != Parts.UNNAMED
              && !JdkForms.isImmutableScalar(part)
              && !(step instanceof Field && Classes.isTransient((Field) step))) {
            visitor.accept(step, part);
          }
        });
  }

  private void addShared(@Nullable Object object, Landmark name) {
    if (object != null && !JdkForms.isImmutableScalar(object)) {
      add(object, name);
    }
  }

  private void add(Object object, Landmark place) {
    Landmark name = register(objects, place, object);
    if (!(object instanceof Enum)) {
      byClass
          .computeIfAbsent(object.getClass(), type -> new IdentityHashMap<>())
          .putIfAbsent(object, name);
    }
  }

  /** Returns a name for the value alone, since a subclass may reuse the name of a field. */
  private static <T> Landmark register(Map<Landmark, T> named, Landmark place, T value) {
    Landmark name = place;
    while (named.computeIfAbsent(name, free -> value) != value) {
      name = name.then("");
    }
    return name;
  }

  /** Lists the static final fields that a class has or inherits; of the JDK's, the public ones. */
  private void listStatics(Class<?> type) {
    if (type.isArray() || type.isEnum() || Classes.isLambda(type) || !withStaticsListed.add(type)) {
      return;
    }
    for (Field field : staticsOf(type)) {
      Object value = Classes.get(field, null);
      // A sentinel of another class could be found only by chance, and so not in every task.
      if (value != null && (type.isInstance(value) || type.isAssignableFrom(aggregate))) {
        add(value, Landmark.of(names.nameOf(type)).then(field));
      }
    }
    if (type.getSuperclass() != null) {
      listStatics(type.getSuperclass());
    }
    Stream.of(type.getInterfaces()).forEach(this::listStatics);
  }

  private static List<Field> staticsOf(Class<?> type) {
    boolean isOfTheJdk = Classes.isOfTheJdk(type);
    if (isOfTheJdk
        && !(type.getName().startsWith("java.") && Modifier.isPublic(type.getModifiers()))) {
      return Collections.emptyList();
    }
    return Stream.of(type.getDeclaredFields())
        .filter(field -> Modifier.isStatic(field.getModifiers()) && Classes.isFinal(field))
        .filter(field -> !field.getType().isPrimitive() && !field.isSynthetic())
        .filter(field -> !isOfTheJdk || Modifier.isPublic(field.getModifiers()))
        .sorted(comparing(Field::getName))
        .map(field -> isOfTheJdk ? field : Classes.open(field))
        .collect(toList());
  }

  /** The objects of exactly this class that have a name, or null. */
  @Nullable Map<Object, Landmark> of(Class<?> type) {
    if (!ClassUtils.isPrimitiveWrapper(type)) {
      listStatics(type);
    }
    return byClass.get(type);
  }

  boolean has(Object object) {
    Map<Object, Landmark> named = of(object.getClass());
    return named != null && named.containsKey(object);
  }

  Object find(Landmark name) throws ClassNotFoundException {
    if (!objects.containsKey(name) && isClass(name.origin)) {
      listStatics(names.load(name.origin));
    }
    Object object = objects.get(name);
    if (object == null) {
      throw gone("an object");
    }
    return object;
  }

  /** The scalar of that name if it still has the stored value; else the stored one. */
  Object canonical(Landmark name, Object stored) {
    listStatics(stored.getClass());
    Object named = objects.get(name);
    return named != null && named.equals(stored) ? named : stored;
  }

  /** Returns null if no constructor, initialiser or static field is known to make such a lambda. */
  @Nullable Landmark nameOfLambda(Class<?> lambda) throws Throwable {
    String host = lambda.getName().substring(0, lambda.getName().indexOf("$$Lambda"));
    List<String> origins =
        Arrays.asList(
            Landmark.JDK, Landmark.NEW_INSTANCE, names.nameOf(aggregate), names.nameOf(host));
    for (String origin : Classes.isOfTheJdk(lambda) ? origins.subList(0, 3) : origins) {
      if (!lambdaNames.containsKey(lambda)) {
        search(origin);
      }
    }
    return lambdaNames.get(lambda);
  }

  Class<?> findLambda(Landmark name) throws Throwable {
    search(name.origin);
    Class<?> lambda = lambdas.get(name);
    if (lambda == null) {
      throw gone("a lambda");
    }
    return lambda;
  }

  private void search(String origin) throws Throwable {
    if (!searched.add(origin)) {
      return;
    }
    Map<Object, @Nullable Object> roots = new LinkedHashMap<>();
    if (origin.equals(Landmark.JDK)) {
      roots.putAll(jdkComparators());
    } else if (origin.equals(Landmark.NEW_INSTANCE)) {
      roots.put("new", instance);
    } else {
      Class<?> type = names.load(origin);
      staticsOf(type).forEach(field -> roots.put(field, Classes.get(field, null)));
      Constructor<?> constructor =
          type == aggregate ? null : Classes.constructorWithoutParameters(type);
      // A class of functions has such a constructor too, but no field for a lambda.
      if (constructor != null && Classes.fieldsOf(type).length > 0) {
        roots.put("new", Classes.construct(constructor));
      }
    }
    IdentityHashMap<Object, Integer> seen = new IdentityHashMap<>();
    roots.forEach((step, root) -> search(root, Landmark.of(origin).then(step), SEARCH_DEPTH, seen));
  }

  /** {@code seen} has the depth that was left at each object. A chain of comparators uses none. */
  private void search(
      @Nullable Object object, Landmark place, int depth, IdentityHashMap<Object, Integer> seen) {
    if (object == null || JdkForms.isImmutableScalar(object)) {
      return;
    }
    boolean isLambda = Classes.isLambda(object.getClass());
    if (isLambda) {
      lambdaNames.putIfAbsent(object.getClass(), register(lambdas, place, object.getClass()));
    }
    int left = isLambda || object instanceof Comparator ? depth : depth - 1;
    if (left > seen.getOrDefault(object, -1)) {
      seen.put(object, left);
      try {
        Parts.forEach(
            object,
            (step, part) ->
                search(step == Parts.UNNAMED ? null : part, place.then(step), left, seen));
      } catch (ConcurrentModificationException inUse) {
        // Another thread is changing it, so it has no place that a second JVM could rely on.
      }
    }
  }

  private static boolean isClass(String origin) {
    return !origin.equals(Landmark.NEW_INSTANCE) && !origin.equals(Landmark.JDK);
  }

  private static Unstorable gone(String what) {
    return new Unstorable(
        "held "
            + what
            + " that came from a constructor or a static field, and no longer does. "
            + Stamp.UNDO);
  }

  private static Map<String, Object> jdkSingletons() {
    Map<String, Object> all = new HashMap<>();
    all.put("naturalOrder", Comparator.<String>naturalOrder());
    all.put("reverseOrder", Collections.reverseOrder());
    all.put("caseInsensitiveOrder", String.CASE_INSENSITIVE_ORDER);
    all.put("emptyList", Collections.emptyList());
    all.put("emptySet", Collections.emptySet());
    all.put("emptyMap", Collections.emptyMap());
    all.put("empty", Optional.empty());
    all.put("emptyInt", OptionalInt.empty());
    all.put("emptyLong", OptionalLong.empty());
    all.put("emptyDouble", OptionalDouble.empty());
    return all;
  }

  /** One of each, for its class. Others of the JDK's comparators go by their serial forms. */
  private static Map<String, Object> jdkComparators() {
    Comparator<String> order = Comparator.naturalOrder();
    Map<String, Object> all = new HashMap<>();
    all.put("identity", Function.identity());
    all.put("comparing", Comparator.<String, String>comparing(Function.identity()));
    all.put("comparingBy", Comparator.<String, String>comparing(Function.identity(), order));
    all.put("comparingInt", Comparator.comparingInt(String::length));
    all.put("comparingLong", Comparator.comparingLong(String::length));
    all.put("comparingDouble", Comparator.comparingDouble(String::length));
    all.put("thenComparing", order.thenComparing(order));
    all.put("byKey", Map.Entry.<String, String>comparingByKey());
    all.put("byValue", Map.Entry.<String, String>comparingByValue());
    return all;
  }
}
