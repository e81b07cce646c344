package io.sparkudf.processor.model;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeVariableName;
import io.sparkudf.internal.spi.Signature;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One annotated method that is valid on its own.
 *
 * @param declaredColumns in the order of the method's parameters
 */
public record Udf(
    Origin origin,
    ClassName owner,
    String methodName,
    FunctionKind kind,
    Options options,
    @Nullable SetUp setUp,
    List<Parameter> declaredColumns,
    boolean varargs,
    SqlType result,
    Javadoc javadoc) {

  /**
   * The values of {@code @SparkUdf}, with the name filled in.
   *
   * @param badRows null unless the annotation sets it
   */
  public record Options(
      String name,
      List<String> aliases,
      List<String> order,
      boolean skipNulls,
      boolean deterministic,
      boolean pure,
      boolean tryVariant,
      @Nullable List<TypeName> badRows,
      int cacheSize,
      boolean shared) {}

  /**
   * What each task makes before it calls.
   *
   * @param target the class of an instance method, or the interface that a static factory returns
   * @param call the method to call on the target
   */
  public record SetUp(
      boolean isStaticFactory, TypeName target, String call, List<Parameter> constants) {}

  /** Returns them in the order of a call's arguments. */
  public List<Parameter> constants() {
    return ordered(declaredConstants());
  }

  /** Returns them in the order of a call's arguments. */
  public List<Parameter> columns() {
    return ordered(declaredColumns);
  }

  /** Returns the constants and the columns, in the order of a call's arguments. */
  public List<Parameter> parameters() {
    return ordered(Stream.concat(declaredConstants().stream(), declaredColumns.stream()).toList());
  }

  private List<Parameter> declaredConstants() {
    return setUp == null ? List.of() : setUp.constants();
  }

  private List<Parameter> ordered(List<Parameter> declared) {
    return options.order().isEmpty()
        ? declared
        : declared.stream()
            .sorted(Comparator.comparingInt(each -> options.order().indexOf(each.name())))
            .toList();
  }

  /** Returns whether the argument at a position is a constant. */
  public boolean isConstant(int position) {
    return options.order().isEmpty()
        ? position < declaredConstants().size()
        : declaredConstants().stream()
            .map(Parameter::name)
            .anyMatch(parameters().get(position).name()::equals);
  }

  /** Returns the fewest arguments of a helper, which may leave out optional ones at the end. */
  public int fewestArguments() {
    List<Parameter> parameters = parameters();
    int count = parameters.size();
    if (varargs && count > 1 && parameters.get(count - 2).isOptional()) {
      count--;
    }
    while (count > 0 && parameters.get(count - 1).isOptional()) {
      count--;
    }
    return count;
  }

  /** Returns what has the annotation, among the members of the class whose companion serves it. */
  public String member() {
    return kind instanceof AggregateKind ? owner.simpleName() : methodName;
  }

  public List<TypeName> constantTypes() {
    return constants().stream().map(constant -> constant.type().javaType()).toList();
  }

  /** Returns whether SQL can express all its constants. */
  public boolean isCallableInSql() {
    return declaredConstants().stream().allMatch(each -> each.type().family() != Family.NONE);
  }

  /** Returns the type variables that its columns give an SQL type. */
  public Set<TypeVariableName> variables() {
    return variablesIn(declaredColumns);
  }

  public static Set<TypeVariableName> variablesIn(List<Parameter> columns) {
    return columns.stream()
        .flatMap(column -> column.type().withInnerTypes())
        .filter(type -> type.form() == Form.VARIABLE)
        .map(type -> (TypeVariableName) type.javaType())
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  /** Returns its name and aliases, and the {@code try_} form of each if it has one. */
  public List<String> sqlNames() {
    List<String> names = new ArrayList<>(options.aliases());
    names.add(0, options.name());
    if (options.tryVariant()) {
      List.copyOf(names).forEach(name -> names.add("try_" + name));
    }
    return names;
  }

  /** Returns whether its wrapper takes all the columns packed into one. */
  public boolean isWide() {
    return declaredColumns.size() > Signature.MAX_UDF_ARITY;
  }
}
