package io.sparkudf.processor.check;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import io.sparkudf.processor.model.Helper;
import io.sparkudf.processor.model.JavaNames;
import io.sparkudf.processor.model.Javadoc;
import io.sparkudf.processor.model.Names;
import io.sparkudf.processor.model.Parameter;
import io.sparkudf.processor.model.Udf;
import io.sparkudf.processor.model.Variables;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A helper or a register method, and the overloads behind it.
 *
 * @param constants the positions of the function's constants among its arguments
 */
public record HelperPlan(
    Helper helper, List<Udf> overloads, boolean nullOnFailure, Set<Integer> constants) {
  /** A way to call an overload: with all its arguments, or without optional ones at the end. */
  private record CallForm(Udf udf, int arguments) {
    static Stream<CallForm> allOf(Udf udf) {
      int all = udf.parameters().size();
      // A call with no varargs at all needs no helper of its own.
      return IntStream.iterate(all, count -> count >= udf.fewestArguments(), count -> count - 1)
          .filter(count -> !udf.varargs() || count != all - 1)
          .mapToObj(count -> new CallForm(udf, count));
    }

    boolean isVarargs() {
      return udf.varargs() && arguments == udf.parameters().size();
    }

    /** Returns the Java type of each constant that it gives, by position. */
    Map<Integer, TypeName> constants() {
      List<Parameter> parameters = udf.parameters();
      return IntStream.range(0, Math.min(arguments, parameters.size()))
          .filter(udf::isConstant)
          .boxed()
          .collect(
              toMap(position -> position, position -> parameters.get(position).type().javaType()));
    }

    /** Forms with equal keys share a helper. Java could not choose between two with varargs. */
    List<?> key() {
      return List.of(constants(), isVarargs() ? -1 : arguments);
    }

    /**
     * Returns whether an overload takes these constants in these places, and has defaults for any
     * others.
     */
    boolean suits(Udf overload) {
      Map<Integer, TypeName> given = constants();
      int reach = isVarargs() ? Integer.MAX_VALUE : arguments;
      return new CallForm(overload, reach).constants().equals(given)
          && (overload.constants().size() == given.size() || overload.fewestArguments() <= reach);
    }
  }

  /** Returns names for parameters that obscure nothing in a generated method's body. */
  public static Variables parameterNames() {
    Variables names = new Variables();
    names.take(Names.FUNCTION_REF.simpleName());
    return names;
  }

  /**
   * Returns one helper for each name, list of constants and arity; and a register method for
   * constants.
   */
  public static List<HelperPlan> of(List<Udf> udfs) {
    List<HelperPlan> plans = new ArrayList<>();
    for (List<Udf> overloads : group(udfs, udf -> udf.options().name())) {
      addHelpers(plans, overloads, false);
      addHelpers(
          plans, overloads.stream().filter(udf -> udf.options().tryVariant()).toList(), true);
    }
    return plans;
  }

  private static void addHelpers(
      List<HelperPlan> plans, List<Udf> overloads, boolean nullOnFailure) {
    // The model of a helper is the overload that fits it best, and all that suit it serve it.
    Map<List<?>, CallForm> byKey = new LinkedHashMap<>();
    overloads.stream()
        .flatMap(CallForm::allOf)
        .forEach(
            form ->
                byKey.merge(
                    form.key(),
                    form,
                    BinaryOperator.minBy(
                        Comparator.comparingInt(each -> each.udf().parameters().size()))));
    for (CallForm form : byKey.values()) {
      plans.add(plan(form, overloads.stream().filter(form::suits).toList(), nullOnFailure, false));
    }
    for (List<Udf> alike : group(overloads, Udf::constantTypes)) {
      if (!alike.get(0).constants().isEmpty()) {
        plans.add(plan(new CallForm(alike.get(0), 0), alike, nullOnFailure, true));
      }
    }
  }

  private static HelperPlan plan(
      CallForm form, List<Udf> overloads, boolean nullOnFailure, boolean registers) {
    Udf udf = form.udf();
    Variables names = parameterNames();
    List<Helper.Argument> arguments = new ArrayList<>();
    List<Parameter> parameters =
        registers ? udf.constants() : udf.parameters().subList(0, form.arguments());
    Set<Integer> constants = new HashSet<>();
    for (int i = 0; i < parameters.size(); i++) {
      TypeName type =
          form.isVarargs() && i == parameters.size() - 1
              ? ArrayTypeName.of(Names.COLUMN)
              : Names.COLUMN;
      if (registers || udf.isConstant(i)) {
        type = parameters.get(i).type().javaType();
        constants.add(registers ? i + 2 : i);
      }
      arguments.add(new Helper.Argument(type, names.take(parameters.get(i).name())));
    }
    if (registers) {
      arguments.add(0, new Helper.Argument(Names.SESSION, names.take("spark")));
      arguments.add(1, new Helper.Argument(ClassName.get(String.class), names.take("name")));
    }
    String sqlName = (nullOnFailure ? "try_" : "") + udf.options().name();
    String name = JavaNames.lowerCamel((registers ? "register_" : "") + sqlName);
    Helper helper =
        new Helper(
            name,
            sqlName,
            registers,
            List.copyOf(arguments),
            form.isVarargs(),
            javadoc(udf, arguments, sqlName, nullOnFailure, registers),
            udf.constants().stream().allMatch(Parameter::isPublic));
    return new HelperPlan(helper, overloads, nullOnFailure, constants);
  }

  private static String javadoc(
      Udf udf,
      List<Helper.Argument> arguments,
      String sqlName,
      boolean nullOnFailure,
      boolean registers) {
    Javadoc doc = udf.javadoc();
    List<String> paragraphs = new ArrayList<>();
    if (registers) {
      paragraphs.add(
          "Registers {@code " + sqlName + "} under a name of its own, with these constants.");
    } else {
      paragraphs.add(
          doc.description().isEmpty() ? "Calls {@code " + sqlName + "}." : doc.description());
    }
    if (nullOnFailure) {
      paragraphs.add("<p>Gives NULL on a row where the function fails.");
    }
    List<String> tags = new ArrayList<>();
    for (Helper.Argument argument : arguments.subList(registers ? 2 : 0, arguments.size())) {
      if (doc.parameters().containsKey(argument.name())) {
        tags.add("@param " + argument.name() + " " + doc.parameters().get(argument.name()));
      }
    }
    doc.tags().stream().filter(tag -> !registers || !tag.startsWith("@return")).forEach(tags::add);
    if (!tags.isEmpty()) {
      paragraphs.add(String.join("\n", tags));
    }
    return String.join("\n\n", paragraphs);
  }

  private static Collection<List<Udf>> group(List<Udf> udfs, Function<Udf, Object> key) {
    return udfs.stream().collect(groupingBy(key, LinkedHashMap::new, toList())).values();
  }
}
