package io.sparkudf.processor.read;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;

/** The methods of a class that generated code can call, with the class's type arguments applied. */
final class Members {
  private final DeclaredType type;
  private final TypeElement element;
  private final Scope scope;
  private final List<TypeElement> lineage;
  private final Map<String, List<ExecutableElement>> methods;

  Members(DeclaredType type, Scope scope) {
    this.type = type;
    this.element = (TypeElement) type.asElement();
    this.scope = scope;
    this.lineage = lineage(element, scope);
    lineage.forEach(scope::requireComplete);
    this.methods =
        ElementFilter.methodsIn(scope.elements().getAllMembers(element)).stream()
            .filter(method -> !is(method, Modifier.STATIC) && isCallable(method))
            .collect(groupingBy(Members::nameOf, TreeMap::new, toList()));
  }

  /** Returns a class and all its supertypes, each after its own supertypes. */
  static List<TypeElement> lineage(TypeElement type, Scope scope) {
    List<TypeMirror> parents = new ArrayList<>(List.of(type.getSuperclass()));
    parents.addAll(type.getInterfaces());
    TypeMirrors.requireResolved(type.getSuperclass());
    return Stream.concat(
            parents.stream()
                .filter(parent -> parent.getKind() == TypeKind.DECLARED)
                .flatMap(
                    parent ->
                        lineage((TypeElement) scope.types().asElement(parent), scope).stream()),
            Stream.of(type))
        .distinct()
        .toList();
  }

  DeclaredType type() {
    return type;
  }

  TypeElement element() {
    return element;
  }

  /** Returns the subclass's field of the same name that {@code value.name} would mean. */
  Optional<VariableElement> hiderOf(Element field) {
    return lineage.stream()
        .skip(lineage.indexOf(ownerOf(field)) + 1L)
        .flatMap(subclass -> ElementFilter.fieldsIn(subclass.getEnclosedElements()).stream())
        .filter(other -> nameOf(other).equals(nameOf(field)))
        .reduce((upper, lower) -> lower);
  }

  /** Returns the instance methods without parameters, by name. */
  Stream<ExecutableElement> withoutParameters() {
    return methods.keySet().stream().flatMap(name -> named(name, 0).limit(1));
  }

  Stream<ExecutableElement> instanceMethods() {
    return methods.values().stream().flatMap(List::stream).filter(this::isEffective);
  }

  /** Returns the instance methods of one name and arity, without those that another overrides. */
  Stream<ExecutableElement> named(String name, int parameters) {
    return methods.getOrDefault(name, List.of()).stream()
        .filter(method -> method.getParameters().size() == parameters && isEffective(method));
  }

  /** Returns the other declarations of a method in the class's supertypes, the nearest first. */
  List<ExecutableElement> inheritedBy(ExecutableElement method) {
    List<ExecutableElement> found =
        lineage.stream()
            .flatMap(parent -> ElementFilter.methodsIn(parent.getEnclosedElements()).stream())
            .filter(other -> !other.equals(method) && nameOf(other).equals(nameOf(method)))
            .filter(
                other ->
                    scope.elements().overrides(method, other, element)
                        || (is(other, Modifier.ABSTRACT)
                            && other.getParameters().isEmpty()
                            && method.getParameters().isEmpty()))
            .collect(toCollection(ArrayList::new));
    Collections.reverse(found);
    return found;
  }

  private boolean isEffective(ExecutableElement method) {
    return methods.getOrDefault(nameOf(method), List.of()).stream()
        .noneMatch(other -> scope.elements().overrides(other, method, element));
  }

  Stream<ExecutableElement> staticMethods() {
    return ElementFilter.methodsIn(element.getEnclosedElements()).stream()
        .filter(method -> is(method, Modifier.STATIC) && isCallable(method));
  }

  /** Kotlin puts a hyphen in the name of a method that takes or gives a value class. */
  private boolean isCallable(ExecutableElement method) {
    return scope.canSee(method) && SourceVersion.isIdentifier(method.getSimpleName());
  }

  /** Returns none for a class that {@code new} alone cannot make. */
  Stream<ExecutableElement> constructors() {
    return ElementFilter.constructorsIn(element.getEnclosedElements()).stream()
        .filter(constructor -> canInstantiate(element) && scope.canSee(constructor));
  }

  static boolean canInstantiate(TypeElement type) {
    return !isInner(type) && !isAbstract(type);
  }

  static boolean isInner(TypeElement type) {
    return type.getKind() == ElementKind.CLASS
        && type.getNestingKind().isNested()
        && !is(type, Modifier.STATIC);
  }

  static boolean isSealed(TypeElement type) {
    return is(type, Modifier.SEALED) || !type.getPermittedSubclasses().isEmpty();
  }

  static boolean isAbstract(TypeElement type) {
    return is(type, Modifier.ABSTRACT) || type.getKind().isInterface();
  }

  /** Returns the type of a field, or of a method's result. */
  TypeMirror valueType(Element member) {
    TypeMirror resolved = scope.types().asMemberOf(type, member);
    return resolved instanceof ExecutableType method ? method.getReturnType() : resolved;
  }

  /** Returns whether a method returns the class or a supertype of it, as a fluent setter does. */
  boolean returnsItsClass(ExecutableElement method) {
    return scope.types().isSubtype(type, scope.types().erasure(valueType(method)));
  }

  List<? extends TypeMirror> parameterTypes(ExecutableElement method) {
    return ((ExecutableType) scope.types().asMemberOf(type, method)).getParameterTypes();
  }

  static boolean is(Element element, Modifier modifier) {
    return element.getModifiers().contains(modifier);
  }

  static boolean isVoid(ExecutableElement method) {
    return method.getReturnType().getKind() == TypeKind.VOID;
  }

  static TypeElement ownerOf(Element member) {
    return (TypeElement) requireNonNull(member.getEnclosingElement());
  }

  static List<TypeMirror> typesOf(List<? extends Element> variables) {
    return variables.stream().map(Element::asType).toList();
  }

  static String nameOf(Element element) {
    return element.getSimpleName().toString();
  }

  /**
   * Returns a key that is equal for two spellings of one name, such as {@code first_name} and
   * {@code firstName}.
   */
  static String key(String name) {
    return name.replace("_", "").toLowerCase(Locale.ROOT);
  }
}
