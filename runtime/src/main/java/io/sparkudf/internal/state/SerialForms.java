package io.sparkudf.internal.state;

import java.io.Externalizable;
import java.io.Serializable;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Tells whether a class has a serial form of its own, and which fields that form covers. */
final class SerialForms {
  private static final ClassValue<Boolean> IS_SWAPPED =
      new ClassValue<Boolean>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return Serializable.class.isAssignableFrom(type)
              && Classes.lineage(type).stream()
                  .anyMatch(
                      level ->
                          declares(level, "writeReplace", 0) || declares(level, "readResolve", 0));
        }
      };

  private static final ClassValue<Boolean> IS_REPLACED_BY_LESS =
      new ClassValue<Boolean>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return isSwapped(type)
              && isReplaced(type)
              && !uncoveredFieldsOf(type).stream().allMatch(Classes::isTransient);
        }
      };

  private SerialForms() {}

  /** Whether another object may be written or read in the place of one of this class. */
  static boolean isSwapped(Class<?> type) {
    return IS_SWAPPED.get(type);
  }

  /** Whether a stream would write another object in its place, which may lack some fields. */
  static boolean isReplacedByLess(Class<?> type) {
    return IS_REPLACED_BY_LESS.get(type);
  }

  /** Whether some class in the lineage takes a hand in its serialisation, or is the JDK's. */
  static boolean isDeclaredIn(Class<?> type) {
    return Serializable.class.isAssignableFrom(type)
        && (Classes.statefulJdkClassOf(type) != null
            || Classes.lineage(type).stream()
                .filter(level -> !Classes.isOfTheJdk(level))
                .anyMatch(
                    level ->
                        restores(level) || replaces(level) || declares(level, "writeObject", 1)));
  }

  /** The fields that Java's serialisation would leave out, with no method there to save them. */
  static List<Field> uncoveredFieldsOf(Class<?> type) {
    List<Field> uncovered = new ArrayList<>();
    boolean isExternal = Externalizable.class.isAssignableFrom(type);
    boolean isRestored = false;
    for (Class<?> level : Classes.lineage(type)) {
      if (Classes.isOfTheJdk(level) || replaces(level)) {
        // A library's abstract class also answers for the subclasses that it hides.
        if (replaces(level)
            && Modifier.isAbstract(level.getModifiers())
            && isHiddenBy(level, type)) {
          uncovered.clear();
        }
        break;
      }
      isRestored |= restores(level);
      boolean writesItsFields =
          Serializable.class.isAssignableFrom(level) && !isExternal && !isReplaced(level);
      boolean hasCode = isRestored;
      Classes.declaredFields(level)
          .filter(field -> Classes.isTransient(field) ? !hasCode : !writesItsFields)
          .map(Classes::open)
          .forEach(uncovered::add);
    }
    return uncovered;
  }

  /** Whether the nearest of the JDK's classes in the lineage stores its own state. */
  static boolean coversTheJdksPart(Class<?> type) {
    Class<?> parent = Classes.statefulJdkClassOf(type);
    return parent == null
        || Serializable.class.isAssignableFrom(parent)
        || Classes.lineage(type).stream()
            .anyMatch(level -> !Classes.isOfTheJdk(level) && replaces(level));
  }

  private static boolean isHiddenBy(Class<?> parent, Class<?> type) {
    return !Modifier.isPublic(type.getModifiers())
        && Modifier.isPublic(parent.getModifiers())
        && Classes.inOnePackage(parent, type);
  }

  /** Whether a superclass has another object written in its place. */
  private static boolean isReplaced(Class<?> level) {
    return Classes.lineage(level).stream()
        .flatMap(each -> Stream.of(each.getDeclaredMethods()))
        .anyMatch(
            method ->
                method.getName().equals("writeReplace")
                    && !Modifier.isPrivate(method.getModifiers()));
  }

  private static boolean replaces(Class<?> level) {
    return declares(level, "writeReplace", 0) || declares(level, "writeExternal", 1);
  }

  private static boolean restores(Class<?> level) {
    return declares(level, "readObject", 1) || declares(level, "readResolve", 0);
  }

  private static boolean declares(Class<?> level, String name, int parameters) {
    return Stream.of(level.getDeclaredMethods())
        .anyMatch(
            method ->
                method.getName().equals(name)
                    && method.getParameterCount() == parameters
                    && !Modifier.isAbstract(method.getModifiers()));
  }
}
