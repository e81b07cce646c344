package io.sparkudf.processor.read;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.ClassName;
import io.sparkudf.processor.model.Message;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.type.WildcardType;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;

/**
 * Tells what the code that is generated for the class {@code owner} can see, in one round.
 *
 * @param consulted collects the classes whose annotations have given that code a value
 */
record Scope(
    ProcessingEnvironment environment,
    TypeElement owner,
    Predicate<Element> hasSource,
    boolean lombokMayFollow,
    Set<TypeElement> consulted,
    ClassAssumptions assumptions) {

  /** Returns the scope of another class whose code goes into the same companion. */
  Scope of(TypeElement otherOwner) {
    return new Scope(environment, otherOwner, hasSource, lombokMayFollow, consulted, assumptions);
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

  /** Returns whether a class comes from a class file, and is thus not the user's to change here. */
  boolean isCompiled(TypeElement type) {
    return !hasSource.test(type);
  }

  /**
   * Returns the values of an annotation on a member or a parameter, which any class may declare.
   */
  Optional<AnnotationValues> valuesOf(Element element, ClassName annotation) {
    Optional<AnnotationValues> values = Annotations.valuesOf(element, annotation);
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
    for (TypeMirror part : TypeMirrors.partsOf(type).toList()) {

      if (part instanceof DeclaredType declared && !canSee(declared.asElement())) {
        throw Unusable.because(
            Message.INACCESSIBLE_TYPE, packageName(), declared.asElement().toString());
      }
    }
  }

  /** Lombok adds members in the first round, perhaps after this processor has run. */
  void requireComplete(TypeElement type) {
    if (lombokMayFollow && !isCompiled(type) && Annotations.usesLombok(type)) {
      throw new NotYetGenerated(type);
    }
  }

  /** Returns the type with its wildcards' bounds as its arguments. */
  DeclaredType withBounds(DeclaredType type, boolean lowerToo) {
    if (type.getTypeArguments().stream().noneMatch(WildcardType.class::isInstance)) {
      return type;
    }
    return types()
        .getDeclaredType(
            (TypeElement) type.asElement(),
            type.getTypeArguments().stream()
                .map(argument -> TypeMirrors.bound(argument, lowerToo))
                .toArray(TypeMirror[]::new));
  }

  /**
   * Returns a type and all that it extends, with their type arguments; the type itself comes first.
   */
  Stream<TypeMirror> supertypes(TypeMirror type) {
    TypeMirrors.requireResolved(type);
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
}
