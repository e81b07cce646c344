package io.sparkudf.processor.read;

import java.util.List;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import org.jspecify.annotations.Nullable;

/**
 * The values of one annotation, with its defaults. One that does not resolve is {@link
 * NotYetGenerated}.
 */
public record AnnotationValues(AnnotationMirror mirror) {
  /** What the compilers give for a constant that they cannot evaluate. */
  private static final String UNRESOLVED = "<error>";

  public <T> T get(String key, Class<T> type) {
    AnnotationValue value = valueOf(key);
    if (value == null) {
      // The Eclipse compiler runs processors also on an annotation that lacks a required value.
      throw missing("a value");
    }
    return resolved(value, key, type);
  }

  private @Nullable AnnotationValue valueOf(String key) {
    for (var given : mirror.getElementValues().entrySet()) {
      if (Members.nameOf(given.getKey()).equals(key)) {
        return given.getValue();
      }
    }
    for (Element member : Annotations.typeOf(mirror).getEnclosedElements()) {
      if (member instanceof ExecutableElement element && Members.nameOf(element).equals(key)) {
        return element.getDefaultValue();
      }
    }
    return null;
  }

  /** Returns whether the source writes the value out. */
  boolean isGiven(String key) {
    return mirror.getElementValues().keySet().stream().map(Members::nameOf).anyMatch(key::equals);
  }

  <T> List<T> list(String key, Class<T> type) {
    List<?> elements = get(key, List.class);
    return elements.stream().map(each -> resolved((AnnotationValue) each, key, type)).toList();
  }

  private <T> T resolved(AnnotationValue given, String key, Class<T> type) {
    Object value = given.getValue();
    if (!type.isInstance(value) || value.equals(UNRESOLVED)) {
      throw missing("the " + key);
    }
    return type.cast(value);
  }

  private NotYetGenerated missing(String what) {
    return new NotYetGenerated(what + " of @" + Annotations.typeOf(mirror).getSimpleName());
  }
}
