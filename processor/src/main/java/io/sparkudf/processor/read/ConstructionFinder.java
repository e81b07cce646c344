package io.sparkudf.processor.read;

import static io.sparkudf.processor.read.Members.nameOf;
import static io.sparkudf.processor.read.Members.typesOf;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.auto.common.MoreTypes;
import com.palantir.javapoet.TypeName;
import io.sparkudf.processor.model.Construction;
import io.sparkudf.processor.model.Invocable;
import io.sparkudf.processor.model.Message;
import io.sparkudf.processor.read.PropertyMatcher.Destination;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Types;
import org.jspecify.annotations.Nullable;

/** Finds the way to build a class from its properties. */
final class ConstructionFinder {
  /** The destinations are in the order of the properties. */
  record Plan(Construction construction, List<Destination> destinations) {}

  private final Members members;
  private final List<Property> properties;
  private final List<Property> ignored;
  private final Scope scope;
  private final Types types;
  private final PropertyMatcher matcher;

  /** Why the nearest miss so far will not do. */
  private String obstacle = "";

  ConstructionFinder(
      Members members, List<Property> properties, List<Property> ignored, Scope scope) {
    this.members = members;
    this.properties = properties;
    this.ignored = ignored;
    this.scope = scope;
    this.types = scope.types();
    this.matcher = new PropertyMatcher(properties, types);
  }

  Plan find(boolean allowTwins) {
    Plan plan = bySetters();
    plan = plan != null ? plan : byOneCall(allowTwins);
    plan = plan != null ? plan : byBuilder();
    if (plan != null) {
      return plan;
    }
    if (Stream.concat(members.constructors(), members.staticMethods())
        .anyMatch(
            call ->
                call.getParameters().size() == properties.size()
                    && bindingsOf(call) != null
                    && ParameterNames.areLost(call, scope))) {
      throw Unusable.because(
          Message.INCOMPLETE_CLASS_FILE,
          "the names of the parameters that build " + members.element(),
          "Compile that class with -parameters, or write a @FromSql adapter");
    }
    throw Unusable.because(Message.UNBUILDABLE_BEAN, members.element().toString(), obstacle);
  }

  private @Nullable Plan bySetters() {
    List<Destination> destinations =
        destinations(
            property -> matcher.bySetter(property, members),
            "no constructor or static factory has just the parameters "
                + properties.stream().map(Property::name).collect(joining(", ", "(", ")"))
                + ", and nothing else sets ");
    if (destinations == null) {
      return null;
    }
    ExecutableElement plain =
        members.constructors().filter(c -> c.getParameters().isEmpty()).findAny().orElse(null);
    if (plain == null) {
      obstacle = "it has no constructor without parameters that generated code can call";
      return null;
    }
    return new Plan(new Construction(invocable(plain), List.of(), typeName(), null), destinations);
  }

  private @Nullable List<Destination> destinations(
      Function<Property, @Nullable Destination> find, String problem) {
    List<Destination> destinations = new ArrayList<>();
    for (Property property : properties) {
      Destination destination = find.apply(property);
      if (destination == null
          || destinations.stream()
              .anyMatch(other -> Objects.equals(other.setter(), destination.setter()))) {
        obstacle = problem + property.name();
        return null;
      }
      destinations.add(destination);
    }
    return destinations;
  }

  private record Call(ExecutableElement method, Plan plan, int distance) {}

  private @Nullable Plan byOneCall(boolean allowTwins) {
    Call chosen = nearest(members.constructors().toList());
    chosen = chosen != null ? chosen : nearest(members.staticMethods().toList());
    if (chosen == null) {
      return null;
    }
    ExecutableElement method = chosen.method();
    ExecutableElement twin = allowTwins ? null : twinOf(method);
    if (twin != null) {
      obstacle =
          signature(method)
              + " and "
              + signature(twin)
              + " take the same types, and may give them different meanings";
      return null;
    }
    scope.assumptions().addParameters(method, namesOf(method), scope);
    return chosen.plan();
  }

  /**
   * Beside {@code cents(long cents)}, the name in {@code dollars(long amount)} does not show that
   * it takes what {@code getAmount()} gives.
   */
  private @Nullable ExecutableElement twinOf(ExecutableElement method) {
    if (isCanonical(method)) {
      return null;
    }
    TypeMirror erased = types.erasure(members.type());
    return Stream.concat(
            members.constructors(),
            members
                .staticMethods()
                .filter(each -> types.isSubtype(types.erasure(each.getReturnType()), erased)))
        .filter(
            other -> !other.equals(method) && areSame(parametersOf(other), parametersOf(method)))
        .min(Comparator.comparing(this::signature))
        .orElse(null);
  }

  private List<TypeMirror> parametersOf(ExecutableElement method) {
    TypeBindings bindings = bindingsOf(method);
    return typesOf(method.getParameters()).stream()
        .map(type -> bindings == null ? type : bindings.apply(type))
        .toList();
  }

  private @Nullable Call nearest(List<ExecutableElement> candidates) {
    List<Call> best =
        PropertyMatcher.closest(
            candidates.stream().map(this::call).filter(Objects::nonNull).toList(), Call::distance);
    if (best.size() > 1) {
      obstacle =
          best.stream().map(call -> signature(call.method())).sorted().collect(joining(" and "))
              + " fit equally well";
    }
    return best.size() == 1 ? best.get(0) : null;
  }

  private String signature(ExecutableElement method) {
    return (method.getKind() == ElementKind.METHOD ? nameOf(method) : nameOf(members.element()))
        + ParameterNames.of(method, scope).stream().collect(joining(", ", "(", ")"));
  }

