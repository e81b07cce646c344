package io.sparkudf.processor.check;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A helper or a register method, and the overloads behind it.
 *
 * @param constants how many of its arguments are the function's constants
 */
public record HelperPlan(Helper helper, List<Udf> overloads, boolean nullOnFailure, int constants) {
  /** A way to call an overload: with all its columns, or without optional ones at the end. */
  private record CallForm(Udf udf, int columns) {
    static Stream<CallForm> allOf(Udf udf) {
      List<CallForm> forms = new ArrayList<>(List.of(new CallForm(udf, udf.columns().size())));
      for (int count = udf.columns().size() - (udf.varargs() ? 2 : 1);
          count >= 0 && udf.columns().get(count).isOptional();
          count--) {
        forms.add(new CallForm(udf, count));
      }
      return forms.stream();
    }

    boolean isVarargs() {
      return udf.varargs() && columns == udf.columns().size();
    }

    /** Java could not choose between two varargs helpers, so they count as one arity. */
    int arity() {
      return isVarargs() ? -1 : columns;
    }
  }

  /** Names for parameters that obscure nothing in a generated method's body. */
  public static Variables parameterNames() {
    Variables names = new Variables();
    names.take(Names.FUNCTION_REF.simpleName());
    return names;
  }

  /** One helper for each name, list of constants and arity; and a register method for constants. */
  public static List<HelperPlan> of(List<Udf> udfs) {
    List<HelperPlan> plans = new ArrayList<>();
    for (List<Udf> overloads :
        group(udfs, udf -> List.of(udf.options().name(), udf.constantTypes()))) {
      addHelpers(plans, overloads, false);
      addHelpers(
          plans, overloads.stream().filter(udf -> udf.options().tryVariant()).toList(), true);
    }
    return plans;
  }

  private static void addHelpers(
      List<HelperPlan> plans, List<Udf> overloads, boolean nullOnFailure) {
    // The model of a helper is the overload that fits its arity best, and all of them serve it.
    Map<Integer, CallForm> byArity = new LinkedHashMap<>();
    overloads.stream()
        .flatMap(CallForm::allOf)
        .forEach(
            form ->
                byArity.merge(
                    form.arity(),
                    form,
                    BinaryOperator.minBy(
                        Comparator.comparingInt(each -> each.udf().columns().size()))));
    byArity.values().forEach(form -> plans.add(plan(form, overloads, nullOnFailure, false)));
    if (!overloads.isEmpty() && !overloads.get(0).constants().isEmpty()) {
      plans.add(plan(new CallForm(overloads.get(0), 0), overloads, nullOnFailure, true));
    }
  }

  private static HelperPlan plan(
      CallForm form, List<Udf> overloads, boolean nullOnFailure, boolean registers) {
    Udf udf = form.udf();
    Variables names = parameterNames();
    List<Helper.Argument> arguments = new ArrayList<>();
    udf.constants()
        .forEach(
            c -> arguments.add(new Helper.Argument(c.type().javaType(), names.take(c.name()))));
    if (registers) {
      arguments.add(0, new Helper.Argument(Names.SESSION, names.take("spark")));
      arguments.add(1, new Helper.Argument(ClassName.get(String.class), names.take("name")));
    } else {
      for (Parameter column : udf.columns().subList(0, form.columns())) {
        boolean varargs =
            udf.varargs() && arguments.size() == udf.constants().size() + udf.columns().size() - 1;
        arguments.add(
            new Helper.Argument(
                varargs ? ArrayTypeName.of(Names.COLUMN) : Names.COLUMN,
                names.take(column.name())));
      }
    }
    String sqlName = (nullOnFailure ? "try_" : "") + udf.options().name();
    String name = JavaNames.lowerCamel((registers ? "register_" : "") + sqlName);
    Helper helper =
        new Helper(
            name,
            sqlName,
            registers,
            List.copyOf(arguments),
            form.isVarargs() && !registers,
            javadoc(udf, arguments, sqlName, nullOnFailure, registers),
            udf.constants().stream().allMatch(Parameter::isPublic));
    return new HelperPlan(helper, overloads, nullOnFailure, udf.constants().size());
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
