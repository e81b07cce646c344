package io.sparkudf.processor;

import static java.util.stream.Collectors.toSet;

import com.palantir.javapoet.ClassName;
import io.sparkudf.processor.model.Companion;
import io.sparkudf.processor.model.Message;
import io.sparkudf.processor.model.Names;
import io.sparkudf.processor.model.Origin;
import io.sparkudf.processor.model.Registry;
import io.sparkudf.processor.read.Annotations;
import io.sparkudf.processor.read.Reporter;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;
import org.jspecify.annotations.Nullable;

/** Decides where the registry goes, and whether a generated class may take its name. */
final class Placement {
  private static final String DEFAULT_NAME = "Udfs";

  private final Elements elements;
  private final Output output;
  private final Reporter reporter;
  private @Nullable Registry chosen;

  Placement(Elements elements, Output output, Reporter reporter) {
    this.elements = elements;
    this.output = output;
    this.reporter = reporter;
  }

  boolean isChosen() {
    return chosen != null;
  }

  /** Takes the place that an element's {@code @UdfRegistry} gives, if it has one. */
  void consider(Element element) {
    Optional<Map<String, Object>> values = Annotations.valuesOf(element, Names.UDF_REGISTRY);
    String host = element.toString();
    if (values.isEmpty() || (chosen != null && chosen.placedBy().equals(host))) {
      return;
    }
    String name = values.get().getOrDefault("value", DEFAULT_NAME).toString();
    if (chosen != null) {
      reporter.at(element).report(Message.SECOND_REGISTRY, chosen.placedBy());
    } else if (!SourceVersion.isIdentifier(name) || SourceVersion.isKeyword(name)) {
      reporter.at(element).report(Message.BAD_REGISTRY_NAME, name);
    } else {
      chosen =
          new Registry(
              ClassName.get(elements.getPackageOf(element).getQualifiedName().toString(), name),
              host);
    }
  }

  /** The annotated class or package of the last build may not be among the files of this one. */
  void recall(Registry last) {
    if (last.placedBy().isEmpty()) {
      return;
    }
    String packageName = last.name().packageName();
    Element host =
        last.placedBy().equals(packageName)
            ? elements.getPackageElement(packageName)
            : elements.getTypeElement(last.placedBy());
    if (host != null) {
      consider(host);
    }
  }

  /** The chosen place, or else the longest package common to the classes. */
  Optional<Registry> place(List<Companion> companions, Origin origin) {
    if (chosen != null) {
      return Optional.of(chosen);
    }
    Set<String> packages =
        companions.stream().map(companion -> companion.owner().packageName()).collect(toSet());
    String common = packages.stream().reduce(Placement::commonPackage).orElse("");
    if (common.isEmpty() && packages.size() > 1) {
      origin.report(Message.NO_COMMON_PACKAGE);
      return Optional.empty();
    }
    return Optional.of(new Registry(ClassName.get(common, DEFAULT_NAME), ""));
  }

  private static String commonPackage(String one, String other) {
    String common = one;
    while (!common.isEmpty() && !(other + ".").startsWith(common + ".")) {
      common = common.substring(0, Math.max(common.lastIndexOf('.'), 0));
    }
    return common;
  }

  /** Whether no class of the user's has a name; {@code remedy} ends the message if one has. */
  boolean isFree(ClassName name, Origin origin, String remedy) {
    TypeElement existing = elements.getTypeElement(name.canonicalName());
    if (existing != null && !Annotations.has(existing, Names.GENERATED)) {
      origin.report(Message.CLASS_NAME_TAKEN, name, remedy);
      return false;
    }
    return true;
  }

  /** Whether the name is that of a registry which another compilation generated. */
  boolean isAnotherModules(ClassName name) {
    return elements.getTypeElement(name.canonicalName()) != null
        && !output.hasClass(name)
        && !output.hasSource(name);
  }
}
