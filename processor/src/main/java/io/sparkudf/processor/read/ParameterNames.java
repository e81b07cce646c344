package io.sparkudf.processor.read;

import io.sparkudf.processor.model.Names;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import javax.lang.model.element.ExecutableElement;

/** The names of a method's parameters, which a class file need not keep. */
final class ParameterNames {
  private static final Pattern MADE_UP = Pattern.compile("arg\\d+");

  private ParameterNames() {}

  static List<String> of(ExecutableElement method, Scope scope) {
    Optional<List<String>> declared =
        scope
            .valuesOf(method, Names.CONSTRUCTOR_PROPERTIES)
            .map(values -> values.list("value", String.class))
            .filter(names -> names.size() == method.getParameters().size());
    if (declared.isPresent()) {
      return declared.get();
    }
    List<String> shown = method.getParameters().stream().map(Members::nameOf).toList();
    if (shown.stream().noneMatch(ParameterNames::isMadeUp)) {
      return shown;
    }
    return ClassFile.of(method, scope)
        .map(ClassFile.Method::parameterNames)
        .filter(kept -> kept.size() == shown.size())
        .orElse(shown);
  }

  static boolean areLost(ExecutableElement method, Scope scope) {
    return !scope.hasSource().test(method)
        && of(method, scope).stream().anyMatch(ParameterNames::isMadeUp);
  }

  static boolean isMadeUp(String name) {
    return MADE_UP.matcher(name).matches();
  }
}
