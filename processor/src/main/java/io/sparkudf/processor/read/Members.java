package io.sparkudf.processor.read;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import com.palantir.javapoet.TypeName;
import io.sparkudf.processor.model.Message;
import io.sparkudf.processor.model.Names;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/**
 * Finds the components of a record, or the properties of a bean, in the order of their declaration.
 */
final class Members {
  /** {@code declarations} are its field and its getter, which may carry our annotations. */
  record Property(
      String name,
      String sqlName,
      TypeMirror type,
      String getter,
      @Nullable String setter,
      List<Element> declarations) {}

  private static final Pattern GETTER = Pattern.compile("(get|is)(\\P{Ll}.*)");
  private static final int MAX_FIELD_NAME = 1_000;

  private final DeclaredType type;
  private final TypeElement element;
  private final Scope scope;
  private final Findings findings;

  /** Superclasses first. */
  private final List<VariableElement> fields = new ArrayList<>();

  private final Map<String, VariableElement> fieldsByKey = new HashMap<>();
  private final Map<String, List<ExecutableElement>> methods;

  Members(DeclaredType type, Scope scope, Findings findings) {
    this.type = type;
    this.element = (TypeElement) type.asElement();
    this.scope = scope;
    this.findings = findings;
    addFieldsOf(element);
    this.methods =
        ElementFilter.methodsIn(scope.elements().getAllMembers(element)).stream()
            .filter(
                method -> !method.getModifiers().contains(Modifier.STATIC) && scope.canSee(method))
            .collect(
                groupingBy(method -> method.getSimpleName().toString(), TreeMap::new, toList()));
  }

  /** A subclass of an abstract type could have more to say than its getters show. */
  static boolean canBeStruct(TypeElement type, Scope scope) {
    if (type.getKind() != ElementKind.CLASS) {
      return type.getKind() == ElementKind.RECORD;
    }
    return !type.getModifiers().contains(Modifier.ABSTRACT)
        && Stream.of(Iterable.class, Map.class)
            .map(container -> scope.elements().getTypeElement(container.getName()).asType())
            .noneMatch(
                container ->
                    scope
                        .types()
                        .isSubtype(
                            scope.types().erasure(type.asType()),
                            scope.types().erasure(container)));
  }

  private void addFieldsOf(TypeElement declaring) {
    scope.requireComplete(declaring);
    Scope.requireResolved(declaring.getSuperclass());
    if (scope.types().asElement(declaring.getSuperclass()) instanceof TypeElement parent) {
      addFieldsOf(parent);
    }
    for (VariableElement field : ElementFilter.fieldsIn(declaring.getEnclosedElements())) {
      if (!field.getModifiers().contains(Modifier.STATIC)) {
        fields.add(field);
        fieldsByKey.put(key(field.getSimpleName()), field);
      }
    }
  }

  List<Property> properties(boolean toBuild) {
    List<Property> properties =
        element.getKind() == ElementKind.RECORD ? components() : beanProperties(toBuild);
    if (properties.isEmpty() && findings.isEmpty()) {
      findings.add(
          Message.UNSUPPORTED_TYPE,
          "",
          element.toString(),
          "Give it record components, or getters and setters");
    }
    Set<String> names = new HashSet<>();
    for (Property property : properties) {
      if (!names.add(key(property.sqlName()))) {
        findings.add(Message.DUPLICATE_FIELD, "", element.toString(), property.sqlName());
      }
    }
    return properties;
  }

  private List<Property> components() {
    List<Property> properties = new ArrayList<>();
    for (Element component : element.getRecordComponents()) {
      String name = component.getSimpleName().toString();
      // By name, as the Eclipse compiler may give no accessor for a component.
      List<Element> declarations =
          Stream.<Element>concat(
                  fields.stream().filter(field -> field.getSimpleName().contentEquals(name)),
                  methodsNamed(name, 0).limit(1))
              .toList();
      TypeMirror member = scope.types().asMemberOf(type, declarations.get(0));
      properties.add(
          property(
              name,
              member instanceof ExecutableType getter ? getter.getReturnType() : member,
              name,
              null,
              declarations));
    }
    return properties;
  }

