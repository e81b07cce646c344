package io.sparkudf.internal.direct;

import io.sparkudf.internal.conversion.Member;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Assigns a call's positional and named arguments to parameters. */
final class ArgumentOrder {
  private ArgumentOrder() {}

  /** For each parameter, the positions of its arguments: one, or any number for varargs. */
  static List<List<Integer>> assign(
      List<Member> parameters, boolean varargs, @Nullable String[] names) {
    List<List<Integer>> assigned = new ArrayList<>();
    parameters.forEach(parameter -> assigned.add(new ArrayList<>()));
    int fixed = parameters.size() - (varargs ? 1 : 0);
    boolean anyNamed = false;
    for (int i = 0; i < names.length; i++) {
      String name = names[i];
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
        throw new Misfit(wrongCount(fixed, false, names.length) + ".");
      }
    }
    for (int i = 0; i < fixed; i++) {
      if (assigned.get(i).isEmpty()) {
        throw new Misfit(
            wrongCount(fixed, varargs, names.length)
                + ": parameter "
                + parameters.get(i).name()
                + " is missing.");
      }
    }
    return assigned;
  }

  private static String wrongCount(int wanted, boolean orMore, int given) {
    String noun = orMore ? " or more arguments" : wanted == 1 ? " argument" : " arguments";
    return "it takes " + wanted + noun + ", but was given " + given;
  }

  /** In any letter case, unless two parameters differ in nothing else. */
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
