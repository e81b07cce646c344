package io.sparkudf.processor.read;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.ClassName;
import io.sparkudf.processor.model.Message;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.type.WildcardType;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;

/**
 * What the code that is generated for the class {@code owner} can see, in one round.
 *
 * @param consulted collects the classes whose annotations have given that code a value
 */
record Scope(
    ProcessingEnvironment environment,
    TypeElement owner,
    Predicate<Element> hasSource,
    boolean lombokMayFollow,
    Set<TypeElement> consulted,
    Premises premises) {

  /** The scope of another class whose code goes into the same companion. */
  Scope of(TypeElement otherOwner) {
    return new Scope(environment, otherOwner, hasSource, lombokMayFollow, consulted, premises);
  }

  Elements elements() {
    return environment.getElementUtils();
  }

  Types types() {
    return environment.getTypeUtils();
  }

  String packageName() {
    return elements().getPackageOf(owner).getQualifiedName().toString();
  }

  /** Whether a class comes from a class file, and is thus not the user's to change here. */
  boolean isCompiled(TypeElement type) {
    return !hasSource.test(type);
  }

  /** The values of an annotation on a member or a parameter, which any class may declare. */
  Optional<Values> valuesOf(Element element, ClassName annotation) {
    Optional<Values> values = Annotations.valuesOf(element, annotation);
    if (values.isPresent()) {
      // The Eclipse compiler may give a parameter no enclosing element, but only Gradle asks.
      Stream.iterate(element, Objects::nonNull, Element::getEnclosingElement)
          .filter(TypeElement.class::isInstance)
          .findFirst()
          .ifPresent(type -> consulted.add((TypeElement) type));
    }
    return values;
  }

  boolean canSee(Element element) {
    if (element instanceof PackageElement) {
      return true;
    }
    Set<Modifier> modifiers = element.getModifiers();
    boolean visible =
        modifiers.contains(Modifier.PUBLIC)
            || (!modifiers.contains(Modifier.PRIVATE)
                && elements()
                    .getPackageOf(element)
                    .getQualifiedName()
                    .contentEquals(packageName()));
    // A member may be inherited from a class that is itself inaccessible.
    return visible
        && (!(element instanceof TypeElement)
            || canSee(requireNonNull(element.getEnclosingElement())));
  }

  /** Throws {@link Unusable} unless generated code can see every class in a type. */
  void requireNameable(TypeMirror type) {
    for (TypeMirror part : partsOf(type).toList()) {

      if (part instanceof DeclaredType declared && !canSee(declared.asElement())) {
        throw Unusable.because(
            Message.INACCESSIBLE_TYPE, packageName(), declared.asElement().toString());
      }
    }
  }

  /** Lombok adds members in the first round, perhaps after this processor has run. */
  void requireComplete(TypeElement type) {
    if (lombokMayFollow && !isCompiled(type) && Annotations.usesLombok(type)) {
      throw new NotYet(type);
    }
  }

  static void requireResolved(TypeMirror type) {
    if (type.getKind() == TypeKind.ERROR) {
      throw new NotYet(type);
    }
  }

  /** The bound of a wildcard that has one; any other type as it is. */
  static TypeMirror bound(TypeMirror type, boolean lowerToo) {
    if (!(type instanceof WildcardType wildcard)) {
      return type;
    }
    TypeMirror bound = wildcard.getExtendsBound();
    bound = bound == null && lowerToo ? wildcard.getSuperBound() : bound;
    return bound == null ? type : bound;
  }

  /** The type with its wildcards' bounds as its arguments. */
  DeclaredType withBounds(DeclaredType type, boolean lowerToo) {
    if (type.getTypeArguments().stream().noneMatch(WildcardType.class::isInstance)) {
      return type;
    }
    return types()
        .getDeclaredType(
            (TypeElement) type.asElement(),
            type.getTypeArguments().stream()
                .map(argument -> bound(argument, lowerToo))
                .toArray(TypeMirror[]::new));
  }

  /** A type and all that it extends, with their type arguments; the type itself comes first. */
  Stream<TypeMirror> supertypes(TypeMirror type) {
    requireResolved(type);
    if (type.getKind() == TypeKind.TYPEVAR) {
      return supertypes(((TypeVariable) type).getUpperBound());
    }
    return type.getKind() != TypeKind.DECLARED
        ? Stream.of(type)
        : Stream.concat(
            Stream.of(type),
            types().directSupertypes(type).stream()
                .filter(parent -> parent.getKind() == TypeKind.DECLARED)
                .flatMap(this::supertypes));
  }

  /** All the candidates at the least distance. */
  static <T> List<T> least(List<T> candidates, ToIntFunction<T> distance) {
    int least = candidates.stream().mapToInt(distance).min().orElse(0);
    return candidates.stream().filter(each -> distance.applyAsInt(each) == least).toList();
  }

  static String classNameOf(DeclaredType type) {
    return ((TypeElement) type.asElement()).getQualifiedName().toString();
  }

  static boolean isRaw(DeclaredType type) {
    return type.getTypeArguments().size()
        < ((TypeElement) type.asElement()).getTypeParameters().size();
  }

  /** A type and all that it is made of, lazily. */
  static Stream<TypeMirror> partsOf(TypeMirror type) {
    requireResolved(type);
    List<? extends TypeMirror> inner = List.of();
    if (type instanceof ArrayType array) {
      inner = List.of(array.getComponentType());
    } else if (type instanceof DeclaredType declared) {
      inner = declared.getTypeArguments();
    } else if (type instanceof WildcardType wildcard) {
      inner =
          Stream.of(wildcard.getExtendsBound(), wildcard.getSuperBound())
              .filter(Objects::nonNull)
              .toList();
    }
    return Stream.concat(Stream.of(type), inner.stream().flatMap(Scope::partsOf));
  }
}
