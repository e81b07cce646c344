package io.sparkudf.processor.read;

import com.palantir.javapoet.ArrayTypeName;
import io.sparkudf.processor.model.Family;
import io.sparkudf.processor.model.Form;
import io.sparkudf.processor.model.Message;
import io.sparkudf.processor.model.SqlType;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.BaseStream;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Reads the result of a table function, which is a stream or an iterator of its rows. */
final class TableResults {
  private static final Set<String> SOURCES =
      Set.of(Iterator.class.getName(), BaseStream.class.getName());
  private static final Pattern PRIMITIVE =
      Pattern.compile("java\\.util\\.(stream\\.|PrimitiveIterator\\.Of)(Int|Long|Double)(Stream)?");

  private TableResults() {}

  /** An adapter or a user-defined type makes one value of an iterator too. */
  static boolean isTable(TypeMirror result, Scope scope) {
    if (sourceOf(result, scope).isEmpty()) {
      return false;
    }
    Adapters adapters = new Adapters(scope);
    return !adapters.has(scope.withBounds((DeclaredType) result, false), Direction.TO_SQL)
        && !new UserDefinedTypes(adapters, scope).has(result);
  }

  /** Returns an array of the rows. Throws {@link Unusable}. */
  static SqlType read(TypeMirror result, List<Element> annotated, TypeReader types, Scope scope) {
    DeclaredType source = sourceOf(result, scope).orElseThrow();
    if (source.getTypeArguments().isEmpty()) {
      throw Unusable.because(Message.RAW_TYPE, scope.types().erasure(result).toString());
    }
    TypeMirror element = source.getTypeArguments().get(0);
    SqlType row =
        types.read(
            isPrimitive(result, scope) ? scope.types().unboxedType(element) : element, annotated);
    return SqlType.container(ArrayTypeName.of(row.javaType()), Family.ARRAY, Form.ARRAY, row);
  }

  private static Optional<DeclaredType> sourceOf(TypeMirror result, Scope scope) {
    return supertypes(result, scope)
        .filter(type -> SOURCES.contains(TypeMirrors.classNameOf(type)))
        .findFirst();
  }

  private static boolean isPrimitive(TypeMirror result, Scope scope) {
    return supertypes(result, scope)
        .anyMatch(type -> PRIMITIVE.matcher(TypeMirrors.classNameOf(type)).matches());
  }

  private static Stream<DeclaredType> supertypes(TypeMirror type, Scope scope) {
    return type.getKind() == TypeKind.DECLARED
        ? scope
            .supertypes(scope.withBounds((DeclaredType) type, false))
            .map(DeclaredType.class::cast)
        : Stream.empty();
  }
}
