package io.sparkudf.processor.read;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import io.sparkudf.processor.model.Default;
import io.sparkudf.processor.model.Form;
import io.sparkudf.processor.model.Message;
import io.sparkudf.processor.model.Names;
import io.sparkudf.processor.model.SqlType;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/** Reads {@code @SqlDefault}, and checks that the runtime will be able to read its text. */
final class DefaultReader {
  private DefaultReader() {}

  /**
   * Returns null if none of the elements has the annotation. Throws {@link Unusable} for a bad
   * text.
   */
  static @Nullable Default read(List<? extends Element> annotated, SqlType type, Scope scope) {
    for (Element element : annotated) {
      AnnotationValues values = scope.valuesOf(element, Names.SQL_DEFAULT).orElse(null);
      if (values != null) {
        List<String> texts = values.list("value", String.class);
        String text = texts.isEmpty() ? null : texts.get(0);
        String advice = texts.size() > 1 ? "Give one text" : adviceAgainst(text, type, scope);
        if (advice != null) {
          throw Unusable.on(element, Message.BAD_DEFAULT, type.javaType(), advice);
        }
        return new Default(text);
      }
    }
    return null;
  }

  private static @Nullable String adviceAgainst(@Nullable String text, SqlType type, Scope scope) {
    DefaultSyntax syntax = syntaxOf(type, scope);
    if (syntax == null) {
      return text == null ? null : "Leave the text out, for NULL";
    }
    boolean fits = text == null ? !type.javaType().isPrimitive() : syntax.accepts().test(text);
    return fits ? null : "Give a text such as \"" + syntax.example() + "\"" + syntax.limit();
  }

  /** Returns null for a type whose only default is NULL. */
  private static @Nullable DefaultSyntax syntaxOf(SqlType type, Scope scope) {
    if (type.isItsPart()) {
      return syntaxOf(type.part(0), scope);
    }
    if (type.form() != Form.SCALAR) {
      return null;
    }
    TypeName name = type.javaType();
    return TypeTable.find(name) != null
        ? TypeTable.syntaxOf(name)
        : enumSyntax((ClassName) name, scope);
  }

  private static DefaultSyntax enumSyntax(ClassName name, Scope scope) {
    TypeElement element = scope.elements().getTypeElement(name.canonicalName());
    if (element == null) {
      return DefaultSyntax.ANY_TEXT;
    }
    List<String> constants =
        element.getEnclosedElements().stream()
            .filter(member -> member.getKind() == ElementKind.ENUM_CONSTANT)
            .map(Members::nameOf)
            .toList();
    return DefaultSyntax.of(constants.stream().findFirst().orElse(""), constants::contains);
  }
}
