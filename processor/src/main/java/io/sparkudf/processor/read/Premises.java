package io.sparkudf.processor.read;

import static io.sparkudf.processor.read.Members.is;
import static io.sparkudf.processor.read.Members.nameOf;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.ClassName;
import io.sparkudf.processor.model.Names;
import io.sparkudf.processor.model.Premise;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.util.ElementFilter;

/**
 * Collects what generated code assumes of the classes in other files, and their APIs do not show.
 * An incremental build may change such a class without running us again, so the runtime checks.
 */
final class Premises {
  /** In the order in which the runtime spells them. */
  private static final List<ClassName> MARKS =
      List.of(Names.SQL_DECIMAL, Names.SQL_DEFAULT, Names.SQL_IGNORE, Names.SQL_NAME);

  private final Map<String, Set<Premise>> byClass = new TreeMap<>();

  /** By binary name. */
  Map<String, Set<Premise>> byClass() {
    return byClass;
  }

  /** {@code stored} are those of {@code all} that the struct has, in its order. */
  void addProperties(TypeElement type, List<Property> stored, List<Property> all, Scope scope) {
    Stream.concat(
            Members.lineage(type, scope).stream(),
            all.stream().map(each -> ownerOf(DeclarationOrder.declaration(each))))
        .distinct()
        .filter(owner -> mayChangeAlone(owner, scope))
        .forEach(
            owner -> {
              Stream<String> inOrder =
                  stored.stream()
                      .map(DeclarationOrder::declaration)
                      .filter(each -> each.getKind().isField() || is(each, Modifier.ABSTRACT))
                      .filter(each -> ownerOf(each).equals(owner))
                      .map(each -> each.getKind().isField() ? marked(each) : nameOf(each) + "()");
              add(owner, "inOrder", inOrder.toList(), scope);
              if (!owner.getKind().isInterface() && !ValueLibraries.isOfImmutables(owner)) {
                add(
                    owner,
                    "marked",
                    Stream.concat(others(owner, stored, all), unnamed(owner, stored, all))
                        .sorted()
                        .toList(),
                    scope);
              }
            });
  }

  /** The ignored fields; and the properties without a field, which a marked one would change. */
  private static Stream<String> others(
      TypeElement owner, List<Property> stored, List<Property> all) {
    return all.stream()
        .flatMap(
            each ->
                each.field() == null
                    ? Stream.of(each.name())
                    : Stream.of(each.field())
                        .filter(field -> ownerOf(field).equals(owner) && !stored.contains(each))
                        .map(Premises::marked));
  }

  /** A property without a field of its name may keep its value in any of these. */
  private static Stream<String> unnamed(
      TypeElement owner, List<Property> stored, List<Property> all) {
    if (stored.stream().allMatch(each -> each.field() != null)) {
      return Stream.empty();
    }
    return ElementFilter.fieldsIn(owner.getEnclosedElements()).stream()
        .filter(field -> !is(field, Modifier.STATIC))
        .filter(field -> all.stream().noneMatch(each -> field.equals(each.field())))
        .map(Premises::marked);
  }

  /** {@code names} are those that generated code has taken for the parameters. */
  void addParameters(ExecutableElement method, List<String> names, Scope scope) {
    TypeElement owner = ownerOf(method);
    if (!names.isEmpty()
        && mayChangeAlone(owner, scope)
        && !Annotations.has(method, Names.CONSTRUCTOR_PROPERTIES)
        && names.stream().noneMatch(ParameterNames::isMadeUp)) {
      // Shading changes the packages.
      String signature =
          nameOf(method) + ClassFile.parametersOf(method, scope).replaceAll("L[^;]*/", "L");
      add(owner, "parameters", Stream.concat(Stream.of(signature), names.stream()).toList(), scope);
    }
  }

  /** For a class of which an aggregate must save every field. */
  void addState(TypeElement type, Scope scope) {
    List<VariableElement> fields = StateReader.instanceFields(type, scope);
    for (TypeElement owner : Members.lineage(type, scope)) {
      if (owner.getKind() == ElementKind.CLASS && mayChangeAlone(owner, scope)) {
        long count =
            fields.stream()
                .filter(field -> ownerOf(field).equals(owner) && StateReader.holdsState(field))
                .count();
        add(owner, "state", List.of(count), scope);
      }
    }
  }

  private void add(TypeElement type, String check, List<?> arguments, Scope scope) {
    if (!arguments.isEmpty()) {
      byClass
          .computeIfAbsent(
              scope.elements().getBinaryName(type).toString(),
              name -> new TreeSet<>(Comparator.comparing(Premise::toString)))
          .add(new Premise(check, arguments));
    }
  }

  private static boolean mayChangeAlone(TypeElement type, Scope scope) {
    return !StructReader.isPlatform(type)
        && !ClassName.get(type)
            .topLevelClassName()
            .equals(ClassName.get(scope.owner()).topLevelClassName());
  }

  private static String marked(Element field) {
    return nameOf(field)
        + (is(field, Modifier.TRANSIENT) ? " transient" : "")
        + MARKS.stream()
            .flatMap(
                mark ->
                    Annotations.valuesOf(field, mark).stream()
                        .map(Values::given)
                        .map(given -> " @" + mark.simpleName() + (given.isEmpty() ? "" : given)))
            .collect(joining());
  }

  private static TypeElement ownerOf(Element member) {
    return (TypeElement) requireNonNull(member.getEnclosingElement());
  }
}
