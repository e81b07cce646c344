package io.sparkudf.processor.read;

import static com.google.auto.common.MoreTypes.isTypeOf;
import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import io.sparkudf.processor.model.Detail;
import io.sparkudf.processor.model.Family;
import io.sparkudf.processor.model.Form;
import io.sparkudf.processor.model.Message;
import io.sparkudf.processor.model.SqlType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Hashtable;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.Stack;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.Vector;
import java.util.concurrent.BlockingDeque;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.ConcurrentNavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Optionals, collections and maps. A result may be of any class; an argument of those below. */
final class Containers {
  /** {@code arguments} are those of its constructor, in terms of the {@code size} to come. */
  private record Implementation(Class<?> type, String arguments) {}

  private static final Map<String, Implementation> IMPLEMENTATIONS = new HashMap<>();

  static {
    add(ArrayList.class, "size", Iterable.class, Collection.class, List.class);
    add(LinkedList.class, "", Queue.class, Deque.class);
    add(Vector.class, "size");
    add(Stack.class, "");
    add(CopyOnWriteArrayList.class, "");
    add(ArrayDeque.class, "size");
    add(PriorityQueue.class, "");
    add(PriorityBlockingQueue.class, "");
    add(ConcurrentLinkedQueue.class, "");
    add(ConcurrentLinkedDeque.class, "");
    add(LinkedBlockingQueue.class, "", BlockingQueue.class);
    add(LinkedBlockingDeque.class, "", BlockingDeque.class);
    add(LinkedHashSet.class, "2 * size", Set.class);
    add(HashSet.class, "2 * size");
    add(TreeSet.class, "", SortedSet.class, NavigableSet.class);
    add(ConcurrentSkipListSet.class, "");
    add(CopyOnWriteArraySet.class, "");
    add(EnumSet.class, "");
    add(LinkedHashMap.class, "2 * size", Map.class);
    add(HashMap.class, "2 * size");
    add(Hashtable.class, "");
    add(TreeMap.class, "", SortedMap.class, NavigableMap.class);
    add(ConcurrentHashMap.class, "size", ConcurrentMap.class);
    add(ConcurrentSkipListMap.class, "", ConcurrentNavigableMap.class);
    add(EnumMap.class, "");
    // These came with JDK 21, and the processor is compiled for 17.
    Map.of("SequencedCollection", List.class, "SequencedSet", Set.class, "SequencedMap", Map.class)
        .forEach(
            (name, like) ->
                IMPLEMENTATIONS.put(
                    "java.util." + name, requireNonNull(IMPLEMENTATIONS.get(like.getName()))));
  }

  /** These need elements, or keys, that are {@code Comparable}. */
  private static final String SORTED = "Tree.*|Priority.*|.*SkipList.*";

  /** These take no null element, or no null value. */
  private static final String WITHOUT_NULLS =
      "ArrayDeque|TreeSet|EnumSet|Hashtable|Priority.*|Concurrent.*|LinkedBlocking.*";

  private Containers() {}

  private static void add(Class<?> type, String arguments, Class<?>... interfaces) {
    Stream.concat(Stream.of(type), Stream.of(interfaces))
        .forEach(each -> IMPLEMENTATIONS.put(each.getName(), new Implementation(type, arguments)));
  }

  /** Returns null if the type is no container. Throws {@link Unusable}. */
  static @Nullable SqlType read(
      DeclaredType type,
      Direction direction,
      Scope scope,
      Function<TypeMirror, SqlType> partReader) {
    DeclaredType base = baseOf(type, scope);
    boolean isArgument = direction == Direction.FROM_SQL;
    if (base == null
        || (isArgument
            && !isTypeOf(Optional.class, type)
            && !IMPLEMENTATIONS.containsKey(TypeMirrors.classNameOf(type)))) {
      return null;
    }
    if (TypeMirrors.isRaw(type) || TypeMirrors.isRaw(base)) {
      throw Unusable.because(
          Message.RAW_TYPE, TypeMirrors.classNameOf(TypeMirrors.isRaw(type) ? type : base));
    }
    TypeName name = TypeName.get(type);
    SqlType[] parts = base.getTypeArguments().stream().map(partReader).toArray(SqlType[]::new);
    scope.requireNameable(type);
    if (isTypeOf(Optional.class, base)) {
      if (parts[0].isOptional()) {
        throw Unusable.because(
            Message.UNSUPPORTED_TYPE, name, "SQL has one NULL: use one Optional");
      }
      return SqlType.container(name, parts[0].family(), Form.OPTIONAL, parts);
    }
    boolean isMap = parts.length == 2;
    if (isMap && (parts[0].isOptional() || parts[0].contains(Family.MAP))) {
      throw Unusable.because(Message.BAD_MAP_KEY, parts[0].javaType());
    }
    SqlType container =
        SqlType.container(
            name, isMap ? Family.MAP : Family.ARRAY, isMap ? Form.MAP : Form.COLLECTION, parts);
    return isArgument ? withImplementation(container, type, scope) : container;
  }

  static boolean isOne(DeclaredType type, Scope scope) {
    return baseOf(type, scope) != null;
  }

  /** Returns the supertype whose type arguments are the container's parts. */
  private static @Nullable DeclaredType baseOf(DeclaredType type, Scope scope) {
    if (isTypeOf(Optional.class, type)
        || isTypeOf(Iterable.class, type)
        || IMPLEMENTATIONS.containsKey(TypeMirrors.classNameOf(type))) {
      return type;
    }
    return scope
        .supertypes(scope.withBounds(type, false))
        .map(DeclaredType.class::cast)
        .filter(parent -> isTypeOf(Collection.class, parent) || isTypeOf(Map.class, parent))
        .findFirst()
        .orElse(null);
  }

  private static SqlType withImplementation(SqlType container, DeclaredType type, Scope scope) {
    Implementation implementation =
        requireNonNull(IMPLEMENTATIONS.get(TypeMirrors.classNameOf(type)));
    Class<?> made = implementation.type();
    if (made.getSimpleName().matches(SORTED)
        && scope
            .supertypes(TypeMirrors.bound(type.getTypeArguments().get(0), true))
            .noneMatch(
                parent ->
                    parent.getKind() == TypeKind.DECLARED && isTypeOf(Comparable.class, parent))) {
      throw Unusable.because(
          Message.UNSUPPORTED_TYPE,
          container.javaType(),
          "Use one that is not sorted, since %s is not Comparable"
              .formatted(container.part(0).javaType()));
    }
    TypeName first = container.part(0).javaType();
    CodeBlock empty =
        made == EnumSet.class
            ? CodeBlock.of("$T.noneOf($T.class)", made, first)
            : made == EnumMap.class
                ? CodeBlock.of("new $T<>($T.class)", made, first)
                : CodeBlock.of("new $T<>($L)", made, implementation.arguments());
    boolean holdsOptionals = container.part(container.parts().size() - 1).isOptional();
    boolean refusesNulls = made.getSimpleName().matches(WITHOUT_NULLS) && !holdsOptionals;
    return container.with(new Detail.Implementation(made.getSimpleName(), empty, refusesNulls));
  }
}
