package io.sparkudf.processor.read;

import static io.sparkudf.processor.read.Members.isVoid;
import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeVariableName;
import io.sparkudf.processor.model.AggregateKind;
import io.sparkudf.processor.model.JavaNames;
import io.sparkudf.processor.model.Javadoc;
import io.sparkudf.processor.model.Message;
import io.sparkudf.processor.model.Names;
import io.sparkudf.processor.model.Origin;
import io.sparkudf.processor.model.Parameter;
import io.sparkudf.processor.model.SqlType;
import io.sparkudf.processor.model.Udf;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** Reads a class with {@code @SparkAggregate}: one function for each {@code add} method. */
final class AggregateReader {
  private final TypeElement owner;
  private final Scope scope;
  private final Reporter reporter;
  private final SignatureReader signatures;
  private final Members members;

  AggregateReader(Scope scope, Reporter reporter, SignatureReader signatures) {
    this.owner = scope.owner();
    this.scope = scope;
    this.reporter = reporter;
    this.signatures = signatures;
    this.members = new Members((DeclaredType) owner.asType(), scope);
  }

  /** Returns empty if the class has mistakes, which are reported. */
  List<Udf> read() {
    int mistakesBefore = reporter.mistakes();
    Origin origin = reporter.at(owner);
    String className = Members.nameOf(owner);
    if (!scope.canSee(owner)) {
      origin.report(Message.INACCESSIBLE_CLASS, className);
      return List.of();
    }
    Udf.Options options =
        OptionsReader.read(
            owner,
            Names.SPARK_AGGREGATE,
            JavaNames.lowerCamel(className).replaceAll("_$", ""),
            origin);
    ExecutableElement constructor =
        owner.getKind() == ElementKind.CLASS
            ? signatures.constructor(why -> origin.report(Message.NOT_AN_AGGREGATE, why))
            : null;
    if (constructor == null) {
      if (owner.getKind() != ElementKind.CLASS) {
        origin.report(Message.NOT_AN_AGGREGATE, className + " is not a plain class");
      }
      return List.of();
    }
    List<Parameter> constants =
        signatures.constants(constructor, new Nullness(constructor, false, scope));
    signatures.declareVariables(List.of(owner), origin);
    AggregateKind kind = new StateReader(scope, reporter).read(constructor);
    // An add or a merge that returned a new instance would lose it.
    List<ExecutableElement> adds =
        requiredMethods("add", "void add(...), with a parameter for each column", Members::isVoid);
    requiredMethods(
        "merge",
        "void merge(" + className + typeParameters() + " other)",
        method -> isVoid(method) && takesTheOwner(method));
    SqlType result =
        requiredMethods(
                "result",
                "result(), which returns the group's value",
                method -> method.getParameters().isEmpty() && !isVoid(method))
            .stream()
            .findFirst()
            .map(this::result)
            .orElse(null);
    List<List<Parameter>> columns = adds.stream().map(add -> columns(add, options)).toList();
    if (result == null || reporter.mistakes() > mistakesBefore) {
      return List.of();
    }
    Udf.SetUp setUp = new Udf.SetUp(false, TypeName.get(owner.asType()), "add", constants);
    Javadoc javadoc =
        signatures.javadocOf(owner).plusParametersOf(signatures.javadocOf(constructor));
    return IntStream.range(0, adds.size())
        .mapToObj(
            i ->
                new Udf(
                    adds.size() == 1 ? origin : at(adds.get(i)),
                    ClassName.get(owner),
                    "add",
                    kind,
                    options,
                    setUp,
                    columns.get(i),
                    adds.get(i).isVarArgs(),
                    result,
                    javadoc.plusParametersOf(signatures.javadocOf(adds.get(i)))))
        .toList();
  }

  private @Nullable SqlType result(ExecutableElement method) {
    TypeMirror type = members.valueType(method);
    if (TableResults.isTable(type, scope)) {
      at(method).report(Message.AGGREGATE_OF_ROWS);
      return null;
    }
    return signatures.result(method, method, type);
  }

  private List<Parameter> columns(ExecutableElement add, Udf.Options options) {
    int mistakesBefore = reporter.mistakes();
    // A bad bound of the class's own has been reported on the class.
    TypeVariables.of(List.of(add), at(add));
    signatures.declareVariables(List.of(owner, add), (message, details) -> {});
    // As a member, an inherited generic method would have fresh type variables.
    List<? extends TypeMirror> types =
        add.getTypeParameters().isEmpty()
            ? members.parameterTypes(add)
            : Members.typesOf(add.getParameters());
    List<Parameter> columns =
        signatures.columns(add, null, types, new Nullness(add, options.skipNulls(), scope), null);
    scope
        .assumptions()
        .addParameters(add, add.getParameters().stream().map(Members::nameOf).toList(), scope);
    if (reporter.mistakes() == mistakesBefore) {
      requireEveryVariable(add, columns);
    }
    return columns;
  }

  /** Only a column can give a variable of the class its SQL type. */
  private void requireEveryVariable(ExecutableElement add, List<Parameter> columns) {
    Set<TypeVariableName> given = new HashSet<>(Udf.variablesIn(columns));
    // A variable of the method hides the class's of the same name.
    add.getTypeParameters().forEach(own -> given.remove(TypeVariableName.get(own)));
    owner.getTypeParameters().stream()
        .map(TypeVariableName::get)
        .filter(variable -> !given.contains(variable))
        .forEach(variable -> at(add).report(Message.UNBOUND_VARIABLE, variable));
  }

  private String typeParameters() {
    List<? extends Element> declared = owner.getTypeParameters();
    return declared.isEmpty()
        ? ""
        : declared.stream().map(Members::nameOf).collect(joining(", ", "<", ">"));
  }

  /** Returns the methods of a name that fit. If none does, it reports on the nearest miss. */
  private List<ExecutableElement> requiredMethods(
      String name, String wanted, Predicate<ExecutableElement> fits) {
    List<ExecutableElement> found =
        members
            .instanceMethods()
            .filter(method -> Members.nameOf(method).equals(name))
            .filter(fits)
            .toList();
    if (found.isEmpty()) {
      Element miss =
          ElementFilter.methodsIn(owner.getEnclosedElements()).stream()
              .filter(method -> Members.nameOf(method).equals(name))
              .map(Element.class::cast)
              .findFirst()
              .orElse(owner);
      reporter.at(miss).report(Message.MISSING_STEP, Members.nameOf(owner), wanted);
    }
    return found;
  }

  private boolean takesTheOwner(ExecutableElement method) {
    List<? extends TypeMirror> parameters = members.parameterTypes(method);
    return parameters.size() == 1 && scope.types().isAssignable(owner.asType(), parameters.get(0));
  }

  private Origin at(Element member) {
    return reporter.at(scope.hasSource().test(member) ? member : owner);
  }
}
