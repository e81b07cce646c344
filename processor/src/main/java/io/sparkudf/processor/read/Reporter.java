package io.sparkudf.processor.read;

import io.sparkudf.processor.model.Origin;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;
import javax.tools.Diagnostic;
import org.jspecify.annotations.Nullable;

/**
 * Collects each mistake once, with its element. They are printed in the last round: an error ends
 * processing, which would hide the mistakes of classes that wait for Lombok or another processor.
 */
public final class Reporter {
  private record Mistake(@Nullable Address address, String text) {}

  /** Finds an element again, since the compiler makes new ones for each round. */
  private record Address(@Nullable Address parent, ElementKind kind, String name) {
    static Address of(Element element) {
      boolean isQualified = element instanceof TypeElement || element instanceof PackageElement;
      Element parent = isQualified ? null : element.getEnclosingElement();
      return new Address(parent == null ? null : of(parent), element.getKind(), nameOf(element));
    }

    private static String nameOf(Element element) {
      if (element instanceof TypeElement type) {
        return type.getQualifiedName().toString();
      }
      return element instanceof PackageElement each
          ? each.getQualifiedName().toString()
          : element.toString();
    }

    /** Returns the element, or else the nearest one around it. */
    Optional<Element> find(Elements elements) {
      if (parent == null) {
        return Optional.ofNullable(
            kind == ElementKind.PACKAGE
                ? elements.getPackageElement(name)
                : elements.getTypeElement(name));
      }
      return parent.find(elements).map(this::findIn);
    }

    private Element findIn(Element around) {
      List<Element> members = new ArrayList<>(around.getEnclosedElements());
      if (around instanceof ExecutableElement executable) {
        members.addAll(executable.getParameters());
      }
      return members.stream()
          .filter(member -> member.getKind() == kind && nameOf(member).equals(name))
          .findFirst()
          .orElse(around);
    }
  }

  private final Set<Mistake> mistakes = new LinkedHashSet<>();
  private int attempts;

  /** Returns a place to report on; without an element, the compilation as a whole. */
  public Origin at(@Nullable Element element) {
    return (message, details) -> {
      attempts++;
      mistakes.add(
          new Mistake(element == null ? null : Address.of(element), message.format(details)));
    };
  }

  /** Grows with every mistake, also one that was reported before. */
  public int mistakes() {
    return attempts;
  }

  public void print(ProcessingEnvironment environment) {
    for (Mistake mistake : mistakes) {
      Element element =
          Optional.ofNullable(mistake.address())
              .flatMap(address -> address.find(environment.getElementUtils()))
              .orElse(null);
      environment.getMessager().printMessage(Diagnostic.Kind.ERROR, mistake.text(), element);
    }
  }
}
