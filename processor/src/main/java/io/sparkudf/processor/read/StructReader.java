package io.sparkudf.processor.read;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.TypeName;
import io.sparkudf.processor.model.Construction;
import io.sparkudf.processor.model.JavaNames;
import io.sparkudf.processor.model.Limits;
import io.sparkudf.processor.model.Message;
import io.sparkudf.processor.model.SqlType;
import io.sparkudf.processor.model.Struct;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.PrimitiveType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** Reads one class as a struct. */
final class StructReader {
  private static final Pattern PLATFORM =
      Pattern.compile("(java|javax|jdk|scala|org\\.apache\\.spark)\\.");

  /** Hadoop's and Hive's boxes. The getters of a {@code Text} show its buffer, not its text. */
  private static final Pattern WRITABLE =
      Pattern.compile("org\\.apache\\.hadoop\\.(hive\\.serde2\\.)?io\\.\\w+");

  private static final Pattern OPTIONAL = Pattern.compile("java\\.util\\.Optional\\w*");

  private static final Set<String> CONTAINERS =
      Set.of(Iterable.class.getName(), Map.class.getName());

  private final Members members;
  private final TypeElement element;
  private final Scope scope;
  private final TypeReader types;
  private final Properties properties;

  /** The number of fields in the properties read so far, at every depth. */
  private long fieldCount;

  StructReader(DeclaredType type, Scope scope, TypeReader types) {
    this.members = new Members(type, scope);
    this.element = members.element();
    this.scope = scope;
    this.types = types;
    this.properties = new Properties(members, scope);
  }

  /** No property shows the elements of a container, nor what a class of the JDK keeps. */
  static boolean canRead(TypeElement type, Scope scope) {
    if (isPlatform(type)
        || WRITABLE.matcher(type.getQualifiedName()).matches()
        || type.getKind() == ElementKind.ANNOTATION_TYPE) {
      return false;
    }
    return type.getKind() == ElementKind.RECORD
        || Members.lineage(type, scope).stream()
            .noneMatch(parent -> CONTAINERS.contains(parent.toString()) || isStatefulJdk(parent));
  }

  static boolean isPlatform(TypeElement type) {
    return PLATFORM.matcher(type.getQualifiedName().toString()).lookingAt();
  }

  /** A class is judged by its getters, since {@code --release} hides the JDK's private fields. */
  private static boolean isStatefulJdk(TypeElement type) {
    return type.getKind() == ElementKind.CLASS
        && type.toString().startsWith("java.")
        && ElementFilter.methodsIn(type.getEnclosedElements()).stream()
            .anyMatch(method -> Members.nameOf(method).matches("get(?!Class$).*"));
  }

  Struct read(Direction direction) {
    if (Members.isSealed(element) && !types.isForFormat1()) {
      throw Unusable.because(
          Message.UNSUPPORTED_TYPE,
          element.toString(),
          "It is sealed, and a struct could not tell its subclasses apart. Write an adapter");
    }
    List<Property> shown = properties.all().stream().filter(each -> !each.isIgnored()).toList();
    if (shown.size() > Limits.FIELDS_IN_A_STRUCT) {
      throw Unusable.tooLarge();
    }
    List<Property> stored = shown.stream().filter(each -> !each.isComputed()).toList();
    List<Property> computed = shown.stream().filter(Property::isComputed).toList();
    refuseHiddenState(computed);
    stored.forEach(this::refuseShadowedField);
    UnmappedMembers unmapped = new UnmappedMembers(members, properties.all(), scope);
    unmapped.refuse(direction);
    if (!types.isForFormat1()) {
      unmapped.requireAFieldForEachProperty(direction);
    }
    stored = DeclarationOrder.sort(stored, element, scope);
    if (Members.isAbstract(element)) {
      refuseUnknownSubclasses(stored);
    }
    Struct struct = direction == Direction.FROM_SQL ? argument(stored) : result(stored, computed);
    Set<String> names = new HashSet<>();
    for (Struct.Field field : struct.fields()) {
      if (!names.add(field.sqlName().toLowerCase(Locale.ROOT))) {
        throw Unusable.because(Message.DUPLICATE_FIELD, element.toString(), field.sqlName());
      }
    }
    scope.assumptions().addIgnored(properties.all(), scope);
    return struct;
  }

  /** A computed getter may be the only window on a hidden field, as in a sketch or a geometry. */
  private void refuseHiddenState(List<Property> computed) {
    VariableElement hidden = properties.hiddenField().orElse(null);
    if (hidden != null && !computed.isEmpty()) {
      throw Unusable.because(
          Message.HIDDEN_FIELD,
          element.toString(),
          Members.nameOf(computed.get(0).reader()),
          Members.nameOf(hidden));
    }
  }

  private void refuseShadowedField(Property property) {
    VariableElement field = property.field();
    if (field == null || !Members.is(field, Modifier.PUBLIC)) {
      return;
    }
    VariableElement hider = members.hiderOf(field).orElse(null);
    if (hider != null && !(types.isForFormat1() && canStandFor(hider, field))) {
      throw Unusable.because(
          Message.UNSUPPORTED_TYPE,
          element.toString(),
          "It has two fields named " + Members.nameOf(field) + ". Rename one, or write an adapter");
    }
  }

