package io.sparkudf.processor.read;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.TypeName;
import io.sparkudf.processor.model.AggregateKind;
import io.sparkudf.processor.model.Form;
import io.sparkudf.processor.model.Limits;
import io.sparkudf.processor.model.Message;
import io.sparkudf.processor.model.SqlType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** Reads the fields of an aggregate, and reports each one whose value could be lost. */
final class StateReader {
  private static final Map<String, String> PLAIN =
      Map.of("java.util.Collection", "java.util.List", "java.util.Map", "java.util.Map");

  private final Scope scope;
  private final Reporter reporter;
  private final TypeReader reads;
  private final TypeReader writes;
  private final RoundTrips roundTrips;

  StateReader(Scope scope, Reporter reporter, TypeReader reads, TypeReader writes) {
    this.scope = scope;
    this.reporter = reporter;
    this.reads = reads;
    this.writes = writes;
    this.roundTrips = new RoundTrips(scope);
  }

  /** The fields of a class and its superclasses that are not static. */
  static List<VariableElement> instanceFields(TypeElement type, Scope scope) {
    return Members.lineage(type, scope).stream()
        .flatMap(each -> ElementFilter.fieldsIn(each.getEnclosedElements()).stream())
        .filter(field -> !Members.is(field, Modifier.STATIC))
        .toList();
  }

  static boolean holdsState(VariableElement field) {
    return !Members.is(field, Modifier.TRANSIENT) && field.getConstantValue() == null;
  }

  /** The JDK's classes keep their state in transient fields, or in ones that --release hides. */
  static void refuseJdkState(TypeElement type, Scope scope) {
    for (TypeElement parent : Members.lineage(type, scope)) {
      if (parent.getQualifiedName().toString().startsWith("java.")
          && !Members.isAbstract(parent)
          && parent.getSuperclass().getKind() != TypeKind.NONE) {
        throw Unusable.because(Message.INHERITED_STATE, type, parent);
      }
    }
  }

  AggregateKind read() {
    try {
      refuseJdkState(scope.owner(), scope);
    } catch (Unusable unusable) {
      unusable.report(reporter, scope.owner(), "Its state", scope.hasSource());
      return new AggregateKind(List.of(), false);
    }
    scope.premises().addState(scope.owner(), scope);
    List<VariableElement> all = instanceFields(scope.owner(), scope);
    if (all.size() > Limits.FIELDS_OF_STATE) {
      reporter.at(scope.owner()).report(Message.TOO_MUCH_STATE, Limits.FIELDS_OF_STATE);
      return new AggregateKind(List.of(), false);
    }
    List<AggregateKind.Field> state = new ArrayList<>();
    for (VariableElement field : all) {
      TypeMirror type = scope.types().asMemberOf((DeclaredType) scope.owner().asType(), field);
      if (Members.is(field, Modifier.TRANSIENT) || isConstant(field, type)) {
        continue;
      }
      Element user = scope.hasSource().test(field) ? field : scope.owner();
      if (!isReachable(field, all)) {
        reporter.at(user).report(Message.PRIVATE_STATE, Members.nameOf(field));
      }
      try {
        state.add(read(field, type));
      } catch (Unusable unusable) {
        unusable
            .inBothDirections()
            .report(reporter, user, "Field " + Members.nameOf(field), scope.hasSource());
      }
    }
    state.sort(Comparator.comparing(AggregateKind.Field::name));
    return new AggregateKind(
        List.copyOf(state), all.stream().anyMatch(field -> Members.is(field, Modifier.TRANSIENT)));
  }

  /** Whether the constructor gives a field its value for good. */
  private boolean isConstant(VariableElement field, TypeMirror type) {
    Scope.requireResolved(type);
    boolean immutable =
        TypeTable.isImmutable(TypeName.get(type))
            || (type instanceof DeclaredType declared
                && declared.asElement().getKind() == ElementKind.ENUM);
    return immutable && Members.is(field, Modifier.FINAL);
  }

  /** Whether its name, on an instance of the aggregate, means this field to generated code. */
  private boolean isReachable(VariableElement field, List<VariableElement> all) {
    List<VariableElement> namesakes =
        all.stream().filter(other -> other.getSimpleName().equals(field.getSimpleName())).toList();
    return scope.canSee(field) && namesakes.get(namesakes.size() - 1).equals(field);
  }

  private AggregateKind.Field read(VariableElement field, TypeMirror type) {
    boolean isFinal = Members.is(field, Modifier.FINAL);
    TypeMirror elements = elementsOf(type);
    if (isFinal && elements == null) {
      throw Unusable.because(Message.FINAL_STATE, TypeName.get(type));
    }
    SqlType written = writes.read(type, List.of());
    boolean refills =
        elements != null && written.form() != Form.ADAPTED && written.form() != Form.USER_DEFINED;
    if (isFinal && !refills) {
      throw Unusable.because(Message.FINAL_STATE, TypeName.get(type));
    }
    String name = Members.nameOf(field);
    if (!refills || (!isFinal && type.getKind() == TypeKind.ARRAY)) {
      SqlType assigned = reads.read(type, List.of());
      return new AggregateKind.Field(
          name, roundTrips.writing(written, assigned), assigned, null, false);
    }
    SqlType refilled = reads.read(requireNonNull(elements), List.of());
    return new AggregateKind.Field(
        name,
        roundTrips.writingMembers(written, refilled),
        isFinal ? null : reads.readIfUsable(type),
        refilled,
        isFinal);
  }

  /** The array, {@code List} or {@code Map} that can refill a container; null for another type. */
  private @Nullable TypeMirror elementsOf(TypeMirror type) {
    if (type.getKind() != TypeKind.DECLARED) {
      return type.getKind() == TypeKind.ARRAY ? type : null;
    }
    for (TypeMirror each :
        scope.supertypes(scope.withBounds((DeclaredType) type, false)).toList()) {
      DeclaredType parent = (DeclaredType) each;
      String plain = PLAIN.get(parent.asElement().toString());
      if (plain != null) {
        return scope
            .types()
            .getDeclaredType(
                scope.elements().getTypeElement(plain),
                parent.getTypeArguments().toArray(TypeMirror[]::new));
      }
    }
    return null;
  }
}
