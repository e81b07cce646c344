package io.sparkudf.internal.bind;

import static java.util.stream.Collectors.joining;

import io.sparkudf.internal.spi.Body;
import io.sparkudf.internal.types.Binder;
import io.sparkudf.internal.types.ConversionException;
import io.sparkudf.internal.types.Display;
import io.sparkudf.internal.types.Settings;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/** Chooses the overload that a call's arguments fit best. */
public final class Overloads {
  private Overloads() {}

  /** Throws {@link Misfit} if none fits, or none is best. */
  public static Match choose(SqlFunction function, List<Argument> arguments, Settings settings) {
    List<Match> fitting = fitting(function, arguments, settings);
    dropUnlessAll(fitting, Match::usesDefault);
    dropUnlessAll(fitting, Match::isVariableArity);
    List<Match> rivals = new ArrayList<>(fitting);
    fitting.removeIf(match -> rivals.stream().anyMatch(rival -> rival.avoidsNarrowingOf(match)));
    for (Match candidate : fitting) {
      if (fitting.stream().allMatch(other -> other == candidate || candidate.beats(other))) {
        return candidate;
      }
    }
    // Whichever were chosen, the answer would be the same NULL.
    if (fitting.stream().allMatch(Match::skipsAnUntypedNull)
        && fitting.stream().map(Match::resultType).distinct().count() == 1) {
      return fitting.get(0);
    }
    throw new Misfit(
        fitting.stream()
            .map(candidate -> function.describe(candidate.signature()))
            .collect(
                joining(
                    " and ",
                    typesOf(arguments) + " is ambiguous between ",
                    ". Cast the arguments to choose one.")));
  }

  private static List<Match> fitting(
      SqlFunction function, List<Argument> arguments, Settings settings) {
    List<Match> fitting = new ArrayList<>();
    Set<String> problems = new LinkedHashSet<>();
    for (Body overload : function.overloads()) {
      try {
        Binder binder = new Binder(settings);
        Match match = new Match(function, overload, arguments, binder);
        fitting.add(
            binder.hasMetAVariable() ? new Match(function, overload, arguments, binder) : match);
      } catch (ConversionException e) {
        problems.add(e.describe(settings));
      } catch (Misfit e) {
        problems.add(e.problem());
      }
    }
    if (fitting.isEmpty()) {
      throw new Misfit(
          problems.size() == 1
              ? problems.iterator().next()
              : "no overload takes " + typesOf(arguments) + ": " + String.join(" Or: ", problems));
    }
    return fitting;
  }

  private static void dropUnlessAll(List<Match> fitting, Predicate<Match> isSecondChoice) {
    if (!fitting.stream().allMatch(isSecondChoice)) {
      fitting.removeIf(isSecondChoice);
    }
  }

  private static String typesOf(List<Argument> arguments) {
    return arguments.stream()
        .map(argument -> Display.type(argument.type()))
        .collect(joining(", ", "(", ")"));
  }
}
