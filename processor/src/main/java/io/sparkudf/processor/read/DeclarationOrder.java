package io.sparkudf.processor.read;

import static java.util.Comparator.comparing;

import io.sparkudf.processor.model.Message;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;

/** The order of a struct's fields: one for source and class files, under every compiler. */
final class DeclarationOrder {
  private DeclarationOrder() {}

  /**
   * Sorts properties as their fields or abstract accessors are declared, a supertype's first. The
   * others follow by name, since Lombok and the compilers do not agree on the order of getters.
   */
  static List<Property> sort(List<Property> properties, TypeElement type, Scope scope) {
    if (type.getKind() == ElementKind.RECORD) {
      return properties;
    }
    List<Element> declarations = properties.stream().map(DeclarationOrder::declaration).toList();
    List<Element> owners = new ArrayList<>(Members.lineage(type, scope));
    declarations.forEach(each -> owners.add(Members.ownerOf(each)));
    Map<Element, Integer> positions = new HashMap<>();
    for (Element owner : owners.stream().distinct().toList()) {
      List<Element> own =
          Stream.<Element>concat(
                  ElementFilter.fieldsIn(owner.getEnclosedElements()).stream(),
                  ElementFilter.methodsIn(owner.getEnclosedElements()).stream()
                      .filter(method -> Members.is(method, Modifier.ABSTRACT)))
              .filter(declarations::contains)
              .toList();
      asDeclared(own, (TypeElement) owner, scope)
          .forEach(member -> positions.put(member, positions.size()));
    }
    return properties.stream()
        .sorted(
            comparing(
                    (Property each) -> positions.getOrDefault(declaration(each), positions.size()))
                .thenComparing(each -> Members.nameOf(each.reader())))
        .toList();
  }

  /** The Eclipse compiler shows the members of a class file in alphabetical order. */
  private static boolean isSorted(TypeElement owner, Scope scope) {
    return scope.environment().getClass().getName().startsWith("org.eclipse.")
        && scope.isCompiled(owner);
  }

  private static Element declaration(Property property) {
    return property.field() == null ? property.reader() : property.field();
  }

  private static List<Element> asDeclared(List<Element> members, TypeElement owner, Scope scope) {
    if (members.size() < 2 || !isSorted(owner, scope)) {
      return members;
    }
    ClassFile file =
        ClassFile.of(owner, scope)
            .orElseThrow(
                () ->
                    Unusable.because(
                        Message.INCOMPLETE_CLASS_FILE,
                        "the order of the fields of " + owner,
                        "Put its jar on the class path, compile with javac, or write an adapter"));
    List<String> names = file.declarationOrder();
    return members.stream().sorted(comparing(each -> names.indexOf(Members.nameOf(each)))).toList();
  }
}
