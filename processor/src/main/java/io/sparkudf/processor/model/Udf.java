package io.sparkudf.processor.model;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeVariableName;
import io.sparkudf.internal.spi.Signature;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One annotated method that is valid on its own. */
public record Udf(
    Origin origin,
    ClassName owner,
    String methodName,
    FunctionKind kind,
    Options options,
    @Nullable SetUp setUp,
    List<Parameter> columns,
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
      boolean skipNulls,
      boolean deterministic,
      boolean tryVariant,
      @Nullable List<TypeName> badRows,
      int cacheSize,
      boolean shared) {}

  /**
   * What each task makes before it calls.
   *
   * @param target the class of an instance method, or the interface that a curried one returns
   * @param call the method to call on the target
   */
  public record SetUp(boolean curried, TypeName target, String call, List<Parameter> constants) {}

  public List<Parameter> constants() {
    return setUp == null ? List.of() : setUp.constants();
  }

  public List<TypeName> constantTypes() {
    return constants().stream().map(constant -> constant.type().javaType()).toList();
  }

  /** The type variables that its columns give an SQL type. */
  public Set<TypeVariableName> variables() {
    return variablesIn(columns);
  }

  public static Set<TypeVariableName> variablesIn(List<Parameter> columns) {
    return columns.stream()
        .flatMap(column -> column.type().withInnerTypes())
        .filter(type -> type.form() == Form.VARIABLE)
        .map(type -> (TypeVariableName) type.javaType())
        .collect(Collectors.toCollection(LinkedHashSet::new));
  }

  /** Its name and aliases, and the {@code try_} form of each if it has one. */
  public List<String> sqlNames() {
    List<String> names = new ArrayList<>(options.aliases());
    names.add(0, options.name());
    if (options.tryVariant()) {
      List.copyOf(names).forEach(name -> names.add("try_" + name));
    }
    return names;
  }

  /** Whether its wrapper takes all the columns packed into one. */
  public boolean isWide() {
    return columns.size() > Signature.MAX_UDF_ARITY;
  }
}
