package io.sparkudf.processor.read;

import static java.util.Objects.requireNonNull;

import com.google.auto.common.MoreTypes;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import io.sparkudf.processor.model.Invocable;
import io.sparkudf.processor.model.JavaNames;
import io.sparkudf.processor.model.Message;
import io.sparkudf.processor.model.Names;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Finds the nearest adapter of a type, as seen from the class of a function. */
final class Adapters {
  /** An adapter with its type variables bound: it converts {@code ownSide} and {@code sqlSide}. */
  record Match(AdapterMethod declared, TypeMirror ownSide, TypeMirror sqlSide) {
    /**
     * Returns the expression that applies it to a variable {@code value}, where {@code type} is
     * adapted.
     */
    CodeBlock call(TypeName type) {
      TypeName own = TypeName.get(ownSide);
      boolean isStatic = declared.kind() == Invocable.Kind.STATIC_METHOD;
      // Without the cast, Java could pick an overload for the subtype that is no adapter.
      boolean cast =
          isStatic
              && declared.direction() == Direction.TO_SQL
              && !JavaNames.erased(own).equals(JavaNames.erased(type));
      return new Invocable(
              declared.kind(),
              isStatic ? ClassName.get(declared.owner()) : own,
              Members.nameOf(declared.method()))
          .call(cast ? CodeBlock.of("($T) value", own) : CodeBlock.of("value"));
    }
  }

  private final Scope scope;

  /** The classes to look in, nearest first; those of one level are equally near. */
  private final List<List<TypeElement>> levels = new ArrayList<>();

  /** The levels again, with the superclasses of each class that {@code @SqlAdapters} names. */
  private final List<List<TypeElement>> searched = new ArrayList<>();

  private final Map<TypeElement, List<AdapterMethod>> declared = new HashMap<>();

  Adapters(Scope scope) {
    this.scope = scope;
    Element around = scope.owner();
    for (; around instanceof TypeElement type; around = type.getEnclosingElement()) {
      levels.add(List.of(type));
      searched.add(List.of(type));
      addNamedBy(type);
    }
    addNamedBy(requireNonNull(around));
  }

  private void addNamedBy(Element annotated) {
    List<TypeElement> named = namedBy(annotated);
    levels.add(named);
    searched.add(
        named.stream().flatMap(each -> Members.lineage(each, scope).stream()).distinct().toList());
  }

  /** Throws {@link Unusable} if a struct's class names adapters that would not be used for it. */
  void requireInScope(TypeElement struct) {
    if (!levels.stream().flatMap(List::stream).toList().containsAll(namedBy(struct))) {
      throw Unusable.on(
          struct,
          Message.BAD_ADAPTER,
          "The @SqlAdapters of " + struct.getSimpleName(),
          "the class or the package of the functions that use " + struct.getSimpleName());
    }
  }

  private List<TypeElement> namedBy(Element annotated) {
    List<TypeElement> named = new ArrayList<>();
    for (TypeMirror type :
        Annotations.valuesOf(annotated, Names.SQL_ADAPTERS)
            .map(values -> values.list("value", TypeMirror.class))
            .orElse(List.of())) {
      TypeMirrors.requireResolved(type);
      if (type.getKind() == TypeKind.DECLARED) {
        named.add((TypeElement) ((DeclaredType) type).asElement());
      }
    }
    return named.stream().distinct().toList();
  }

  /** Returns the classes in scope, by level, among which may be Spark's user-defined types. */
  List<List<TypeElement>> levels() {
    return levels;
  }

