package io.sparkudf.processor.read;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import io.sparkudf.processor.model.AggregateKind;
import io.sparkudf.processor.model.JavaNames;
import io.sparkudf.processor.model.Message;
import io.sparkudf.processor.model.Names;
import io.sparkudf.processor.model.SqlType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * Finds the adapters and the user-defined types of the classes that an aggregate's state may hold.
 */
final class StateAdapters {
  /** A generic class that contains itself can give a new type at each level. */
  private static final int MAX_TYPES = 2_000;

  private static final int MAX_TYPE_PARTS = 50;

  private final Scope scope;
  private final Adapters adapters;
  private final UserDefinedTypes userDefinedTypes;
  private final Set<TypeName> seen = new HashSet<>();
  private final Map<String, AggregateKind.Adapter> byClass = new TreeMap<>();

  /** The generic classes of which some use has no adapter, or another one. */
  private final Set<String> mixed = new HashSet<>();

  StateAdapters(Scope scope) {
    this.scope = scope;
    this.adapters = new Adapters(scope);
    this.userDefinedTypes = new UserDefinedTypes(adapters, scope);
  }

  /** Looks through a field's type. Throws {@link Unusable} for an adapter that cannot be used. */
  void search(TypeMirror type) {
    Deque<TypeMirror> pending = new ArrayDeque<>(List.of(type));
    while (!pending.isEmpty() && seen.size() < MAX_TYPES) {
      TypeMirror next = TypeMirrors.bound(pending.remove(), false);
      try {
        if (next instanceof ArrayType array) {
          pending.add(array.getComponentType());
        } else if (next.getKind() == TypeKind.DECLARED
            && TypeMirrors.partsOf(next).limit(MAX_TYPE_PARTS).count() < MAX_TYPE_PARTS
            && seen.add(TypeName.get(next))) {
          pending.addAll(visit(scope.withBounds((DeclaredType) next, false)));
        }
      } catch (NotYetGenerated missing) {
        // A library's private field may be of a class that is not on the class path.
        if (scope.types().isSameType(next, type)) {
          throw missing;
        }
      }
    }
  }

  /** Looks through a type that the state may never hold, whose mistakes are no concern here. */
  void searchIfUsable(TypeMirror type) {
    try {
      search(type);
    } catch (Unusable unusable) {
      // A function that uses the type reports it.
    }
  }

  /**
   * Adds the classes that the adapters in scope are for, which a field of a wider type may hold.
   */
  void searchScope() {
    for (List<TypeElement> level : adapters.levels()) {
      for (TypeElement holder : level) {
        try {
          AdapterMethod.in(holder).stream()
              .filter(adapter -> adapter.direction() == Direction.FROM_SQL)
              .map(AdapterMethod::ownSide)
              .filter(
                  own ->
                      own instanceof DeclaredType declared && declared.getTypeArguments().isEmpty())
              .forEach(this::searchIfUsable);
        } catch (Unusable unusable) {
          // A function that uses the class's adapters reports it.
        }
      }
    }
  }

  boolean has(TypeMirror type) {
    return byClass.containsKey(scope.types().erasure(type).toString());
  }

  /** At run time an object shows only its class, so all uses of one must agree. */
  List<AggregateKind.Adapter> found() {
    return byClass.entrySet().stream()
        .filter(each -> !mixed.contains(each.getKey()))
        .map(Map.Entry::getValue)
        .toList();
  }

  /** Gives the types that are stored for an object of this one. */
  private List<TypeMirror> visit(DeclaredType type) {
    TypeElement element = (TypeElement) type.asElement();
    List<TypeMirror> inner = new ArrayList<>(type.getTypeArguments());
    AggregateKind.Adapter adapter = mayBeAdapted(type) ? adapterOf(type, inner) : null;
    String name = element.getQualifiedName().toString();
    if (adapter == null || !isAlike(byClass.computeIfAbsent(name, key -> adapter), adapter)) {
      mixed.add(name);
    }
    if (adapter == null && !StructReader.isPlatform(element)) {
      StateReader.instanceFields(element, scope).stream()
          .filter(field -> !Members.is(field, Modifier.TRANSIENT))
          .forEach(field -> inner.add(scope.types().asMemberOf(type, field)));
      inner.addAll(scope.types().directSupertypes(type));
    }
    return inner;
  }

  private static boolean isAlike(AggregateKind.Adapter one, AggregateKind.Adapter other) {
    return !(one instanceof AggregateKind.Methods first
            && other instanceof AggregateKind.Methods second)
        || JavaNames.erased(first.storedAs()).equals(JavaNames.erased(second.storedAs()));
  }

  /** The runtime stores scalars and the JDK's containers exactly, whatever SQL makes of them. */
  private boolean mayBeAdapted(DeclaredType type) {
    TypeElement element = (TypeElement) type.asElement();
    return !StateReader.isImmutable(type)
        && !ClassName.get(element).equals(ClassName.OBJECT)
        && !(StructReader.isPlatform(element) && !element.getTypeParameters().isEmpty())
        && TypeMirrors.partsOf(type).allMatch(this::isNameable);
  }

  private boolean isNameable(TypeMirror part) {
    return part instanceof DeclaredType declared
        ? scope.canSee(declared.asElement())
        : part.getKind() != TypeKind.TYPEVAR
            || scope.owner().getTypeParameters().contains(scope.types().asElement(part));
  }

  private AggregateKind.@Nullable Adapter adapterOf(DeclaredType type, List<TypeMirror> inner) {
    TypeName name = TypeName.get(type);
    Adapters.Match from = adapters.find(type, Direction.FROM_SQL);
    Adapters.Match to = from == null ? null : adapters.find(type, Direction.TO_SQL);
    if (from != null && to != null) {
      if (!fits(to.sqlSide(), from.sqlSide())) {
        throw Unusable.because(
            Message.ASYMMETRIC_STATE, TypeName.get(to.sqlSide()), TypeName.get(from.sqlSide()));
      }
      scope.requireNameable(from.sqlSide());
      inner.add(from.sqlSide());
      return new AggregateKind.Methods(
          name, TypeName.get(from.sqlSide()), to.call(name), from.call(name));
    }
    SqlType userDefined =
        name.equals(Names.VECTOR) ? UserDefinedTypes.VECTOR : userDefinedTypes.find(type);
    return userDefined == null
        ? null
        : new AggregateKind.UserDefined(name, userDefined.userDefined().newInstance());
  }

  /** The runtime copies any collection into the kind that the second adapter takes. */
  private boolean fits(TypeMirror given, TypeMirror taken) {
    if (given.getKind().isPrimitive() || taken.getKind().isPrimitive()) {
      return TypeName.get(given).box().equals(TypeName.get(taken).box());
    }
    TypeMirror iterable =
        scope.types().erasure(scope.elements().getTypeElement(Iterable.class.getName()).asType());
    return scope.types().isAssignable(given, taken)
        || (scope.types().isAssignable(given, iterable)
            && Set.of("java.util.List", "java.util.Set", "java.util.Collection")
                .contains(scope.types().erasure(taken).toString()));
  }
}