  /** Returns null unless the parameters name every property once, and nothing else. */
  private @Nullable Call call(ExecutableElement method) {
    TypeBindings bindings = bindingsOf(method);
    if (bindings == null || method.getParameters().size() < properties.size()) {
      return null;
    }
    List<String> names = namesOf(method);
    List<Construction.Argument> arguments = new ArrayList<>();
    Map<Property, Destination> destinations = new HashMap<>();
    int distance = 0;
    for (int i = 0; i < names.size(); i++) {
      String name = names.get(i);
      TypeMirror parameter = bindings.apply(method.getParameters().get(i).asType());
      Property property =
          PropertyMatcher.closest(
                  Stream.concat(properties.stream(), ignored.stream())
                      .filter(each -> each.isCalled(name))
                      .toList(),
                  each -> each.name().equals(name) ? 0 : 1)
              .stream()
              .findFirst()
              .orElse(null);
      if (property == null || destinations.containsKey(property)) {
        return null;
      }
      destinations.put(
          property,
          new Destination(
              matcher.typeFor(property, parameter), null, method.getParameters().get(i)));
      int field = properties.indexOf(property);
      boolean isNarrower = !types.isSameType(matcher.typeFor(property, parameter), parameter);
      arguments.add(
          new Construction.Argument(
              TypeName.get(parameter),
              field < 0 ? null : field,
              isNarrower && isOverloaded(method)));
      // Of two that fit, the one that needs no made-up argument is nearer.
      distance += matcher.distance(property, parameter) + (field < 0 ? 1 : 0);
    }
    if (!destinations.keySet().containsAll(properties)) {
      return null;
    }
    Construction construction = new Construction(invocable(method), arguments, typeName(), null);
    List<Destination> inOrder =
        properties.stream().map(each -> requireNonNull(destinations.get(each))).toList();
    return new Call(method, new Plan(construction, inOrder), distance);
  }

  private boolean isOverloaded(ExecutableElement method) {
    return Stream.concat(members.constructors(), members.staticMethods())
        .anyMatch(other -> !other.equals(method) && nameOf(other).equals(nameOf(method)));
  }

  private List<String> namesOf(ExecutableElement method) {
    return isCanonical(method)
        ? members.element().getRecordComponents().stream().map(Members::nameOf).toList()
        : ParameterNames.of(method, scope);
  }

  /** A record's canonical constructor is known by its types, whatever its class file keeps. */
  private boolean isCanonical(ExecutableElement method) {
    return method.getKind() == ElementKind.CONSTRUCTOR
        && areSame(
            typesOf(method.getParameters()), typesOf(members.element().getRecordComponents()));
  }

  private static boolean areSame(List<TypeMirror> some, List<TypeMirror> others) {
    return MoreTypes.equivalence().pairwise().equivalent(some, others);
  }

  /** Returns null if the method does not make the class. */
  private @Nullable TypeBindings bindingsOf(ExecutableElement method) {
    TypeMirror made =
        method.getKind() == ElementKind.METHOD
            ? method.getReturnType()
            : members.element().asType();
    return TypeBindings.matching(made, members.type(), types);
  }

  private @Nullable Plan byBuilder() {
    TypeElement generated = ValueLibraries.immutableOf(members.element(), scope);
    Stream<ExecutableElement> ofGenerated =
        generated == null || !scope.canSee(generated)
            ? Stream.empty()
            : new Members((DeclaredType) generated.asType(), scope).staticMethods();
    return Stream.concat(members.staticMethods(), ofGenerated)
        .filter(method -> nameOf(method).equals("builder") && method.getParameters().isEmpty())
        .map(this::byBuilder)
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  private @Nullable Plan byBuilder(ExecutableElement start) {
    DeclaredType type = builderType(start);
    if (type == null) {
      obstacle = "its builder has no build() that gives it";
      return null;
    }
    Members builder = membersOf(type);
    List<Destination> destinations =
        destinations(
            property -> matcher.byBuilder(property, builder, type), "its builder does not set ");
    return destinations == null
        ? null
        : new Plan(
            new Construction(invocable(start), List.of(), TypeName.get(type), "build"),
            destinations);
  }

  /**
   * Returns what {@code start} returns, with the type arguments under which it builds the class.
   */
  private @Nullable DeclaredType builderType(ExecutableElement start) {
    TypeMirror declared = start.getReturnType();
    TypeMirrors.requireResolved(declared);
    if (declared.getKind() != TypeKind.DECLARED || !scope.canSee(types.asElement(declared))) {
      return null;
    }
    Members builder = membersOf((DeclaredType) declared);
    return builder
        .named("build", 0)
        .flatMap(build -> scope.supertypes(builder.valueType(build)))
        .map(built -> TypeBindings.matching(built, members.type(), types))
        .filter(Objects::nonNull)
        .map(bindings -> (DeclaredType) bindings.apply(declared))
        .findFirst()
        .orElse(null);
  }

  /** In {@code Builder<?, ?>}, as Lombok's for a subclass is, the variables' bounds hold. */
  private Members membersOf(DeclaredType builder) {
    boolean wild =
        builder.getTypeArguments().stream().anyMatch(each -> each.getKind() == TypeKind.WILDCARD);
    return new Members(wild ? (DeclaredType) builder.asElement().asType() : builder, scope);
  }

  private Invocable invocable(ExecutableElement method) {
    return method.getKind() == ElementKind.CONSTRUCTOR
        ? new Invocable(Invocable.Kind.CONSTRUCTOR, typeName(), "")
        : new Invocable(
            Invocable.Kind.STATIC_METHOD,
            TypeName.get(Members.ownerOf(method).asType()),
            nameOf(method));
  }

  private TypeName typeName() {
    return TypeName.get(members.type());
  }
}
