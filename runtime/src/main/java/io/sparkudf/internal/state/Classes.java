package io.sparkudf.internal.state;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.util.AbstractCollection;
import java.util.AbstractList;
import java.util.AbstractMap;
import java.util.AbstractQueue;
import java.util.AbstractSequentialList;
import java.util.AbstractSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.ClassUtils;
import org.jspecify.annotations.Nullable;

/** What reflection tells of the classes in a state. */
final class Classes {
  /** Their fields are caches and counts of changes, which a new object may lack. */
  private static final List<Class<?>> STATELESS =
      Arrays.asList(
          Object.class,
          Number.class,
          AbstractCollection.class,
          AbstractList.class,
          AbstractSequentialList.class,
          AbstractSet.class,
          AbstractQueue.class,
          AbstractMap.class);

  private static final ClassValue<Field[]> FIELDS =
      new ClassValue<Field[]>() {
        @Override
        protected Field[] computeValue(Class<?> type) {
          return lineage(type).stream()
              .filter(level -> !isOfTheJdk(level))
              .flatMap(Classes::declaredFields)
              .map(Classes::open)
              .sorted(comparing(Field::getName))
              .toArray(Field[]::new);
        }
      };

  private Classes() {}

  static boolean isOfTheJdk(Class<?> type) {
    ClassLoader loader = type.getClassLoader();
    return loader == null
        || (type.getName().startsWith("java")
            && loader.equals(ClassLoader.getSystemClassLoader().getParent()));
  }

  static boolean isLambda(Class<?> type) {
    return type.isSynthetic() && type.getName().contains("$$Lambda");
  }

  static boolean isRecord(Class<?> type) {
    return type.getSuperclass() != null
        && type.getSuperclass().getName().equals("java.lang.Record");
  }

  /** The class, and then its superclasses. */
  static List<Class<?>> lineage(Class<?> type) {
    List<Class<?>> levels = new ArrayList<>();
    for (Class<?> level = type; level != null; level = level.getSuperclass()) {
      levels.add(level);
    }
    return levels;
  }

  /** The nearest class in the lineage that is the JDK's and has state, or null. */
  static @Nullable Class<?> statefulJdkClassOf(Class<?> type) {
    return lineage(type).stream()
        .filter(Classes::isOfTheJdk)
        .findFirst()
        .filter(level -> !STATELESS.contains(level) && !level.getName().equals("java.lang.Record"))
        .orElse(null);
  }

  /**
   * The instance fields that are not the JDK's, by name; of two namesakes, the subclass's first.
   */
  static Field[] fieldsOf(Class<?> type) {
    return FIELDS.get(type);
  }

  /** The superclass whose author may keep state where it is not stored, or null. */
  static @Nullable Class<?> parentThatHidesState(Class<?> type) {
    return Stream.of(transientFieldsOf(type))
        .<Class<?>>map(Field::getDeclaringClass)
        .filter(parent -> !inOnePackage(parent, type))
        .findFirst()
        .orElse(statefulJdkClassOf(type));
  }

  static Field[] storedFieldsOf(Class<?> type) {
    return Stream.of(fieldsOf(type)).filter(field -> !isTransient(field)).toArray(Field[]::new);
  }

  static Field[] transientFieldsOf(Class<?> type) {
    return Stream.of(fieldsOf(type)).filter(Classes::isTransient).toArray(Field[]::new);
  }

  static Stream<Field> declaredFields(Class<?> level) {
    return Stream.of(level.getDeclaredFields())
        .filter(field -> !Modifier.isStatic(field.getModifiers()));
  }

  static boolean isTransient(Field field) {
    return Modifier.isTransient(field.getModifiers());
  }

  static boolean isFinal(Field field) {
    return Modifier.isFinal(field.getModifiers());
  }

  static boolean inOnePackage(Class<?> one, Class<?> other) {
    return ClassUtils.getPackageName(one).equals(ClassUtils.getPackageName(other));
  }

  static <T extends AccessibleObject & Member> T open(T member) {
    try {
      member.setAccessible(true);
      return member;
    } catch (RuntimeException closed) {
      throw Unstorable.holding(
          member.getDeclaringClass(), "whose module is not open. " + Unstorable.USE_ADAPTERS);
    }
  }

  /** The value of a field that is open; {@code holder} is null for a static one. */
  static @Nullable Object get(Field field, @Nullable Object holder) {
    try {
      return field.get(holder);
    } catch (IllegalAccessException e) {
      throw new LinkageError(field.toString(), e);
    }
  }

  static @Nullable Constructor<?> constructorWithoutParameters(Class<?> type) {
    return Stream.of(type.getDeclaredConstructors())
        .filter(each -> each.getParameterCount() == 0 && !Modifier.isAbstract(type.getModifiers()))
        .map(Classes::open)
        .findFirst()
        .orElse(null);
  }

  static Object construct(Constructor<?> constructor, @Nullable Object... arguments)
      throws Throwable {
    try {
      return constructor.newInstance(arguments);
    } catch (InvocationTargetException e) {
      throw requireNonNull(e.getCause());
    }
  }

  /** Finds a class beside the aggregate's own, or else where Spark finds the user's. */
  static Class<?> load(String name, Class<?> aggregate) throws ClassNotFoundException {
    try {
      return Class.forName(name, false, aggregate.getClassLoader());
    } catch (ClassNotFoundException e) {
      return Class.forName(name, false, Thread.currentThread().getContextClassLoader());
    }
  }
}
