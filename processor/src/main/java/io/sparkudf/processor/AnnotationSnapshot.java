package io.sparkudf.processor;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import com.palantir.javapoet.ClassName;
import io.sparkudf.processor.model.Names;
import io.sparkudf.processor.read.Annotations;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;

/**
 * What annotations say in the classes from which a companion took values. When such a value comes
 * from a constant that changes, Gradle recompiles the annotated class but not the functions, so the
 * registry compares the values with those that each companion was written from.
 */
final class AnnotationSnapshot {
  private static final List<ClassName> WITH_CONSTANTS =
      List.of(Names.SQL_NAME, Names.SQL_DECIMAL, Names.SQL_DEFAULT, Names.CONSTRUCTOR_PROPERTIES);

  private AnnotationSnapshot() {}

  /** Returns each class's text by its qualified name. */
  static Map<String, String> of(Set<TypeElement> classes) {
    return classes.stream()
        .collect(toMap(type -> type.getQualifiedName().toString(), AnnotationSnapshot::in));
  }

  static String in(String qualifiedName, Elements elements) {
    TypeElement type = elements.getTypeElement(qualifiedName);
    return type == null ? "" : in(type);
  }

  /** Returns the same text for a class's source and for its class file. */
  private static String in(TypeElement type) {
    return type.getEnclosedElements().stream()
        .flatMap(member -> onMember(type, member))
        .distinct()
        .sorted()
        .collect(joining(" "));
  }

  private static Stream<String> onMember(TypeElement type, Element member) {
    Stream<String> own = on(member, member.getSimpleName().toString());
    // A record's parameters repeat its fields, and only its class file is sure to show that.
    if (!(member instanceof ExecutableElement method) || type.getKind() == ElementKind.RECORD) {
      return own;
    }
    return Stream.concat(
        own,
        IntStream.range(0, method.getParameters().size())
            .boxed()
            .flatMap(i -> on(method.getParameters().get(i), method.getSimpleName() + "#" + i)));
  }

  private static Stream<String> on(Element element, String label) {
    return WITH_CONSTANTS.stream()
        .flatMap(annotation -> Annotations.valuesOf(element, annotation).stream())
        .flatMap(values -> values.mirror().getElementValues().entrySet().stream())
        .map(value -> label + "." + value.getKey().getSimpleName() + "=" + value.getValue());
  }
}
