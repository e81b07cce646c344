package io.sparkudf.processor.read;

import static io.sparkudf.processor.read.Members.is;
import static io.sparkudf.processor.read.Members.nameOf;
import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import io.sparkudf.processor.model.Message;
import io.sparkudf.processor.model.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;

/**
 * The members of a class that belong to no property. It refuses those that show a mistake: a value
 * that a struct would lose, or an annotation that misses its property.
 */
final class UnmappedMembers {
  private final Members members;
  private final List<Property> properties;
  private final Scope scope;

  private final List<Element> unmapped;

  UnmappedMembers(Members members, List<Property> properties, Scope scope) {
    this.members = members;
    this.properties = properties;
    this.scope = scope;
    Set<Element> declarations =
        properties.stream().flatMap(each -> each.declarations().stream()).collect(toSet());
    this.unmapped =
        Members.lineage(members.element(), scope).stream()
            .<Element>flatMap(type -> type.getEnclosedElements().stream())
            .filter(member -> !is(member, Modifier.STATIC) && !declarations.contains(member))
            .toList();
  }

  void refuse(Direction direction) {
    for (Element member : unmapped) {
      // A method may have @SqlDecimal as a function, an adapter or an aggregate's result.
      Stream.of(Names.SQL_NAME, Names.SQL_DEFAULT, Names.SQL_DECIMAL)
          .filter(mark -> member.getKind().isField() || !mark.equals(Names.SQL_DECIMAL))
          .filter(mark -> isFieldOrMethod(member) && Annotations.has(member, mark))
          .forEach(mark -> refuseAnnotation(member, mark));
      if (member.getKind().isField() && Property.isIgnored(member)) {
        refuseIfShown(member);
      } else if (member.getKind().isField() && Languages.isKotlin(Members.ownerOf(member))) {
        // Java sees no getter for a property of a value class, so it looks like a private field.
        throw Unusable.because(Message.KOTLIN_FIELD, members.element().toString(), nameOf(member));
      } else if (member.getKind().isField()) {
        refuseIfReachable(member, direction);
      }
    }
  }

  /**
   * Pairs each getter and setter that lack a field of their name with one that can be theirs. A
   * field that is left over would be lost, and a setter that is left over sets another's field.
   */
  void requireAFieldForEachProperty(Direction direction) {
    List<Element> free =
        Stream.<Element>concat(
                ElementFilter.fieldsIn(unmapped).stream(),
                properties.stream()
                    .map(Property::field)
                    .filter(field -> field != null && Property.isIgnored(field)))
            .sorted(
                comparing((Element each) -> Property.isIgnored(each))
                    .thenComparing(Members::nameOf))
            .collect(toCollection(ArrayList::new));
    List<Property> homeless =
        properties.stream()
            .filter(UnmappedMembers::hasAFieldOfAnotherName)
            .sorted(comparing(Property::name))
            .collect(toCollection(ArrayList::new));
    // A name may have a prefix of one letter, as mCount has.
    homeless.removeIf(
        each -> takeField(each, free, field -> each.isCalled(nameOf(field).substring(1))));
    homeless.removeIf(each -> each.isAskedFor() && takeField(each, free, field -> true));
    for (Element field : free) {
      if (!Property.isIgnored(field)) {
        throw Unusable.because(Message.LOST_FIELD, members.element().toString(), nameOf(field));
      }
    }
    for (Property view : homeless) {
      if (direction == Direction.FROM_SQL
          && !view.isIgnored()
          && !is(view.reader(), Modifier.ABSTRACT)) {
        throw Unusable.because(Message.SHARED_FIELD, members.element().toString(), view.name());
      }
    }
  }

  private boolean takeField(Property property, List<Element> free, Predicate<Element> mayBeIts) {
    return free.stream()
        .filter(field -> mayBeIts.test(field) && fits(members.valueType(field), property))
        .findFirst()
        .map(free::remove)
        .orElse(false);
  }

  /** Whether the getter could return such a field as it is, or a setter store its parameter. */
  private boolean fits(TypeMirror field, Property property) {
    return boxed(field).equals(boxed(property.type()))
        || (!field.getKind().isPrimitive() && scope.types().isSubtype(field, property.type()))
        || property.setters().stream()
            .anyMatch(setter -> boxed(members.parameterTypes(setter).get(0)).equals(boxed(field)));
  }

  /** A record's components repeat the annotations of its fields. */
  private static boolean isFieldOrMethod(Element member) {
    return member.getKind().isField() || member.getKind() == ElementKind.METHOD;
  }

  private void refuseAnnotation(Element member, ClassName mark) {
    throw Unusable.because(
        Message.STRAY_ANNOTATION, members.element().toString(), mark.simpleName(), nameOf(member));
  }

  /** A field is a value of the class if a method of its name reads it or sets it. */
  private void refuseIfReachable(Element field, Direction direction) {
    String name = Members.key(nameOf(field));
    Set<String> readers = Set.of(name, "get" + name, "is" + name);
    boolean hasMethod =
        ElementFilter.methodsIn(unmapped).stream()
            .filter(
                method ->
                    scope.canSee(method)
                        && !Property.isIgnored(method)
                        && Properties.mayBeOne(method))
            .anyMatch(
                method ->
                    method.getParameters().isEmpty()
                        ? !Members.isVoid(method) && readers.contains(Members.key(nameOf(method)))
                        : direction == Direction.FROM_SQL
                            && method.getParameters().size() == 1
                            && Members.key(nameOf(method)).equals("set" + name));
    if (hasMethod) {
      throw Unusable.because(Message.LOST_FIELD, members.element().toString(), nameOf(field));
    }
  }

  private static boolean hasAFieldOfAnotherName(Property property) {
    return property.field() == null && !property.setters().isEmpty();
  }

  /**
   * A getter with a setter keeps its value in some field. If the other fields of its type are too
   * few for all such getters, one of them may show the field that is meant to be left out.
   */
  private void refuseIfShown(Element ignored) {
    TypeName type = boxed(members.valueType(ignored));
    List<Property> suspects =
        properties.stream()
            .filter(UnmappedMembers::hasAFieldOfAnotherName)
            .filter(each -> !each.isIgnored() && !each.isAskedFor())
            .filter(each -> boxed(each.type()).equals(type))
            .toList();
    long homes =
        unmapped.stream()
            .filter(each -> each.getKind().isField() && !Property.isIgnored(each))
            .filter(each -> boxed(members.valueType(each)).equals(type))
            .count();
    if (suspects.size() > homes) {
      throw Unusable.because(
          Message.IGNORED_FIELD_SHOWN,
          members.element().toString(),
          nameOf(ignored),
          suspects.stream().map(each -> nameOf(each.reader()) + "()").collect(joining(" or ")));
    }
  }

  private static TypeName boxed(TypeMirror type) {
    return TypeName.get(type).box();
  }
}
