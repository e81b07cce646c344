package io.sparkudf.processor.read;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.type.WildcardType;
import javax.lang.model.util.Types;
import org.jspecify.annotations.Nullable;

/** What the type variables of a generic factory, builder or adapter stand for in one use. */
final class TypeBindings {
  private final Types types;
  private final Map<Element, TypeMirror> values = new HashMap<>();

  private TypeBindings(Types types) {
    this.types = types;
  }

  /**
   * Returns the bindings under which {@code pattern} is {@code actual}, or null if there are none.
   */
  static @Nullable TypeBindings matching(TypeMirror pattern, TypeMirror actual, Types types) {
    TypeBindings bindings = new TypeBindings(types);
    return bindings.match(pattern, actual) ? bindings : null;
  }

  // The Eclipse compiler gives its types several of the mirror interfaces, so ask for the kind.
  private boolean match(TypeMirror pattern, TypeMirror written) {
    TypeMirror actual = TypeMirrors.bound(written, true);
    return switch (pattern.getKind()) {
      case TYPEVAR -> {
        TypeMirror earlier = values.putIfAbsent(((TypeVariable) pattern).asElement(), actual);
        yield earlier == null ? isWithin(pattern, actual) : types.isSameType(earlier, actual);
      }
      case WILDCARD -> {
        TypeMirror bound = TypeMirrors.bound(pattern, true);
        yield bound == pattern || match(bound, actual) || types.contains(pattern, actual);
      }
      case ARRAY ->
          actual instanceof ArrayType array
              && match(((ArrayType) pattern).getComponentType(), array.getComponentType());
      case DECLARED ->
          actual instanceof DeclaredType declared
              && declared.asElement().equals(((DeclaredType) pattern).asElement())
              && matchAll(((DeclaredType) pattern).getTypeArguments(), declared.getTypeArguments());
      default -> pattern.getKind() == actual.getKind();
    };
  }

  private boolean isWithin(TypeMirror variable, TypeMirror actual) {
    return !actual.getKind().isPrimitive()
        && types.isSubtype(types.erasure(actual), types.erasure(variable));
  }

  private boolean matchAll(List<? extends TypeMirror> patterns, List<? extends TypeMirror> actual) {
    return patterns.size() == actual.size()
        && IntStream.range(0, actual.size()).allMatch(i -> match(patterns.get(i), actual.get(i)));
  }

  TypeMirror apply(TypeMirror type) {
    if (values.isEmpty()) {
      return type;
    }
    return switch (type.getKind()) {
      case TYPEVAR -> values.getOrDefault(((TypeVariable) type).asElement(), type);
      case ARRAY -> types.getArrayType(apply(((ArrayType) type).getComponentType()));
      case WILDCARD -> {
        TypeMirror upper = ((WildcardType) type).getExtendsBound();
        TypeMirror lower = ((WildcardType) type).getSuperBound();
        yield types.getWildcardType(
            upper == null ? null : apply(upper), lower == null ? null : apply(lower));
      }
      case DECLARED -> {
        DeclaredType declared = (DeclaredType) type;
        yield types.getDeclaredType(
            (TypeElement) declared.asElement(),
            declared.getTypeArguments().stream().map(this::apply).toArray(TypeMirror[]::new));
      }
      default -> type;
    };
  }
}
