package io.sparkudf.processor.read;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.TypeName;
import io.sparkudf.processor.model.Form;
import io.sparkudf.processor.model.Format1Field;
import io.sparkudf.processor.model.Message;
import io.sparkudf.processor.model.SqlType;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Finds how format 1 stored an aggregate's fields, each of which needed an SQL type. */
final class Format1Reader {
  private static final Map<String, String> PLAIN =
      Map.of("java.util.Collection", "java.util.List", "java.util.Map", "java.util.Map");

  private static final int MAX_FIELDS = 500;

  private final Scope scope;
  private final TypeReader reads;

  Format1Reader(Scope owners) {
    // No check of a class is worth failing a query that has no old state to read.
    this.scope =
        new Scope(
            owners.environment(),
            owners.owner(),
            owners.hasSource(),
            owners.lombokMayFollow(),
            owners.consulted(),
            new ClassAssumptions());
    this.reads = TypeReader.forFormat1(scope);
    reads.declare(TypeVariables.of(List.of(scope.owner()), (message, details) -> {}));
  }

  /** Returns empty if that format could not hold the fields. */
  List<Format1Field> read(List<VariableElement> fields) {
    try {
      return fields.size() > MAX_FIELDS ? List.of() : fields.stream().map(this::read).toList();
    } catch (Unusable unusable) {
      return List.of();
    }
  }

  private Format1Field read(VariableElement field) {
    TypeMirror type = scope.types().asMemberOf((DeclaredType) scope.owner().asType(), field);
    boolean isFinal = Members.is(field, Modifier.FINAL);
    TypeMirror elements = elementsOf(type);
    SqlType whole = reads.readIfUsable(type);
    boolean isRefilled =
        elements != null
            && (isFinal || type.getKind() != TypeKind.ARRAY)
            && (whole == null
                || (whole.form() != Form.ADAPTED && whole.form() != Form.USER_DEFINED));
    if (!isRefilled && (isFinal || whole == null)) {
      throw Unusable.because(Message.UNSUPPORTED_TYPE, type, "");
    }
    return new Format1Field(
        Members.nameOf(field),
        TypeName.get(type),
        isFinal ? null : whole,
        isRefilled ? reads.read(requireNonNull(elements), List.of()) : null);
  }

  /**
   * Returns the array, {@code List} or {@code Map} that can refill a container, or null for another
   * type.
   */
  private @Nullable TypeMirror elementsOf(TypeMirror type) {
    if (type.getKind() != TypeKind.DECLARED) {
      return type.getKind() == TypeKind.ARRAY ? type : null;
    }
    for (TypeMirror each :
        scope.supertypes(scope.withBounds((DeclaredType) type, false)).toList()) {
      DeclaredType parent = (DeclaredType) each;
      String plain = PLAIN.get(parent.asElement().toString());
      if (plain != null) {
        return scope
            .types()
            .getDeclaredType(
                scope.elements().getTypeElement(plain),
                parent.getTypeArguments().toArray(TypeMirror[]::new));
      }
    }
    return null;
  }
}
