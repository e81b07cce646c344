package io.sparkudf.processor.read;

import static io.sparkudf.processor.read.Members.is;
import static io.sparkudf.processor.read.Members.isVoid;
import static io.sparkudf.processor.read.Members.key;
import static io.sparkudf.processor.read.Members.nameOf;
import static java.util.stream.Collectors.toSet;

import com.palantir.javapoet.TypeName;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** Finds the properties of a class: its components, getters, accessors and public fields. */
final class Properties {
  private static final Pattern GETTER = Pattern.compile("(get|is)(.+)");

  /**
   * What may follow "get" without more evidence: {@code getName}, {@code getxPos}, but not {@code
   * getAndIncrement}, which changes its object.
   */
  private static final Pattern CAPITALISED =
      Pattern.compile("(?!And\\p{Lu})\\P{Ll}.*|\\p{Ll}\\p{Lu}.*");

  private static final Set<String> NOT_PROPERTIES =
      Set.of("getClass", "hashCode", "toString", "clone", "toBuilder");

  private final Members members;
  private final List<VariableElement> fields;
  private final Map<String, VariableElement> fieldsByName = new HashMap<>();
  private final Map<String, VariableElement> fieldsByKey = new HashMap<>();
  private final List<Property> all;

  Properties(Members members, Scope scope) {
    this.members = members;
    TypeElement generated = ValueLibraries.immutableOf(members.element(), scope);
    this.fields =
        Members.lineage(generated == null ? members.element() : generated, scope).stream()
            .flatMap(type -> ElementFilter.fieldsIn(type.getEnclosedElements()).stream())
            .filter(field -> !is(field, Modifier.STATIC) && !ValueLibraries.isBookkeeping(field))
            .toList();
    for (VariableElement field : fields) {
      fieldsByName.put(nameOf(field), field);
      fieldsByKey.put(key(nameOf(field)), field);
    }
    this.all = members.element().getKind() == ElementKind.RECORD ? components() : ofClass();
  }

  /**
   * Returns a record's properties in their order, and a class's in an order that depends on the
   * compiler.
   */
  List<Property> all() {
    return all;
  }

  /** Returns a field whose value no property is known to show. */
  Optional<VariableElement> hiddenField() {
    Set<VariableElement> named = namedFields(all);
    return fields.stream()
        .filter(field -> !named.contains(field) && !Property.isIgnored(field))
        .min(Comparator.comparing(Members::nameOf));
  }

  private static Set<VariableElement> namedFields(Collection<Property> properties) {
    return properties.stream().map(Property::field).filter(Objects::nonNull).collect(toSet());
  }

  // Accessors are found by name, since the Eclipse compiler may give no accessor for a component.
  private List<Property> components() {
    return members.element().getRecordComponents().stream()
        .map(Members::nameOf)
        .map(name -> members.named(name, 0).findFirst().orElseThrow())
        .map(
            accessor ->
                property(nameOf(accessor), accessor, fieldsByName.get(nameOf(accessor)), List.of()))
        .toList();
  }

  private List<Property> ofClass() {
    List<ExecutableElement> readers =
        members
            .withoutParameters()
            .filter(method -> !isVoid(method))
            .filter(Properties::mayBeOne)
            .toList();
    // As in AutoValue, a prefix is dropped only if every abstract accessor has one.
    boolean keepPrefixes =
        readers.stream()
            .anyMatch(method -> is(method, Modifier.ABSTRACT) && getter(method) == null);
    Map<String, Property> found = new LinkedHashMap<>();
    List<ExecutableElement> others = new ArrayList<>();
    for (ExecutableElement method : readers) {
      Property getter = keepPrefixes && is(method, Modifier.ABSTRACT) ? null : getter(method);
      if (getter == null) {
        others.add(method);
      } else {
        found.putIfAbsent(getter.name(), getter);
      }
    }
    // isOpen() goes with either style of naming, so it does not make a class a bean.
    boolean isBean =
        found.values().stream()
            .anyMatch(each -> !each.isComputed() && nameOf(each.reader()).startsWith("get"));
    Set<VariableElement> taken = new HashSet<>(namedFields(found.values()));
    for (ExecutableElement method : others) {
      VariableElement field = fieldNamed(nameOf(method));
      Property accessor = accessor(method, field);
      // In a bean, only a setter shows that a method such as hasChildren() is a getter.
      boolean showsAField =
          field != null && !taken.contains(field) && (!isBean || !accessor.setters().isEmpty());
      if (is(method, Modifier.ABSTRACT) || showsAField) {
        taken.add(field);
        found.put(nameOf(method), accessor);
      }
    }
    for (VariableElement field : fields) {
      if (is(field, Modifier.PUBLIC) && !taken.contains(field)) {
        found.put(nameOf(field), publicField(field));
      }
    }
    return List.copyOf(found.values());
  }

