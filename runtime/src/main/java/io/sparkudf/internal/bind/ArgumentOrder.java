package io.sparkudf.internal.bind;

import static java.util.stream.Collectors.toMap;

import io.sparkudf.internal.spi.Member;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Assigns a call's positional and named arguments to parameters. */
final class ArgumentOrder {
  private ArgumentOrder() {}

  /**
   * Returns the positions of each parameter's arguments: one, none if it is left out, or any number
   * for varargs.
   */
  static Map<Member, List<Integer>> assign(
      List<Member> parameters, boolean varargs, List<Argument> arguments) {
    List<List<Integer>> assigned = new ArrayList<>();
    parameters.forEach(parameter -> assigned.add(new ArrayList<>()));
    int fixed = parameters.size() - (varargs ? 1 : 0);
    boolean anyNamed = false;
    for (int i = 0; i < arguments.size(); i++) {
      String name = arguments.get(i).name();
      if (name != null) {
        anyNamed = true;
        int parameter = indexOf(name, parameters);
        if (!assigned.get(parameter).isEmpty()) {
          throw new Misfit("parameter " + parameters.get(parameter).name() + " is given twice.");
        }
        assigned.get(parameter).add(i);
      } else if (anyNamed) {
        throw new Misfit("a positional argument follows a named one.");
      } else if (i < fixed || varargs) {
        assigned.get(Math.min(i, fixed)).add(i);
      } else {
        throw new Misfit(wrongCount(parameters, false, arguments.size()) + ".");
      }
    }
    for (int i = 0; i < fixed; i++) {
      if (assigned.get(i).isEmpty() && !parameters.get(i).hasDefault()) {
        throw missing(parameters.subList(0, fixed), i, varargs, arguments.size());
      }
    }
    return IntStream.range(0, parameters.size())
        .boxed()
        .collect(toMap(parameters::get, assigned::get));
  }

  private static Misfit missing(List<Member> fixed, int index, boolean orMore, int given) {
    String problem = "parameter " + fixed.get(index).name() + " is missing.";
    if (given < required(fixed)) {
      return new Misfit(wrongCount(fixed, orMore, given) + ": " + problem);
    }
    return new Misfit(
        required(fixed.subList(0, index)) < index
            ? problem + " To leave out a parameter that comes before it, name the arguments."
            : problem);
  }

  private static long required(List<Member> parameters) {
    return parameters.stream().filter(parameter -> !parameter.hasDefault()).count();
  }

  private static String wrongCount(List<Member> fixed, boolean orMore, int given) {
    long required = required(fixed);
    String most = orMore ? " or more" : required < fixed.size() ? " to " + fixed.size() : "";
    String noun = required == 1 && most.isEmpty() ? " argument" : " arguments";
    return "it takes " + required + most + noun + ", but was given " + given;
  }

  /** A name matches in any letter case, unless two parameters differ in nothing else. */
  private static int indexOf(String name, List<Member> parameters) {
    List<Integer> inAnyCase = new ArrayList<>();
    for (int i = 0; i < parameters.size(); i++) {
      if (parameters.get(i).name().equals(name)) {
        return i;
      }
      if (parameters.get(i).name().equalsIgnoreCase(name)) {
        inAnyCase.add(i);
      }
    }
    if (inAnyCase.size() != 1) {
      throw new Misfit(
          "it has "
              + (inAnyCase.isEmpty() ? "no" : "more than one")
              + " parameter called "
              + name
              + ".");
    }
    return inAnyCase.get(0);
  }
}
