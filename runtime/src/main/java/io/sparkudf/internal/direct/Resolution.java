package io.sparkudf.internal.direct;

import static java.util.stream.Collectors.joining;

import io.sparkudf.internal.call.SqlFunction;
import io.sparkudf.internal.call.UdfMethod;
import io.sparkudf.internal.conversion.ConversionException;
import io.sparkudf.internal.conversion.Display;
import io.sparkudf.internal.conversion.Settings;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.jspecify.annotations.Nullable;

/** The overload that a call's arguments choose, or why they choose none. */
final class Resolution {
  private final @Nullable Binding binding;
  private final @Nullable String problem;

  private Resolution(@Nullable Binding binding, @Nullable String problem) {
    this.binding = binding;
    this.problem = problem;
  }

  static Resolution refused(String problem) {
    return new Resolution(null, problem);
  }

  static Resolution of(
      SqlFunction function,
      List<Expression> arguments,
      @Nullable String[] names,
      Settings settings) {
    List<Binding> fitting = new ArrayList<>();
    Set<String> problems = new LinkedHashSet<>();
    for (UdfMethod overload : function.overloads()) {
      try {
        fitting.add(new Binding(function, overload, arguments, names, settings));
      } catch (ConversionException e) {
        problems.add(e.describe(settings));
      } catch (Misfit e) {
        problems.add(e.getMessage());
      }
    }
    if (fitting.isEmpty()) {
      return refused(
          problems.size() == 1
              ? problems.iterator().next()
              : "no overload takes " + typesOf(arguments) + ": " + String.join(" Or: ", problems));
    }
    if (!fitting.stream().allMatch(Binding::isVariableArity)) {
      fitting.removeIf(Binding::isVariableArity);
    }
    for (Binding candidate : fitting) {
      if (fitting.stream().allMatch(other -> other == candidate || candidate.beats(other))) {
        return new Resolution(candidate, null);
      }
    }
    return refused(
        fitting.stream()
            .map(candidate -> function.describe(candidate.signature()))
            .collect(
                joining(
                    " and ",
                    typesOf(arguments) + " is ambiguous between ",
                    ". Cast the arguments to choose one.")));
  }

  private static String typesOf(List<Expression> arguments) {
    return arguments.stream()
        .map(argument -> Display.type(argument.dataType()))
        .collect(joining(", ", "(", ")"));
  }

  @Nullable String problem() {
    return problem;
  }

  Binding binding() {
    if (binding == null) {
      throw new IllegalStateException(problem);
    }
    return binding;
  }
}
