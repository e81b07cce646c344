package io.sparkudf.processor;

import static java.util.stream.Collectors.toSet;

import com.palantir.javapoet.ClassName;
import io.sparkudf.processor.model.Companion;
import io.sparkudf.processor.model.Message;
import io.sparkudf.processor.model.Names;
import io.sparkudf.processor.model.Origin;
import io.sparkudf.processor.model.Registry;
import io.sparkudf.processor.python.PythonNames;
import io.sparkudf.processor.read.AnnotationValues;
import io.sparkudf.processor.read.Annotations;
import io.sparkudf.processor.read.NotYetGenerated;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;

/** Decides where the registry goes. */
final class RegistryLocation {
  private static final String DEFAULT_NAME = "Udfs";

  private RegistryLocation() {}

  /** Returns what {@code @UdfRegistry} says, if one of the candidates has it. */
  static Optional<Registry> chosen(List<Element> candidates, Compilation compilation) {
    List<Element> hosts =
        candidates.stream().filter(each -> Annotations.has(each, Names.UDF_REGISTRY)).toList();
    if (hosts.isEmpty()) {
      return Optional.empty();
    }
    Element host = hosts.get(0);
    for (Element second : hosts.subList(1, hosts.size())) {
      compilation.reporter().at(second).report(Message.SECOND_REGISTRY, host);
    }
    try {
      return chosenOn(host, compilation);
    } catch (NotYetGenerated unresolved) {
      // No processor has generated the constant, so the compiler reports it.
      return Optional.empty();
    }
  }

  private static Optional<Registry> chosenOn(Element host, Compilation compilation) {
    Origin origin = compilation.reporter().at(host);
    AnnotationValues values = Annotations.valuesOf(host, Names.UDF_REGISTRY).orElseThrow();
    String name = values.get("value", String.class);
    if (!SourceVersion.isIdentifier(name) || SourceVersion.isKeyword(name)) {
      origin.report(Message.BAD_REGISTRY_NAME, name);
      return Optional.empty();
    }
    Optional<String> python =
        Optional.of(values.get("python", String.class)).filter(module -> !module.isEmpty());
    if (python.isPresent() && !PythonNames.isModule(python.get())) {
      origin.report(Message.BAD_PYTHON_MODULE, python.get());
      python = Optional.empty();
    }
    String packageName = compilation.elements().getPackageOf(host).getQualifiedName().toString();
    return Optional.of(new Registry(ClassName.get(packageName, name), python));
  }

  /** Returns {@code Udfs}, in the longest package common to the classes. */
  static Optional<Registry> byDefault(List<Companion> companions, Origin origin) {
    Set<String> packages =
        companions.stream().map(companion -> companion.owner().packageName()).collect(toSet());
    String common = packages.stream().reduce(RegistryLocation::commonPackage).orElse("");
    if (common.isEmpty() && packages.size() > 1) {
      origin.report(Message.NO_COMMON_PACKAGE);
      return Optional.empty();
    }
    return Optional.of(new Registry(ClassName.get(common, DEFAULT_NAME)));
  }

  private static String commonPackage(String one, String other) {
    String common = one;
    while (!common.isEmpty() && !(other + ".").startsWith(common + ".")) {
      common = common.substring(0, Math.max(common.lastIndexOf('.'), 0));
    }
    return common;
  }
}