  private @Nullable Property getter(ExecutableElement method) {
    Matcher parts = GETTER.matcher(nameOf(method));
    if (!parts.matches() || (parts.group(1).equals("is") && !givesBoolean(method))) {
      return null;
    }
    String rest = parts.group(2);
    String name = decapitalise(rest);
    VariableElement field = fieldNamed(name);
    List<ExecutableElement> setters = setters(field, "set" + rest);
    if (field == null && setters.isEmpty() && !CAPITALISED.matcher(rest).matches()) {
      return null;
    }
    if (field == null) {
      // The field isOpen may be set by setOpen, or else by setIsOpen or a fluent isOpen.
      field = fieldNamed(nameOf(method));
      setters = setters.isEmpty() ? accessor(method, field).setters() : setters;
    }
    return property(name, method, field, setters);
  }

  private Property accessor(ExecutableElement method, @Nullable VariableElement field) {
    String name = nameOf(method);
    if (field == null) {
      return property(name, method, null, List.of());
    }
    // A method such as "double amount(double rate)" sets nothing.
    Stream<ExecutableElement> fluent =
        setters(field, name).stream().filter(each -> isVoid(each) || members.returnsItsClass(each));
    return property(
        name,
        method,
        field,
        Stream.concat(fluent, setters(field, setterName(name)).stream()).toList());
  }

  private Property publicField(VariableElement field) {
    String name = nameOf(field);
    return property(name, field, field, setters(field, setterName(name)));
  }

  private Property property(
      String name,
      Element reader,
      @Nullable VariableElement field,
      List<ExecutableElement> setters) {
    List<ExecutableElement> inherited =
        Stream.concat(ElementFilter.methodsIn(List.of(reader)).stream(), setters.stream())
            .flatMap(method -> members.inheritedBy(method).stream())
            .toList();
    return new Property(name, members.valueType(reader), reader, field, setters, inherited);
  }

  /** A method that returns something and cannot assign the field gives a copy, and sets nothing. */
  private List<ExecutableElement> setters(@Nullable VariableElement field, String name) {
    boolean isFinal = field != null && is(field, Modifier.FINAL);
    return members.named(name, 1).filter(method -> !isFinal || isVoid(method)).toList();
  }

  private @Nullable VariableElement fieldNamed(String name) {
    return fieldsByName.getOrDefault(name, fieldsByKey.get(key(name)));
  }

  static boolean mayBeOne(ExecutableElement method) {
    return !NOT_PROPERTIES.contains(nameOf(method));
  }

  private boolean givesBoolean(ExecutableElement method) {
    return TypeName.get(members.valueType(method)).box().equals(TypeName.BOOLEAN.box());
  }

  static String setterName(String property) {
    return "set" + Character.toUpperCase(property.charAt(0)) + property.substring(1);
  }

  /** In JavaBeans, {@code getName} is {@code name}, and {@code getURL} is {@code URL}. */
  private static String decapitalise(String name) {
    return name.length() > 1 && Character.isUpperCase(name.charAt(1))
        ? name
        : Character.toLowerCase(name.charAt(0)) + name.substring(1);
  }
}