  /** Format 1 holds such a field in the place of the one that it hides. */
  private boolean canStandFor(VariableElement hider, VariableElement field) {
    return scope.canSee(hider)
        && !Members.is(hider, Modifier.STATIC)
        && Members.is(hider, Modifier.FINAL) == Members.is(field, Modifier.FINAL)
        && scope.types().isSameType(members.valueType(hider), members.valueType(field));
  }

  /** A subclass could hold more than the accessors show, unless they suffice to build one. */
  private void refuseUnknownSubclasses(List<Property> stored) {
    if (ValueLibraries.implement(element)) {
      return;
    }
    try {
      plan(stored);
    } catch (Unusable unbuildable) {
      throw unbuildable.isUnsupported()
          ? Unusable.because(
              Message.UNSUPPORTED_TYPE,
              element.toString(),
              "Use a concrete class, give it a static factory of its properties, or write an"
                  + " adapter"
                  + (mayBeASetUp(stored)
                      ? ". If it is a function to call on each row, mark it @FunctionalInterface"
                      : ""))
          : unbuildable;
    }
  }

  private boolean mayBeASetUp(List<Property> stored) {
    return element.getKind().isInterface() && stored.size() == 1;
  }

  private ConstructionFinder.Plan plan(List<Property> stored) {
    requireSome(stored);
    List<Property> ignored = properties.all().stream().filter(Property::isIgnored).toList();
    return new ConstructionFinder(members, stored, ignored, scope)
        .find(/* allowTwins= */ types.isForFormat1());
  }

  private Struct argument(List<Property> stored) {
    ConstructionFinder.Plan plan = plan(stored);
    List<Struct.Field> fields = new ArrayList<>();
    for (int i = 0; i < stored.size(); i++) {
      Property property = stored.get(i);
      PropertyMatcher.Destination destination = plan.destinations().get(i);
      boolean isLeftUnset = isEmptyOnlyIfUnset(property, destination);
      SqlType type =
          typeOf(
              property,
              isLeftUnset ? boxed(destination.type()) : destination.type(),
              Direction.FROM_SQL);
      fields.add(
          new Struct.Field(
              property.sqlName(scope),
              type,
              property.accessor(),
              destination.setter(),
              isLeftUnset,
              DefaultReader.read(
                  Stream.concat(
                          property.declarations().stream(),
                          Stream.ofNullable(destination.parameter()))
                      .toList(),
                  type,
                  scope)));
    }
    return struct(plan.construction(), fields);
  }

  /** An optional property's setter may take only a value, as that of AutoValue's builder does. */
  private boolean isEmptyOnlyIfUnset(Property property, PropertyMatcher.Destination destination) {
    Element parameter = destination.parameter();
    if (types.isForFormat1()
        || destination.setter() == null
        || parameter == null
        || !isOptional(property.type())
        || isOptional(destination.type())) {
      return false;
    }
    ExecutableElement setter = (ExecutableElement) requireNonNull(parameter.getEnclosingElement());
    return destination.type().getKind().isPrimitive()
        || new Nullness(setter, ValueLibraries.implement(element), scope)
            .refusesNull(setter, 0, parameter.asType());
  }

  private static boolean isOptional(TypeMirror type) {
    return OPTIONAL.matcher(JavaNames.erased(TypeName.get(type)).toString()).matches();
  }

  private TypeMirror boxed(TypeMirror type) {
    return type.getKind().isPrimitive()
        ? scope.types().boxedClass((PrimitiveType) type).asType()
        : type;
  }

  private Struct result(List<Property> stored, List<Property> computed) {
    List<Struct.Field> fields = new ArrayList<>();
    stored.forEach(property -> fields.add(resultField(property)));
    List<Property> shown = new ArrayList<>(stored);
    for (Property getter : computed) {
      Struct.Field field = computedField(getter);
      if (field != null) {
        fields.add(field);
        shown.add(getter);
      }
    }
    requireSome(fields);
    scope.assumptions().addResult(element, shown, properties.all(), scope);
    return struct(null, fields);
  }

  private Struct struct(@Nullable Construction construction, List<Struct.Field> fields) {
    return new Struct(TypeName.get(members.type()), construction, fields);
  }

  private Struct.Field resultField(Property property) {
    SqlType type = typeOf(property, property.type(), Direction.TO_SQL);
    return new Struct.Field(property.sqlName(scope), type, property.accessor(), null, false, null);
  }

  /** Returns null if the getter is left out, as Avro's {@code getSchema()} is. */
  private Struct.@Nullable Field computedField(Property getter) {
    try {
      return resultField(getter);
    } catch (Unusable unusable) {
      if (unusable.isUnsupported() && !getter.isAskedFor()) {
        return null;
      }
      throw unusable;
    }
  }

  private SqlType typeOf(Property property, TypeMirror type, Direction direction) {
    try {
      SqlType read = types.readMember(type, property.declarations(), direction);
      fieldCount += 1 + read.fieldCount();
      if (fieldCount > Limits.FIELDS_IN_A_TYPE) {
        throw Unusable.tooLarge();
      }
      return read;
    } catch (Unusable unusable) {
      throw unusable.under(element, property.name());
    }
  }

  private void requireSome(List<?> fields) {
    if (fields.isEmpty()) {
      throw Unusable.because(
          Message.UNSUPPORTED_TYPE,
          element.toString(),
          "Give it record components, getters and setters, public fields or an adapter");
    }
  }
}
