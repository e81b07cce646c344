package io.sparkudf.processor.read;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import io.sparkudf.processor.model.ClassAssumption;
import io.sparkudf.processor.model.FunctionKind;
import io.sparkudf.processor.model.Javadoc;
import io.sparkudf.processor.model.Limits;
import io.sparkudf.processor.model.Message;
import io.sparkudf.processor.model.Names;
import io.sparkudf.processor.model.Origin;
import io.sparkudf.processor.model.Parameter;
import io.sparkudf.processor.model.SqlType;
import io.sparkudf.processor.model.TableKind;
import io.sparkudf.processor.model.Udf;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/**
 * Reads the annotated methods and the aggregates of one class, and reports what is wrong with each
 * in itself.
 */
public final class UdfReader {
  private final TypeElement owner;
  private final Scope scope;
  private final Reporter reporter;
  private final SignatureReader signatures;
  private final IdentityHashMap<Udf, Set<ClassAssumption>> assumptions = new IdentityHashMap<>();

  /** With {@code lombokMayFollow}, a class that Lombok has yet to complete must wait. */
  public UdfReader(
      TypeElement owner,
      ProcessingEnvironment environment,
      Reporter reporter,
      Predicate<Element> hasSource,
      boolean lombokMayFollow) {
    this.owner = owner;
    this.scope =
        new Scope(
            environment,
            owner,
            hasSource,
            lombokMayFollow,
            new HashSet<>(),
            new ClassAssumptions());
    this.reporter = reporter;
    this.signatures = new SignatureReader(scope, reporter);
  }

  /**
   * Returns the methods that are valid, in the order of the source. Throws {@link NotYetGenerated}.
   */
  public List<Udf> read() {
    scope.requireComplete(owner);
    List<ExecutableElement> methods =
        ElementFilter.methodsIn(owner.getEnclosedElements()).stream()
            .filter(method -> Annotations.has(method, Names.SPARK_UDF))
            .toList();
    List<TypeElement> aggregates = aggregatesOf(owner);
    // The limits are checked first, since javac searches the whole class for each method's Javadoc.
    if (exceed(
            Stream.<Element>concat(aggregates.stream(), methods.stream()).toList(),
            Limits.FUNCTIONS_IN_A_CLASS,
            "functions in one class",
            "classes")
        || methods.stream()
            .collect(groupingBy(method -> method.getSimpleName().toString()))
            .values()
            .stream()
            .anyMatch(same -> exceed(same, Limits.OVERLOADS, "overloads of one method", "names"))) {
      return List.of();
    }
    List<Udf> udfs = new ArrayList<>();
    for (TypeElement aggregate : aggregates) {
      Scope own = scope.of(aggregate);
      own.requireComplete(aggregate);
      udfs.addAll(
          admit(
              aggregate,
              new AggregateReader(own, reporter, new SignatureReader(own, reporter))::read));
    }
    for (ExecutableElement method : methods) {
      udfs.addAll(admit(method, () -> Stream.ofNullable(read(method)).toList()));
    }
    return udfs;
  }

  /** Returns the valid functions that a reader finds in a method or an aggregate. */
  private List<Udf> admit(Element declaration, Supplier<List<Udf>> reader) {
    ClassAssumptions.Collected<List<Udf>> read = scope.assumptions().collect(reader);
    List<Udf> udfs = OrderCheck.admit(read.value(), reporter.at(declaration));
    udfs.forEach(udf -> assumptions.put(udf, read.assumptions()));
    return udfs;
  }

  /**
   * Returns the aggregates that a class's companion serves: its members, and itself if it is
   * top-level.
   */
  public static List<TypeElement> aggregatesOf(TypeElement type) {
    return Stream.concat(
            Stream.of(type).filter(self -> !self.getNestingKind().isNested()),
            ElementFilter.typesIn(type.getEnclosedElements()).stream())
        .filter(each -> Annotations.has(each, Names.SPARK_AGGREGATE))
        .toList();
  }

  /** Reports the first method that is one too many. */
  private boolean exceed(List<? extends Element> methods, int limit, String what, String over) {
    if (methods.size() > limit) {
      reporter.at(methods.get(limit)).report(Message.TOO_MANY_FUNCTIONS, limit, what, over);
    }
    return methods.size() > limit;
  }

  /** Returns the classes whose annotations gave the functions a value. */
  public Set<TypeElement> consulted() {
    return scope.consulted();
  }

  /** Returns what a function that this reader gave assumes of other classes. */
  public Set<ClassAssumption> assumptionsOf(Udf udf) {
    return requireNonNull(assumptions.get(udf));
  }

