package io.sparkudf.processor.read;

import io.sparkudf.processor.model.Accessor;
import io.sparkudf.processor.model.Message;
import io.sparkudf.processor.model.Names;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * One value of a class.
 *
 * @param reader the getter, the accessor or the public field that gives it
 * @param setters the methods that may set it, of any parameter type
 * @param inherited the methods that those and the getter override, the nearest first
 */
record Property(
    String name,
    TypeMirror type,
    Element reader,
    @Nullable VariableElement field,
    List<ExecutableElement> setters,
    List<ExecutableElement> inherited) {

  private static final int MAX_FIELD_NAME = 1_000;

  /** Where our annotations may be. */
  List<Element> declarations() {
    return Stream.of(
            Stream.ofNullable(field), Stream.of(reader), setters.stream(), inherited.stream())
        .<Element>flatMap(each -> each)
        .toList();
  }

  /** Returns whether its getter derives it from the other properties. */
  boolean isComputed() {
    return field == null && setters.isEmpty() && !Members.is(reader, Modifier.ABSTRACT);
  }

  boolean isIgnored() {
    return declarations().stream().anyMatch(Property::isIgnored);
  }

  static boolean isIgnored(Element member) {
    return (member.getKind().isField() && Members.is(member, Modifier.TRANSIENT))
        || Annotations.has(member, Names.SQL_IGNORE);
  }

  /** Returns whether the user has said that it is a field of the struct. */
  boolean isAskedFor() {
    return declarations().stream()
        .anyMatch(
            each ->
                Annotations.has(each, Names.SQL_NAME) || Annotations.has(each, Names.SQL_DECIMAL));
  }

  /** Returns the spellings under which a parameter may stand for it. */
  boolean isCalled(String parameter) {
    return Stream.of(name, Members.nameOf(reader))
        .anyMatch(own -> Members.key(own).equals(Members.key(parameter)));
  }

  Accessor accessor() {
    return new Accessor(
        Members.nameOf(reader),
        reader.getKind().isField() ? Accessor.Kind.FIELD : Accessor.Kind.METHOD);
  }

  String sqlName(Scope scope) {
    for (Element declaration : declarations()) {
      Optional<AnnotationValues> values = scope.valuesOf(declaration, Names.SQL_NAME);
      if (values.isPresent()) {
        String given = values.get().get("value", String.class);
        if (given.isEmpty() || given.length() > MAX_FIELD_NAME) {
          throw Unusable.on(declaration, Message.BAD_FIELD_NAME, MAX_FIELD_NAME);
        }
        return given;
      }
    }
    return name;
  }
}
