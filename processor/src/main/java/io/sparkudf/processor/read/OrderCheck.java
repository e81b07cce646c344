package io.sparkudf.processor.read;

import io.sparkudf.processor.model.Message;
import io.sparkudf.processor.model.Origin;
import io.sparkudf.processor.model.Parameter;
import io.sparkudf.processor.model.Udf;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Checks the {@code order} of an annotation against the parameters that it arranges. */
final class OrderCheck {
  private OrderCheck() {}

  /**
   * Returns the functions of one annotation, which for an aggregate are one for each {@code add},
   * or none, once the first mistake is reported.
   */
  static List<Udf> admit(List<Udf> udfs, Origin origin) {
    if (udfs.isEmpty() || udfs.get(0).options().order().isEmpty()) {
      return udfs;
    }
    Set<String> names = new LinkedHashSet<>();
    udfs.forEach(udf -> names.addAll(namesOf(udf.constants())));
    udfs.forEach(udf -> names.addAll(namesOf(udf.declaredColumns())));
    Optional<String> mistake =
        wrongName(udfs.get(0).options().order(), names)
            .or(() -> udfs.stream().flatMap(udf -> misplaced(udf).stream()).findFirst());
    mistake.ifPresent(what -> origin.report(Message.BAD_ORDER, what, String.join(", ", names)));
    return mistake.isEmpty() ? udfs : List.of();
  }

  private static Optional<String> wrongName(List<String> order, Set<String> names) {
    Set<String> seen = new HashSet<>();
    for (String name : order) {
      if (!names.contains(name)) {
        return Optional.of("has \"" + name + "\", which is no parameter");
      }
      if (!seen.add(name)) {
        return Optional.of("has " + name + " twice");
      }
    }
    return names.stream().filter(name -> !seen.contains(name)).findFirst().map("lacks "::concat);
  }

  private static Optional<String> misplaced(Udf udf) {
    List<String> columns = namesOf(udf.declaredColumns());
    Optional<String> shared =
        namesOf(udf.constants()).stream().filter(columns::contains).findFirst();
    if (shared.isPresent()) {
      return Optional.of(
          "cannot tell the constant " + shared.get() + " from the column of that name");
    }
    List<String> all = namesOf(udf.parameters());
    return udf.varargs() && !last(all).equals(last(columns))
        ? Optional.of("has " + last(all) + " after the varargs " + last(columns))
        : Optional.empty();
  }

  private static List<String> namesOf(List<Parameter> parameters) {
    return parameters.stream().map(Parameter::name).toList();
  }

  private static String last(List<String> names) {
    return names.get(names.size() - 1);
  }
}