  private @Nullable Udf read(ExecutableElement method) {
    int mistakesBefore = reporter.mistakes();
    Origin origin = reporter.at(method);
    String methodName = method.getSimpleName().toString();
    Udf.Options options = OptionsReader.read(method, Names.SPARK_UDF, methodName, origin);
    if (method.getModifiers().contains(Modifier.PRIVATE)) {
      origin.report(Message.PRIVATE_METHOD, methodName);
    } else if (!scope.canSee(owner)) {
      origin.report(Message.INACCESSIBLE_CLASS, owner.getSimpleName());
    }
    OptionsReader.badRowsOf(Annotations.valuesOf(method, Names.SPARK_UDF).orElseThrow())
        .forEach(exception -> signatures.canName(exception, TypeVariables.NONE, method, "badRows"));
    Nullness nullness = new Nullness(method, options.skipNulls(), scope);
    Javadoc javadoc = signatures.javadocOf(method);
    boolean isStatic = method.getModifiers().contains(Modifier.STATIC);
    ReturnedInterface functional =
        isStatic ? ReturnedInterface.of(method.getReturnType(), scope) : null;
    TypeVariables variables =
        signatures.declareVariables(
            functional == null ? List.of(method) : List.of(method, functional.method()), origin);
    Udf.SetUp setUp = null;
    if (isStatic && functional == null && options.shared()) {
      origin.report(Message.SHARED_WITHOUT_SET_UP, methodName);
    }
    if (functional != null) {
      functional.checkComplete(scope, origin);
      signatures.canName(functional.type(), variables, method, "The result");
      String call = functional.method().getSimpleName().toString();
      setUp =
          new Udf.SetUp(
              true, TypeName.get(functional.type()), call, signatures.constants(method, nullness));
    } else if (!isStatic) {
      Consumer<String> refuse = why -> origin.report(Message.NO_CONSTRUCTOR, methodName, why);
      ExecutableElement constructor = signatures.constructor(refuse);
      if (constructor != null && !owner.getTypeParameters().isEmpty()) {
        refuse.accept(owner.getSimpleName() + " is generic");
      } else if (constructor != null) {
        setUp =
            new Udf.SetUp(
                false,
                ClassName.get(owner),
                methodName,
                signatures.constants(constructor, new Nullness(constructor, false, scope)));
        javadoc = javadoc.plusParametersOf(signatures.javadocOf(constructor));
      }
    }
    ExecutableElement called = functional == null ? method : functional.method();
    BatchReader batches = new BatchReader(method, scope, reporter);
    batches.check(called);
    List<? extends TypeMirror> types =
        functional == null
            ? Members.typesOf(method.getParameters())
            : functional.signature().getParameterTypes();
    List<Parameter> columns = signatures.columns(method, functional, types, nullness, batches);
    TypeMirror returned =
        batches.resultOfOneRow(
            functional == null ? method.getReturnType() : functional.signature().getReturnType());
    SqlType result = returned == null ? null : signatures.result(method, called, returned);
    boolean isTable = returned != null && TableResults.isTable(returned, scope);
    if (isTable && batches.applies()) {
      origin.report(Message.BATCHED_TABLE_FUNCTION, methodName);
    }
    if (options.pure() && (isTable || batches.applies() || !options.deterministic())) {
      origin.report(Message.CANNOT_BE_PURE, methodName);
    }
    if (reporter.mistakes() == mistakesBefore) {
      variables.requireInColumns(columns, method.getReturnType(), origin);
    }
    if (setUp != null
        && slots(setUp.constants()) + Math.max(columns.size(), 2) > Limits.PARAMETER_SLOTS) {
      origin.report(Message.TOO_MANY_PARAMETERS, methodName, Limits.PARAMETER_SLOTS);
    }
    if (result == null || reporter.mistakes() > mistakesBefore) {
      return null;
    }
    boolean varargs = called.isVarArgs();
    return new Udf(
        origin,
        ClassName.get(owner),
        methodName,
        isTable ? new TableKind() : batches.applies() ? batches.kind() : FunctionKind.SCALAR,
        options,
        setUp,
        columns,
        varargs,
        result,
        javadoc);
  }

  private static int slots(List<Parameter> parameters) {
    Set<TypeName> wide = Set.of(TypeName.LONG, TypeName.DOUBLE);
    return parameters.stream()
        .mapToInt(parameter -> wide.contains(parameter.type().javaType()) ? 2 : 1)
        .sum();
  }
}
