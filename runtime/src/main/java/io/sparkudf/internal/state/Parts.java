package io.sparkudf.internal.state;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.apache.commons.lang3.ClassUtils;
import org.jspecify.annotations.Nullable;

/** Finds the objects that an object holds. It looks into the JDK's containers by their methods. */
final class Parts {
  /** The step to a part that has no place of its own, such as an element of a set. */
  static final Object UNNAMED = new Object();

  private static final String COMPARATOR = "comparator()";
  private static final Class<?> TREE_ITERATOR = new TreeSet<String>().iterator().getClass();

  private static final ClassValue<Field[]> FIELDS =
      new ClassValue<Field[]>() {
        @Override
        protected Field[] computeValue(Class<?> type) {
          // Nothing else shows what one of the JDK's lambdas or comparators is made of.
          boolean isCode =
              (Classes.isLambda(type) || Comparator.class.isAssignableFrom(type))
                  && ClassUtils.getPackageName(type).equals("java.util");
          Stream<Field> fields =
              isCode
                  ? Classes.declaredFields(type).map(Classes::open)
                  : Stream.of(Classes.fieldsOf(type));
          return fields.filter(field -> !field.getType().isPrimitive()).toArray(Field[]::new);
        }
      };

  private static final ClassValue<Boolean> HAS_JDK_STATE =
      new ClassValue<Boolean>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
          return Classes.statefulJdkClassOf(type) != null;
        }
      };

  private Parts() {}

  /** Gives each part that is not null, after the field, the index or the key that leads to it. */
  static void forEach(Object whole, BiConsumer<Object, Object> visitor) {
    BiConsumer<Object, @Nullable Object> unlessNull =
        (step, part) -> {
          if (part != null) {
            visitor.accept(step, part);
          }
        };
    for (Field field : FIELDS.get(whole.getClass())) {
      unlessNull.accept(field, Classes.get(field, whole));
    }
    if (whole instanceof Object[]) {
      forEachElement(Arrays.asList((Object[]) whole), unlessNull);
    } else if (HAS_JDK_STATE.get(whole.getClass())) {
      forEachOfTheJdk(whole, unlessNull);
    }
  }

  static void forEachOfTheJdk(Object whole, BiConsumer<Object, @Nullable Object> visitor) {
    visitor.accept(COMPARATOR, comparatorOf(whole));
    if (whole instanceof Collection) {
      forEachElement((Collection<?>) whole, visitor);
    } else if (whole instanceof Map) {
      ((Map<?, ?>) whole)
          .forEach(
              (key, value) -> {
                visitor.accept(UNNAMED, key);
                visitor.accept(
                    key != null && JdkForms.isImmutableScalar(key) ? key : UNNAMED, value);
              });
    } else if (whole instanceof Map.Entry) {
      visitor.accept(0, ((Map.Entry<?, ?>) whole).getKey());
      visitor.accept(1, ((Map.Entry<?, ?>) whole).getValue());
    } else if (whole instanceof Optional) {
      visitor.accept(0, ((Optional<?>) whole).orElse(null));
    } else if (whole instanceof AtomicReference) {
      visitor.accept(0, ((AtomicReference<?>) whole).get());
    } else if (whole instanceof ByteBuffer && ((ByteBuffer) whole).hasArray()) {
      visitor.accept(0, ((ByteBuffer) whole).array());
    }
  }

  private static void forEachElement(
      Collection<?> elements, BiConsumer<Object, @Nullable Object> visitor) {
    int index = 0;
    for (Object element : elements) {
      visitor.accept(elements instanceof List ? (Object) index++ : UNNAMED, element);
    }
  }

  static @Nullable Comparator<?> comparatorOf(Object container) {
    if (container instanceof SortedSet) {
      return ((SortedSet<?>) container).comparator();
    }
    if (container instanceof SortedMap) {
      return ((SortedMap<?, ?>) container).comparator();
    }
    if (container instanceof PriorityQueue) {
      return ((PriorityQueue<?>) container).comparator();
    }
    return container instanceof PriorityBlockingQueue
        ? ((PriorityBlockingQueue<?>) container).comparator()
        : null;
  }

  static List<@Nullable Object> valuesOf(Field[] fields, Object holder) {
    List<@Nullable Object> values = new ArrayList<>();
    Stream.of(fields).forEach(field -> values.add(Classes.get(field, holder)));
    return values;
  }

  /** Whether the object itself can change, whatever its parts can. */
  static boolean isMutable(Object object) {
    Class<?> type = object.getClass();
    if (type.isArray()) {
      return Array.getLength(object) > 0;
    }
    if (Classes.isLambda(type) || JdkForms.isImmutable(object)) {
      return false;
    }
    return HAS_JDK_STATE.get(type) || !Stream.of(Classes.fieldsOf(type)).allMatch(Classes::isFinal);
  }

  /** This goes by name, since a Spark Connect client lacks the classes. */
  static boolean isSharedByDesign(Object object) {
    for (Class<?> type = object.getClass(); type != null; type = type.getSuperclass()) {
      if (type.getName().equals("org.apache.spark.util.AccumulatorV2")
          || type.getName().equals("org.apache.spark.broadcast.Broadcast")) {
        return true;
      }
    }
    return false;
  }

  /** What {@code Arrays.asList}, {@code keySet}, {@code asLongBuffer} and their like return. */
  static boolean mayBeAView(Object object) {
    if (object.getClass() == TreeSet.class) {
      // Its headSet and its descendingSet are TreeSets too, which only their iterators give away.
      return ((TreeSet<?>) object).iterator().getClass() != TREE_ITERATOR;
    }
    return (object instanceof Collection || object instanceof Map || object instanceof Buffer)
        && Classes.isOfTheJdk(object.getClass())
        && !Modifier.isPublic(object.getClass().getModifiers())
        && !(object instanceof EnumSet || JdkForms.isImmutable(object));
  }

  static Set<Object> identitySet() {
    return Collections.newSetFromMap(new IdentityHashMap<>());
  }
}
