package io.sparkudf.processor.read;

import static java.util.Comparator.comparing;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import io.sparkudf.processor.model.AggregateKind;
import io.sparkudf.processor.model.Message;
import java.io.Serializable;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;

/** Reads the fields of an aggregate, and reports what their declarations show cannot be stored. */
final class StateReader {
  /**
   * The JDK's classes that the runtime stores, or lets a class extend, though none is serialisable.
   */
  private static final Pattern STORED =
      Pattern.compile(
          "java\\.(lang\\.(Object|Record)|nio\\.ByteBuffer|time\\.format\\.DateTimeFormatter"
              + "|util\\.(Optional\\w*|\\w+SummaryStatistics|SplittableRandom|StringJoiner|Abstract\\w+))");

  private static final Pattern CONTAINER =
      Pattern.compile("java\\.util\\..*(Collection|List|Set|Map|Queue|Deque|Optional)");

  private final Scope scope;
  private final Reporter reporter;
  private final TypeElement owner;

  StateReader(Scope scope, Reporter reporter) {
    this.scope = scope;
    this.reporter = reporter;
    this.owner = scope.owner();
  }

  /** Returns the fields of a class and its superclasses that are not static. */
  static List<VariableElement> instanceFields(TypeElement type, Scope scope) {
    return Members.lineage(type, scope).stream()
        .flatMap(each -> ElementFilter.fieldsIn(each.getEnclosedElements()).stream())
        .filter(field -> !Members.is(field, Modifier.STATIC))
        .toList();
  }

  static boolean isImmutable(TypeMirror type) {
    TypeMirrors.requireResolved(type);
    return (TypeTable.isImmutable(TypeName.get(type))
            && !type.toString().startsWith("org.apache.spark."))
        || (type instanceof DeclaredType declared
            && declared.asElement().getKind() == ElementKind.ENUM);
  }

  AggregateKind read(ExecutableElement constructor) {
    List<VariableElement> all = instanceFields(owner, scope);
    List<VariableElement> state =
        all.stream()
            .filter(field -> !Members.is(field, Modifier.TRANSIENT))
            .filter(field -> !(Members.is(field, Modifier.FINAL) && isImmutable(typeOf(field))))
            .sorted(comparing(Members::nameOf))
            .toList();
    if (refuseInheritedState(all)) {
      return new AggregateKind(List.of(), List.of(), List.of());
    }
    if (state.isEmpty()) {
      reporter.at(owner).report(Message.NO_STATE, Members.nameOf(owner));
    }
    List<AggregateKind.Primitive> primitives = primitives(state, all);
    return new AggregateKind(
        primitives,
        adapters(state, constructor, primitives.isEmpty()),
        hasNamesakes(state) ? List.of() : new Format1Reader(scope).read(inFormat1(state)));
  }

  /** That format took a final row or variant for a constant too. */
  private List<VariableElement> inFormat1(List<VariableElement> state) {
    return state.stream()
        .filter(
            field ->
                !(Members.is(field, Modifier.FINAL)
                    && TypeTable.isImmutable(TypeName.get(typeOf(field)))))
        .toList();
  }

  /** Reports a superclass whose author may keep state where it is not stored. */
  private boolean refuseInheritedState(List<VariableElement> all) {
    // The JDK's fields are transient, or hidden by --release.
    Stream<TypeElement> ofTheJdk =
        Members.lineage(owner, scope).stream()
            .filter(parent -> parent.getQualifiedName().toString().startsWith("java."))
            .filter(
                parent ->
                    !Members.isAbstract(parent)
                        && parent.getSuperclass().getKind() != TypeKind.NONE);
    Stream<TypeElement> withTransients =
        all.stream()
            .filter(field -> Members.is(field, Modifier.TRANSIENT))
            .map(Members::ownerOf)
            .filter(parent -> !parent.getQualifiedName().toString().startsWith("java."))
            .filter(parent -> !ClassName.get(parent).packageName().equals(scope.packageName()));
    Optional<TypeElement> culprit = Stream.concat(ofTheJdk, withTransients).findFirst();
    culprit.ifPresent(
        parent -> reporter.at(owner).report(Message.INHERITED_STATE, "Its state", owner, parent));
    return culprit.isPresent();
  }

  private List<AggregateKind.Primitive> primitives(
      List<VariableElement> state, List<VariableElement> all) {
    List<VariableElement> namesakes =
        all.stream()
            .filter(
                field ->
                    state.stream()
                        .anyMatch(each -> each.getSimpleName().equals(field.getSimpleName())))
            .toList();
    boolean isPrimitive =
        state.size() <= AggregateKind.MAX_PRIMITIVES
            && state.stream().allMatch(field -> field.asType().getKind().isPrimitive())
            && state.stream().allMatch(field -> isTheNearestOfItsName(field, namesakes));
    return !isPrimitive
        ? List.of()
        : state.stream()
            .map(
                field ->
                    new AggregateKind.Primitive(
                        Members.nameOf(field), TypeName.get(field.asType()), scope.canSee(field)))
            .toList();
  }

  private static boolean isTheNearestOfItsName(VariableElement field, List<VariableElement> all) {
    return all.subList(all.indexOf(field) + 1, all.size()).stream()
        .noneMatch(other -> other.getSimpleName().equals(field.getSimpleName()));
  }

  private static boolean hasNamesakes(List<VariableElement> fields) {
    return fields.stream().map(Members::nameOf).distinct().count() < fields.size();
  }

  private List<AggregateKind.Adapter> adapters(
      List<VariableElement> state, ExecutableElement constructor, boolean holdsObjects) {
    StateAdapters adapters = new StateAdapters(scope);
    List<TypeMirror> constants = Members.typesOf(constructor.getParameters());
    for (VariableElement field : state) {
      TypeMirror type = typeOf(field);
      try {
        adapters.search(type);
        // A constant that the constructor only keeps is not stored.
        if (constants.stream().noneMatch(constant -> scope.types().isAssignable(constant, type))) {
          requireStorable(type, adapters);
        }
      } catch (Unusable unusable) {
        Element user = scope.hasSource().test(field) ? field : owner;
        unusable.report(reporter, user, "Field " + Members.nameOf(field), scope.hasSource());
      }
    }
    constants.forEach(adapters::searchIfUsable);
    if (holdsObjects) {
      adapters.searchScope();
    }
    return adapters.found();
  }

  private void requireStorable(TypeMirror type, StateAdapters adapters) {
    if (type instanceof ArrayType array) {
      requireStorable(array.getComponentType(), adapters);
    } else if (type instanceof DeclaredType declared && !adapters.has(type)) {
      String name = TypeMirrors.classNameOf(declared);
      if (CONTAINER.matcher(name).matches()) {
        declared.getTypeArguments().forEach(argument -> requireStorable(argument, adapters));
      }
      if (name.startsWith("java.")
          && declared.asElement().getKind() == ElementKind.CLASS
          && !STORED.matcher(name).matches()
          && scope
              .supertypes(type)
              .noneMatch(parent -> parent.toString().equals(Serializable.class.getName()))) {
        throw Unusable.because(Message.UNSTORABLE_STATE, name);
      }
    }
  }

  private TypeMirror typeOf(VariableElement field) {
    return scope.types().asMemberOf((DeclaredType) owner.asType(), field);
  }
}
