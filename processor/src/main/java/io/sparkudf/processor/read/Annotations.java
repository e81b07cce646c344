package io.sparkudf.processor.read;

import com.google.auto.common.MoreElements;
import com.palantir.javapoet.ClassName;
import java.util.Optional;
import java.util.stream.Stream;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;

/** Reads annotations as mirrors, since their classes are not on the processor's own class path. */
public final class Annotations {
  private Annotations() {}

  public static Optional<AnnotationValues> valuesOf(Element element, ClassName annotation) {
    return Optional.ofNullable(
            MoreElements.getAnnotationMirror(element, annotation.canonicalName()).orNull())
        .map(AnnotationValues::new);
  }

  public static boolean has(Element element, ClassName annotation) {
    return MoreElements.isAnnotationPresent(element, annotation.canonicalName());
  }

  static TypeElement typeOf(AnnotationMirror mirror) {
    return (TypeElement) mirror.getAnnotationType().asElement();
  }

  static boolean usesLombok(TypeElement type) {
    return Stream.concat(Stream.of(type), type.getEnclosedElements().stream())
        .flatMap(element -> element.getAnnotationMirrors().stream())
        .anyMatch(mirror -> typeOf(mirror).getQualifiedName().toString().startsWith("lombok."));
  }
}
