package io.sparkudf.processor.read;

import static io.sparkudf.processor.read.Members.is;
import static io.sparkudf.processor.read.Members.nameOf;
import static io.sparkudf.processor.read.Members.ownerOf;

import com.google.auto.common.MoreTypes;
import com.palantir.javapoet.ClassName;
import io.sparkudf.processor.model.ClassAssumption;
import io.sparkudf.processor.model.Names;
import java.math.BigDecimal;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.util.ElementFilter;

/**
 * Collects what a function assumes of the classes in other files, where their APIs do not show it
 * and a change would leak a property or lose a value. An incremental build may change such a class
 * without running us again, so the runtime checks.
 */
final class ClassAssumptions {
  /** What a reader gave, and what it assumed on the way. */
  record Collected<T>(T value, Set<ClassAssumption> assumptions) {}

  private static final int DEFAULT_SCALE = 18;

  private Set<ClassAssumption> current = new HashSet<>();

  /** Keeps the assumptions of one reader apart from those of the reader around it. */
  <T> Collected<T> collect(Supplier<T> reader) {
    Set<ClassAssumption> outer = current;
    current = new HashSet<>();
    try {
      T value = reader.get();
      return new Collected<>(value, current);
    } finally {
      current = outer;
    }
  }

  void addAll(Set<ClassAssumption> assumptions) {
    current.addAll(assumptions);
  }

  /** A property is left out only for as long as its field says so. */
  void addIgnored(List<Property> all, Scope scope) {
    for (Property property : all) {
      VariableElement field = property.field();
      if (field != null
          && property.declarations().stream()
              .filter(Property::isIgnored)
              .toList()
              .equals(List.of(field))) {
        add(ownerOf(field), "leavesOut", List.of(nameOf(field)), scope);
      }
    }
  }

  /** {@code shown} are those of {@code all} the properties that a result has. */
  void addResult(TypeElement type, List<Property> shown, List<Property> all, Scope scope) {
    for (TypeElement owner : Members.lineage(type, scope)) {
      if (!owner.getKind().isInterface()) {
        // A property without a field would be left out if it gained an ignored one of its name.
        Stream<String> named =
            shown.stream()
                .filter(each -> each.field() == null || ownerOf(each.field()).equals(owner))
                .map(each -> each.field() == null ? each.name() : nameOf(each.field()));
        add(
            owner,
            "shows",
            Stream.concat(named, unnamed(owner, shown, all)).sorted().toList(),
            scope);
      }
    }
    for (Property property : shown) {
      VariableElement field = property.field();
      if (field != null) {
        scaleOf(property, field)
            .ifPresent(
                scale -> add(ownerOf(field), "roundsTo", List.of(nameOf(field), scale), scope));
      }
    }
  }

  /** A stored property without a field of its name may keep its value in any of these. */
  private static Stream<String> unnamed(
      TypeElement owner, List<Property> shown, List<Property> all) {
    if (shown.stream().allMatch(each -> each.field() != null || each.isComputed())) {
      return Stream.empty();
    }
    return ElementFilter.fieldsIn(owner.getEnclosedElements()).stream()
        .filter(field -> !is(field, Modifier.STATIC) && !Property.isIgnored(field))
        .filter(field -> all.stream().noneMatch(each -> field.equals(each.field())))
        .map(Members::nameOf);
  }

  /** Returns empty unless the property holds decimals, whose scale its field decides. */
  private static Optional<Integer> scaleOf(Property property, VariableElement field) {
    boolean hasDefaultScale =
        property.declarations().stream().noneMatch(each -> Annotations.has(each, Names.SQL_DECIMAL))
            && TypeMirrors.partsOf(property.type())
                .anyMatch(
                    part ->
                        part.getKind() == TypeKind.DECLARED
                            && MoreTypes.isTypeOf(BigDecimal.class, part));
    return hasDefaultScale
        ? Optional.of(DEFAULT_SCALE)
        : Annotations.valuesOf(field, Names.SQL_DECIMAL)
            .map(values -> values.get("scale", Integer.class));
  }

  /** {@code names} are those that generated code has taken for the parameters. */
  void addParameters(ExecutableElement method, List<String> names, Scope scope) {
    if (names.size() > 1
        && !Annotations.has(method, Names.CONSTRUCTOR_PROPERTIES)
        && names.stream().noneMatch(ParameterNames::isMadeUp)) {
      // Shading changes the packages.
      String signature =
          nameOf(method) + ClassFile.parametersOf(method, scope).replaceAll("L[^;]*/", "L");
      add(
          ownerOf(method),
          "passes",
          Stream.concat(Stream.of(signature), names.stream()).toList(),
          scope);
    }
  }

  private void add(TypeElement type, String check, List<?> arguments, Scope scope) {
    if (!arguments.isEmpty() && mayChangeAlone(type, scope)) {
      current.add(
          new ClassAssumption(scope.elements().getBinaryName(type).toString(), check, arguments));
    }
  }

  private static boolean mayChangeAlone(TypeElement type, Scope scope) {
    return !StructReader.isPlatform(type)
        && !ValueLibraries.isOfImmutables(type)
        && !ClassName.get(type)
            .topLevelClassName()
            .equals(ClassName.get(scope.owner()).topLevelClassName());
  }
}
