package io.sparkudf.processor.read;

import static io.sparkudf.processor.read.Members.nameOf;

import com.google.auto.common.MoreTypes;
import io.sparkudf.processor.model.Invocable;
import io.sparkudf.processor.model.Message;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;

/**
 * A method or a constructor that is marked as an adapter, as it is declared.
 *
 * @param annotated what has the annotation: the method, or the field of a record's component
 */
record AdapterMethod(ExecutableElement method, Element annotated, Direction direction) {

  /** Returns all that one class declares. Throws {@link Unusable} for a misplaced annotation. */
  static List<AdapterMethod> in(TypeElement type) {
    List<AdapterMethod> found = new ArrayList<>();
    // Fields come first, since a component's annotation is on its accessor too, unless that is
    // written out.
    for (Element field : ElementFilter.fieldsIn(type.getEnclosedElements())) {
      if (Annotations.has(field, Direction.TO_SQL.annotation())) {
        found.add(new AdapterMethod(accessorOf(field, type), field, Direction.TO_SQL));
      }
    }
    for (Element member : type.getEnclosedElements()) {
      for (Direction direction : Direction.values()) {
        if (member instanceof ExecutableElement method
            && Annotations.has(method, direction.annotation())
            && found.stream().noneMatch(each -> each.is(method, direction))) {
          found.add(new AdapterMethod(method, method, direction));
        }
      }
    }
    found.forEach(AdapterMethod::checkShape);
    if (found.size() == 1 && type.getRecordComponents().size() == 1) {
      found.addAll(found.get(0).impliedConstructor(type));
    }
    return found;
  }

  private boolean is(ExecutableElement other, Direction otherDirection) {
    return method.equals(other) && direction == otherDirection;
  }

  private static ExecutableElement accessorOf(Element field, TypeElement type) {
    return ElementFilter.methodsIn(type.getEnclosedElements()).stream()
        .filter(method -> type.getKind() == ElementKind.RECORD)
        .filter(method -> nameOf(method).equals(nameOf(field)) && method.getParameters().isEmpty())
        .findFirst()
        .orElseThrow(() -> misplaced(field, Direction.TO_SQL));
  }

  /** A record that is written as its only component is read by its canonical constructor. */
  private List<AdapterMethod> impliedConstructor(TypeElement type) {
    if (kind() != Invocable.Kind.INSTANCE_METHOD
        || !nameOf(method).equals(nameOf(type.getRecordComponents().get(0)))) {
      return List.of();
    }
    return ElementFilter.constructorsIn(type.getEnclosedElements()).stream()
        .filter(constructor -> constructor.getParameters().size() == 1)
        .map(constructor -> new AdapterMethod(constructor, annotated, Direction.FROM_SQL))
        .filter(implied -> MoreTypes.equivalence().equivalent(implied.sqlSide(), sqlSide()))
        .toList();
  }

  private void checkShape() {
    boolean fits =
        switch (kind()) {
          case INSTANCE_METHOD -> direction == Direction.TO_SQL && method.getParameters().isEmpty();
          case STATIC_METHOD -> method.getParameters().size() == 1;
          case CONSTRUCTOR -> method.getParameters().size() == 1 && Members.canInstantiate(owner());
        };
    if (!fits || output().getKind() == TypeKind.VOID || ownSide().getKind().isPrimitive()) {
      throw misplaced(annotated, direction);
    }
  }

  private static Unusable misplaced(Element annotated, Direction direction) {
    return Unusable.on(
        annotated,
        Message.BAD_ADAPTER,
        direction.spelling(),
        direction == Direction.TO_SQL
            ? "a static method that converts one object, an instance method without parameters"
                + " that returns a value, or a record component"
            : "a static method that makes an object from one parameter, or such a constructor of a"
                + " concrete, top-level or static class");
  }

  Invocable.Kind kind() {
    if (method.getKind() == ElementKind.CONSTRUCTOR) {
      return Invocable.Kind.CONSTRUCTOR;
    }
    return Members.is(method, Modifier.STATIC)
        ? Invocable.Kind.STATIC_METHOD
        : Invocable.Kind.INSTANCE_METHOD;
  }

  TypeElement owner() {
    return Members.ownerOf(method);
  }

  /** Returns the type that it adapts. */
  TypeMirror ownSide() {
    return direction == Direction.TO_SQL ? input() : output();
  }

  /** Returns the type that stands for it. */
  TypeMirror sqlSide() {
    return direction == Direction.TO_SQL ? output() : input();
  }

  private TypeMirror input() {
    return kind() == Invocable.Kind.INSTANCE_METHOD
        ? owner().asType()
        : method.getParameters().get(0).asType();
  }

  private TypeMirror output() {
    return kind() == Invocable.Kind.CONSTRUCTOR ? owner().asType() : method.getReturnType();
  }

  @Override
  public String toString() {
    return kind() == Invocable.Kind.CONSTRUCTOR
        ? "the constructor of " + nameOf(owner())
        : nameOf(owner()) + "." + nameOf(method);
  }
}
