package io.sparkudf.processor.read;

import com.palantir.javapoet.ClassName;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/** The libraries that generate the one implementation of an abstract class. */
final class ValueLibraries {
  private static final ClassName AUTO_VALUE = ClassName.get("com.google.auto.value", "AutoValue");
  private static final ClassName IMMUTABLE =
      ClassName.get("org.immutables.value", "Value", "Immutable");

  private ValueLibraries() {}

  static boolean implement(TypeElement type) {
    return Annotations.has(type, AUTO_VALUE) || Annotations.has(type, IMMUTABLE);
  }

  /**
   * Returns the class that Immutables generates for a type, or null if it generates none. Only its
   * fields show that a method with a body, as under {@code @Value.Default}, is a property.
   */
  static @Nullable TypeElement immutableOf(TypeElement type, Scope scope) {
    if (!Annotations.has(type, IMMUTABLE)) {
      return null;
    }
    String simpleName = "Immutable" + Members.nameOf(type).replaceFirst("^Abstract(?=\\p{Lu})", "");
    String name = ClassName.get(type).topLevelClassName().peerClass(simpleName).canonicalName();
    TypeElement generated = scope.elements().getTypeElement(name);
    if (generated == null) {
      throw new NotYetGenerated(name);
    }
    return generated;
  }

  /** Immutables makes the field of a derived attribute transient, which hides no value. */
  static boolean isBookkeeping(Element field) {
    return Members.is(field, Modifier.TRANSIENT) && isOfImmutables(Members.ownerOf(field));
  }

  static boolean isOfImmutables(Element type) {
    return Annotations.has(type, ClassName.get("org.immutables.value", "Generated"));
  }
}
