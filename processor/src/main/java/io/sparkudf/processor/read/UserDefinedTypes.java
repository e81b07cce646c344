package io.sparkudf.processor.read;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import io.sparkudf.processor.model.Detail;
import io.sparkudf.processor.model.Family;
import io.sparkudf.processor.model.Form;
import io.sparkudf.processor.model.Message;
import io.sparkudf.processor.model.Names;
import io.sparkudf.processor.model.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** The classes for which Spark has a {@code UserDefinedType}. */
final class UserDefinedTypes {
  private static final ClassName ANNOTATION =
      ClassName.get("org.apache.spark.sql.types", "SQLUserDefinedType");
  private static final ClassName BASE = ANNOTATION.peerClass("UserDefinedType");

  /** Spark keeps the type of its own vectors private, and gives it only by a method. */
  static final SqlType VECTOR =
      SqlType.leaf(Names.VECTOR, Family.VECTOR, Form.USER_DEFINED)
          .with(new Detail.UserDefined(CodeBlock.of("$T.VectorType()", Names.ML_TYPES)));

  private final Scope scope;

  /** Those that are in scope, nearest first, by the type that each is for. */
  private final List<ListMultimap<TypeName, TypeElement>> levels = new ArrayList<>();

  UserDefinedTypes(Adapters adapters, Scope scope) {
    this.scope = scope;
    for (List<TypeElement> level : adapters.levels()) {
      ListMultimap<TypeName, TypeElement> byType = ArrayListMultimap.create();
      level.forEach(udt -> userClassOf(udt).ifPresent(type -> byType.put(type, udt)));
      levels.add(byType);
    }
  }

  /** Returns the one that {@code @SqlAdapters} names for a class, else the class's own, or null. */
  @Nullable SqlType find(TypeMirror type) {
    for (ListMultimap<TypeName, TypeElement> level : levels) {
      List<TypeElement> named = level.isEmpty() ? List.of() : level.get(TypeName.get(type));
      if (named.size() > 1) {
        throw Unusable.because(
            Message.AMBIGUOUS_ADAPTER,
            TypeName.get(type),
            Members.nameOf(named.get(0)),
            Members.nameOf(named.get(1)));
      }
      if (named.size() == 1) {
        return of(type, (DeclaredType) named.get(0).asType());
      }
    }
    AnnotationValues values =
        type.getKind() == TypeKind.DECLARED
            ? Annotations.valuesOf(((DeclaredType) type).asElement(), ANNOTATION).orElse(null)
            : null;
    if (values == null) {
      return null;
    }
    TypeMirror udt = values.get("udt", TypeMirror.class);
    TypeMirrors.requireResolved(udt);
    return of(type, (DeclaredType) udt);
  }

  boolean has(TypeMirror type) {
    try {
      return find(type) != null;
    } catch (Unusable unusable) {
      // Reading the type reports it.
      return true;
    }
  }

  private Optional<TypeName> userClassOf(TypeElement udt) {
    return scope
        .supertypes(udt.asType())
        .map(DeclaredType.class::cast)
        .filter(parent -> TypeMirrors.classNameOf(parent).equals(BASE.canonicalName()))
        .flatMap(base -> base.getTypeArguments().stream())
        .findFirst()
        .map(TypeName::get);
  }

  private SqlType of(TypeMirror userClass, DeclaredType udt) {
    if (!scope.canSee(udt.asElement())
        || new Members(udt, scope).constructors().noneMatch(c -> c.getParameters().isEmpty())) {
      throw Unusable.because(
          Message.INACCESSIBLE_TYPE,
          scope.packageName(),
          "a constructor without parameters of " + udt);
    }
    return SqlType.leaf(TypeName.get(userClass), Family.USER_DEFINED, Form.USER_DEFINED)
        .with(new Detail.UserDefined(CodeBlock.of("new $T()", udt)));
  }
}
