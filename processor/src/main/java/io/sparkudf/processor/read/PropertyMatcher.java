package io.sparkudf.processor.read;

import static io.sparkudf.processor.read.Members.is;
import static io.sparkudf.processor.read.Members.nameOf;

import com.google.auto.common.MoreTypes;
import com.palantir.javapoet.TypeName;
import io.sparkudf.processor.model.Accessor;
import java.util.List;
import java.util.function.ToIntFunction;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Types;
import org.jspecify.annotations.Nullable;

/** Fits the properties of one class to the setters and parameters that may take their values. */
final class PropertyMatcher {
  /**
   * Where one property goes, and as what type: that of a setter may differ from its getter's.
   *
   * @param parameter the parameter of a method or a constructor that takes it, if any
   */
  record Destination(TypeMirror type, @Nullable Accessor setter, @Nullable Element parameter) {}

  /** The distance to a parameter whose type is not the property's, its box or a supertype. */
  private static final int UNRELATED = 3;

  private final List<Property> properties;
  private final Types types;

  PropertyMatcher(List<Property> properties, Types types) {
    this.properties = properties;
    this.types = types;
  }

  @Nullable Destination bySetter(Property property, Members members) {
    ExecutableElement setter = bestSetter(property, property.setters(), members);
    Element field = property.field();
    // A setter of another type may convert, as one that takes seconds for milliseconds does.
    if (field != null
        && is(field, Modifier.PUBLIC)
        && !is(field, Modifier.FINAL)
        && (setter == null
            || (field.equals(property.reader())
                && distance(property, members.parameterTypes(setter).get(0)) == UNRELATED))) {
      return new Destination(
          members.valueType(field), new Accessor(nameOf(field), Accessor.Kind.FIELD), null);
    }
    return setter == null ? null : destination(property, setter, members, members.type());
  }

  /** A setter that returns the {@code target}'s type may give a copy, so its result is kept. */
  private Destination destination(
      Property property, ExecutableElement setter, Members owner, DeclaredType target) {
    TypeMirror result = owner.valueType(setter);
    boolean chained = result.getKind() != TypeKind.VOID && types.isAssignable(result, target);
    Accessor.Kind kind = chained ? Accessor.Kind.CHAINED_METHOD : Accessor.Kind.METHOD;
    return new Destination(
        typeFor(property, owner.parameterTypes(setter).get(0)),
        new Accessor(nameOf(setter), kind),
        setter.getParameters().get(0));
  }

  private @Nullable ExecutableElement bestSetter(
      Property property, List<ExecutableElement> setters, Members owner) {
    List<ExecutableElement> best =
        closest(setters, each -> distance(property, owner.parameterTypes(each).get(0)));
    // Two that take the property's own type, as x(int) and setX(int) do, are as good as each other.
    return best.size() == 1
            || (best.size() > 1
                && distance(property, owner.parameterTypes(best.get(0)).get(0)) == 0)
        ? best.get(0)
        : null;
  }

  /** Returns all the candidates at the least distance. */
  static <T> List<T> closest(List<T> candidates, ToIntFunction<T> distance) {
    int least = candidates.stream().mapToInt(distance).min().orElse(0);
    return candidates.stream().filter(each -> distance.applyAsInt(each) == least).toList();
  }

  int distance(Property property, TypeMirror parameter) {
    if (MoreTypes.equivalence().equivalent(property.type(), parameter)) {
      return 0;
    }
    if (TypeName.get(property.type()).box().equals(TypeName.get(parameter).box())) {
      return 1;
    }
    return takes(parameter, property) ? 2 : UNRELATED;
  }

  /** A parameter may be of a supertype, as when {@code tags(Iterable<String>)} takes a list. */
  private boolean takes(TypeMirror parameter, Property property) {
    return !property.type().getKind().isPrimitive() && types.isSubtype(property.type(), parameter);
  }

  TypeMirror typeFor(Property property, TypeMirror parameter) {
    return takes(parameter, property) ? property.type() : parameter;
  }

  @Nullable Destination byBuilder(Property property, Members builder, DeclaredType type) {
    List<ExecutableElement> setters =
        builder
            .instanceMethods()
            .filter(method -> method.getParameters().size() == 1)
            .filter(method -> standsFor(nameOf(method), property))
            .toList();
    ExecutableElement setter = bestSetter(property, setters, builder);
    return setter == null ? null : destination(property, setter, builder, type);
  }

  /** A property called setPoint keeps its method from one called point. */
  private boolean standsFor(String method, Property property) {
    return property.isCalled(method)
        || (property.isCalled(method.replaceFirst("^(set|with)", ""))
            && properties.stream().noneMatch(other -> other.isCalled(method)));
  }
}