  private List<Property> beanProperties(boolean toBuild) {
    Map<String, Property> found = new LinkedHashMap<>();
    Set<VariableElement> covered = new HashSet<>();
    for (String methodName : methods.keySet()) {
      Matcher parts = GETTER.matcher(methodName);
      ExecutableElement getter =
          parts.matches() && !methodName.equals("getClass") ? getter(methodName) : null;
      if (getter == null || (parts.group(1).equals("is") && !isBoolean(getter.getReturnType()))) {
        continue;
      }
      VariableElement field =
          fieldsByKey.getOrDefault(key(parts.group(2)), fieldsByKey.get(key(methodName)));
      covered.add(field);
      TypeMirror valueType = resolved(getter).getReturnType();
      String setter = "set" + parts.group(2);
      if (toBuild && !hasSetter(setter, valueType)) {
        // A getter without a field computes its value from the others.
        if (field != null) {
          cannotBuild("it has no " + setter + "(" + TypeName.get(valueType) + ")");
        }
        continue;
      }
      String name = decapitalise(parts.group(2));
      List<Element> declarations = field == null ? List.of(getter) : List.of(getter, field);
      found.putIfAbsent(
          name, property(name, valueType, methodName, toBuild ? setter : null, declarations));
    }
    for (VariableElement field : fields) {
      Set<Modifier> modifiers = field.getModifiers();
      if (modifiers.contains(Modifier.PUBLIC)
          && !modifiers.contains(Modifier.TRANSIENT)
          && !covered.contains(field)) {
        findings.add(
            Message.UNREADABLE_FIELD, "", element.getSimpleName() + "." + field.getSimpleName());
      }
    }
    if (toBuild && !hasPlainConstructor()) {
      cannotBuild("it has no constructor without parameters that generated code can call");
    }
    return found.values().stream().sorted(Comparator.comparingInt(this::position)).toList();
  }

  /**
   * Properties without a field come last, by name: compilers do not agree on the order of methods.
   */
  private int position(Property property) {
    return property.declarations().size() > 1
        ? fields.indexOf(property.declarations().get(1))
        : fields.size();
  }

  /** Of a getter and those that it overrides, the one with the narrowest result. */
  private @Nullable ExecutableElement getter(String name) {
    return methodsNamed(name, 0)
        .filter(method -> method.getReturnType().getKind() != TypeKind.VOID)
        .reduce((a, b) -> isNarrower(b, a) ? b : a)
        .orElse(null);
  }

  private boolean isNarrower(ExecutableElement one, ExecutableElement other) {
    return scope.elements().overrides(one, other, element);
  }

  private boolean hasSetter(String name, TypeMirror valueType) {
    TypeName wanted = TypeName.get(valueType);
    return methodsNamed(name, 1)
        .anyMatch(
            setter -> TypeName.get(resolved(setter).getParameterTypes().get(0)).equals(wanted));
  }

  private boolean hasPlainConstructor() {
    boolean inner =
        element.getNestingKind().isNested() && !element.getModifiers().contains(Modifier.STATIC);
    return !inner
        && ElementFilter.constructorsIn(element.getEnclosedElements()).stream()
            .anyMatch(
                constructor -> constructor.getParameters().isEmpty() && scope.canSee(constructor));
  }

  private void cannotBuild(String reason) {
    findings.add(Message.UNBUILDABLE_BEAN, "", element.toString(), reason);
  }

  private Stream<ExecutableElement> methodsNamed(String name, int parameters) {
    return methods.getOrDefault(name, List.of()).stream()
        .filter(method -> method.getParameters().size() == parameters);
  }

  private ExecutableType resolved(ExecutableElement method) {
    return (ExecutableType) scope.types().asMemberOf(type, method);
  }

  private Property property(
      String name,
      TypeMirror valueType,
      String getter,
      @Nullable String setter,
      List<Element> declarations) {
    String sqlName = name;
    for (Element declaration : declarations) {
      Optional<Map<String, Object>> values = Annotations.valuesOf(declaration, Names.SQL_NAME);
      if (values.isPresent()) {
        sqlName = Annotations.get(values.get(), "value", String.class, "");
        if (sqlName.isEmpty() || sqlName.length() > MAX_FIELD_NAME) {
          findings.addOn(declaration, Message.BAD_FIELD_NAME, MAX_FIELD_NAME);
        }
        break;
      }
    }
    return new Property(name, sqlName, valueType, getter, setter, declarations);
  }

  private static boolean isBoolean(TypeMirror type) {
    return TypeName.get(type).box().equals(TypeName.BOOLEAN.box());
  }

  /** As JavaBeans has it: {@code getName} is {@code name}, and {@code getURL} is {@code URL}. */
  private static String decapitalise(String name) {
    return name.length() > 1 && Character.isUpperCase(name.charAt(1))
        ? name
        : Character.toLowerCase(name.charAt(0)) + name.substring(1);
  }

  private static String key(CharSequence name) {
    return name.toString().toLowerCase(Locale.ROOT);
  }
}
