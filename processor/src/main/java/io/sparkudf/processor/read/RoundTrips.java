package io.sparkudf.processor.read;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import io.sparkudf.processor.model.Form;
import io.sparkudf.processor.model.JavaNames;
import io.sparkudf.processor.model.Message;
import io.sparkudf.processor.model.Names;
import io.sparkudf.processor.model.SqlType;
import io.sparkudf.processor.model.Struct;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/**
 * Fits the way in which a type is written as a result to the way in which it is read as an
 * argument, so that state comes back as it was. Throws {@link Unusable} where it would not.
 */
final class RoundTrips {
  private final Scope scope;
  private final Map<List<Struct>, Struct> structs = new HashMap<>();

  RoundTrips(Scope scope) {
    this.scope = scope;
  }

  /** Writes exactly what {@code read} reads, and fails on an object that it would not restore. */
  SqlType writing(SqlType written, SqlType read) {
    SqlType fitted = writingMembers(written, read);
    TypeName erased = JavaNames.erased(written.javaType());
    boolean mayBeSorted =
        (written.form() == Form.COLLECTION || written.form() == Form.MAP)
            && !erased.equals(ClassName.get(List.class));
    if (!mayBeSorted && (written.struct() == null || !mayHaveSubclasses(erased))) {
      return fitted;
    }
    String check = mayBeSorted ? "replaceable" : "exactly";
    return SqlType.container(written.javaType(), written.family(), Form.ADAPTED, fitted)
        .withDetails(CodeBlock.of("$T.$L(value, $T.class)", Names.STORABLE, check, erased));
  }

  /** The same, for a type whose own container is the constructor's or an adapter's concern. */
  SqlType writingMembers(SqlType written, SqlType read) {
    if (!areAlike(written, read)) {
      throw Unusable.because(Message.ASYMMETRIC_STATE, spell(written), spell(read));
    }
    if (written.struct() != null) {
      return SqlType.of(
          written.javaType(), struct(written.struct(), requireNonNull(read.struct())));
    }
    SqlType[] parts = new SqlType[written.parts().size()];
    Arrays.setAll(
        parts,
        i ->
            written.form() == Form.ADAPTED
                ? writingMembers(written.part(i), read.part(i))
                : writing(written.part(i), read.part(i)));
    return parts.length == 0
        ? written
        : SqlType.container(written.javaType(), written.family(), written.form(), parts)
            .withDetails(written.details().toArray(CodeBlock[]::new));
  }

  private static boolean areAlike(SqlType written, SqlType read) {
    Set<Form> sequences = Set.of(Form.ARRAY, Form.COLLECTION);
    if (sequences.contains(written.form()) && sequences.contains(read.form())) {
      return written.isArrayOfPrimitives() == read.isArrayOfPrimitives();
    }
    boolean isLeaf = written.parts().isEmpty() && written.struct() == null;
    return written.form() == read.form()
        && (!isLeaf || written.javaType().box().equals(read.javaType().box()));
  }

  private static TypeName spell(SqlType type) {
    return (type.form() == Form.ADAPTED ? type.part(0) : type).javaType();
  }

  private Struct struct(Struct written, Struct read) {
    Struct known = structs.get(List.of(written, read));
    if (known == null) {
      requireEveryField(read);
      known =
          new Struct(
              written.javaType(),
              written.kind(),
              null,
              read.fields().stream().map(field -> field(written, field)).toList());
      structs.put(List.of(written, read), known);
    }
    return known;
  }

  private Struct.Field field(Struct written, Struct.Field read) {
    Struct.Field field =
        written.fields().stream()
            .filter(each -> each.sqlName().equals(read.sqlName()))
            .findFirst()
            .orElseThrow(
                () -> Unusable.because(Message.LOST_STATE, written.javaType(), read.sqlName()));
    return new Struct.Field(
        field.sqlName(), writing(field.type(), read.type()), field.reader(), null, null);
  }

  /** A field is safe only if a property is named after it, perhaps without a prefix such as m. */
  private void requireEveryField(Struct read) {
    TypeElement type = elementOf(read.javaType());
    StateReader.refuseJdkState(type, scope);
    scope.premises().addState(type, scope);
    Set<VariableElement> saved = new HashSet<>();
    Set<String> withoutField = new HashSet<>();
    for (Property each :
        new Properties(new Members((DeclaredType) type.asType(), scope), scope).all()) {
      if (each.isIgnored() || each.isComputed()) {
        continue;
      }
      if (each.field() != null) {
        if (narrows(each.field().asType(), each.type())) {
          throw Unusable.because(
              Message.LOST_STATE,
              read.javaType(),
              Members.nameOf(each.field()) + " as a " + each.field().asType());
        }
        saved.add(each.field());
      } else {
        withoutField.add(Members.key(each.name()));
      }
    }
    for (VariableElement field : StateReader.instanceFields(type, scope)) {
      String name = Members.nameOf(field);
      if (StateReader.holdsState(field)
          && !saved.contains(field)
          && !withoutField.remove(Members.key(name.replaceFirst("^\\p{Ll}(?=[_\\p{Lu}])", "")))) {
        throw Unusable.because(Message.LOST_STATE, read.javaType(), name);
      }
    }
  }

  private boolean narrows(TypeMirror field, TypeMirror property) {
    return field.getKind().isPrimitive()
        && property.getKind().isPrimitive()
        && property.getKind() != TypeKind.BOOLEAN
        && field.getKind() != TypeKind.BOOLEAN
        && !scope.types().isAssignable(field, property);
  }

  /** The class of an abstract type's values is its factory's concern. */
  private boolean mayHaveSubclasses(TypeName type) {
    TypeElement element = elementOf(type);
    return !Members.isAbstract(element)
        && element.getKind() != ElementKind.RECORD
        && !Members.is(element, Modifier.FINAL);
  }

  private TypeElement elementOf(TypeName type) {
    return requireNonNull(scope.elements().getTypeElement(JavaNames.erased(type).toString()));
  }
}