  /**
   * Returns null if there is none. Throws {@link Unusable} for a tie, or one that cannot be called.
   */
  @Nullable Match find(TypeMirror type, Direction direction) {
    List<Match> nearest = nearest(type, direction);
    if (nearest.size() > 1) {
      List<String> names =
          nearest.stream().map(each -> each.declared().toString()).sorted().toList();
      throw Unusable.because(
          Message.AMBIGUOUS_ADAPTER, TypeName.get(type), names.get(0), names.get(1));
    }
    if (nearest.isEmpty()) {
      return null;
    }
    AdapterMethod found = nearest.get(0).declared();
    boolean inherited = found.kind() == Invocable.Kind.INSTANCE_METHOD;
    if (!scope.canSee(found.method()) || !(inherited || scope.canSee(found.owner()))) {
      throw Unusable.on(
          found.annotated(), Message.INACCESSIBLE_ADAPTER, scope.packageName(), found.toString());
    }
    return nearest.get(0);
  }

  /**
   * Returns the {@code @ToSql} adapter that gives what a {@code @FromSql} adapter takes, if one is
   * usable.
   */
  Optional<Match> reverseOf(Match reader) {
    try {
      return Optional.ofNullable(find(reader.ownSide(), Direction.TO_SQL))
          .filter(writer -> MoreTypes.equivalence().equivalent(writer.sqlSide(), reader.sqlSide()));
    } catch (Unusable notNeeded) {
      return Optional.empty();
    }
  }

  boolean has(TypeMirror type, Direction direction) {
    try {
      return !nearest(type, direction).isEmpty();
    } catch (Unusable misplaced) {
      // Reading the type reports it.
      return true;
    }
  }

  private List<Match> nearest(TypeMirror type, Direction direction) {
    if (type.getKind().isPrimitive()) {
      return List.of();
    }
    for (List<TypeElement> level : searched) {
      List<Match> matches = matches(level, type, direction);
      if (!matches.isEmpty()) {
        return narrowest(matches);
      }
    }
    return type.getKind() == TypeKind.DECLARED
            && scope.types().asElement(type) instanceof TypeElement own
            && !StructReader.isPlatform(own)
        ? narrowest(matches(Members.lineage(own, scope), type, direction))
        : List.of();
  }

  private List<Match> matches(List<TypeElement> level, TypeMirror type, Direction direction) {
    List<Match> matches = new ArrayList<>();
    for (TypeElement each : level) {
      for (AdapterMethod adapter : declared.computeIfAbsent(each, Adapters::declaredIn)) {
        Match match = adapter.direction() == direction ? match(adapter, type) : null;
        if (match != null) {
          matches.add(match);
        }
      }
    }
    return matches;
  }

  private static List<AdapterMethod> declaredIn(TypeElement type) {
    return StructReader.isPlatform(type) ? List.of() : AdapterMethod.in(type);
  }

  /** A result may be of a subtype; for an argument the adapter must make the very type. */
  private @Nullable Match match(AdapterMethod adapter, TypeMirror type) {
    TypeMirror own = adapter.ownSide();
    boolean isRaw = own.getKind() == TypeKind.DECLARED && TypeMirrors.isRaw((DeclaredType) own);
    Stream<TypeMirror> candidates =
        adapter.direction() == Direction.TO_SQL ? scope.supertypes(type) : Stream.of(type);
    return candidates
        .map(
            candidate -> {
              TypeBindings bindings =
                  TypeBindings.matching(
                      own, isRaw ? scope.types().erasure(candidate) : candidate, scope.types());
              return bindings == null
                  ? null
                  : new Match(adapter, candidate, bindings.apply(adapter.sqlSide()));
            })
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  private List<Match> narrowest(List<Match> matches) {
    return matches.stream()
        .filter(match -> matches.stream().noneMatch(rival -> isNarrower(rival, match)))
        .toList();
  }

  /** Of two for one type, a subclass's hides the one that it inherits. */
  private boolean isNarrower(Match one, Match other) {
    TypeMirror own = scope.types().erasure(one.declared().ownSide());
    TypeMirror others = scope.types().erasure(other.declared().ownSide());
    if (!scope.types().isSameType(own, others)) {
      return scope.types().isSubtype(own, others);
    }
    TypeElement owner = one.declared().owner();
    TypeElement rival = other.declared().owner();
    return !owner.equals(rival) && Members.lineage(owner, scope).contains(rival);
  }
}
