package io.sparkudf.processor.read;

import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.WildcardType;

/** Questions about a type that need no compiler utilities. */
final class TypeMirrors {
  private TypeMirrors() {}

  static void requireResolved(TypeMirror type) {
    if (type.getKind() == TypeKind.ERROR) {
      throw new NotYetGenerated(type);
    }
  }

  /** Returns the bound of a wildcard that has one; any other type as it is. */
  static TypeMirror bound(TypeMirror type, boolean lowerToo) {
    if (!(type instanceof WildcardType wildcard)) {
      return type;
    }
    TypeMirror bound = wildcard.getExtendsBound();
    bound = bound == null && lowerToo ? wildcard.getSuperBound() : bound;
    return bound == null ? type : bound;
  }

  static String classNameOf(DeclaredType type) {
    return ((TypeElement) type.asElement()).getQualifiedName().toString();
  }

  static boolean isRaw(DeclaredType type) {
    return type.getTypeArguments().size()
        < ((TypeElement) type.asElement()).getTypeParameters().size();
  }

  /** Returns a type and all that it is made of, lazily. */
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
    return Stream.concat(Stream.of(type), inner.stream().flatMap(TypeMirrors::partsOf));
  }
}
