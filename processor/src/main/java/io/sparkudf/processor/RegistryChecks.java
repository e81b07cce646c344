package io.sparkudf.processor;

import com.palantir.javapoet.ClassName;
import io.sparkudf.processor.check.Clashes;
import io.sparkudf.processor.model.Companion;
import io.sparkudf.processor.model.Helper;
import io.sparkudf.processor.model.Limits;
import io.sparkudf.processor.model.Message;
import io.sparkudf.processor.model.Names;
import io.sparkudf.processor.model.Origin;
import io.sparkudf.processor.model.PythonFunction;
import io.sparkudf.processor.read.Annotations;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;

/** The mistakes that can be found only by comparing all the classes of a module. */
final class RegistryChecks {
  private final Compilation compilation;

  RegistryChecks(Compilation compilation) {
    this.compilation = compilation;
  }

  /** Returns the companions in their order, without the functions whose names another class has. */
  List<Companion> withoutClashes(List<Companion> companions) {
    Clashes clashes = new Clashes();
    Map<ClassName, Companion> admitted = new HashMap<>();
    // The class that is being compiled comes second, since only it has a line for the error.
    companions.stream()
        .sorted(Comparator.comparing(each -> compilation.hasSource(each.owner().canonicalName())))
        .forEach(
            each ->
                admitted.put(each.owner(), clashes.admit(each, member -> originOf(each, member))));
    return companions.stream().map(each -> admitted.getOrDefault(each.owner(), each)).toList();
  }

  /** Returns whether a registry of this name can forward to all the companions; reports if not. */
  boolean fit(ClassName registry, List<Companion> companions, Origin origin) {
    int mistakesBefore = compilation.reporter().mistakes();
    if (companions.stream().mapToInt(companion -> companion.helpers().size()).sum()
        > Limits.HELPERS_IN_A_REGISTRY) {
      origin.report(Message.TOO_MANY_FUNCTIONS, Limits.HELPERS_IN_A_REGISTRY, "helpers", "modules");
    }
    for (Companion companion : companions) {
      if (!companion.owner().packageName().equals(registry.packageName())) {
        companion.helpers().stream()
            .filter(helper -> !helper.isPublic())
            .map(Helper::sqlName)
            .findFirst()
            .ifPresent(
                name -> originOf(companion).report(Message.HIDDEN_CONSTANT_TYPE, registry, name));
      }
    }
    return compilation.reporter().mistakes() == mistakesBefore;
  }

  /** Returns the functions of the Python module; reports those that Python could not tell apart. */
  List<PythonFunction> python(List<Companion> companions) {
    Map<String, PythonFunction> byName = new LinkedHashMap<>();
    for (Companion companion : companions) {
      for (PythonFunction function : companion.python()) {
        Origin origin = originOf(companion, function.member());
        PythonFunction first = byName.putIfAbsent(function.name(), function);
        if (first != null) {
          origin.report(Message.PYTHON_CLASH, first.sqlName(), function.sqlName(), function.name());
        }
        if (!function.clashingParameters().isEmpty()) {
          origin.report(Message.PYTHON_CLASH, function.clashingParameters().toArray());
        }
      }
    }
    return List.copyOf(byName.values());
  }

  Origin originOf(Companion companion) {
    return compilation.reporter().at(compilation.type(companion.owner().canonicalName()));
  }

  /** Looks for the method only when there is something to report. */
  private Origin originOf(Companion companion, String member) {
    return (message, details) -> {
      TypeElement owner = compilation.type(companion.owner().canonicalName());
      Element element =
          owner.getEnclosedElements().stream()
              .filter(each -> each.getSimpleName().contentEquals(member))
              .filter(
                  each ->
                      Annotations.has(each, Names.SPARK_UDF)
                          || Annotations.has(each, Names.SPARK_AGGREGATE))
              .map(Element.class::cast)
              .findFirst()
              .orElse(owner);
      compilation.reporter().at(element).report(message, details);
    };
  }
}
