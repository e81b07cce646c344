package io.sparkudf.processor;

import com.palantir.javapoet.ClassName;
import io.sparkudf.processor.check.Clashes;
import io.sparkudf.processor.check.HelperPlan;
import io.sparkudf.processor.model.Companion;
import io.sparkudf.processor.model.Limits;
import io.sparkudf.processor.model.Message;
import io.sparkudf.processor.model.Origin;
import io.sparkudf.processor.model.Registry;
import io.sparkudf.processor.model.Udf;
import io.sparkudf.processor.read.Reporter;
import io.sparkudf.processor.read.UdfReader;
import io.sparkudf.processor.write.CompanionWriter;
import io.sparkudf.processor.write.RegistryWriter;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;

/** What the rounds of one compilation have found, up to the registry that sums it up. */
final class Compilation {
  private final ProcessingEnvironment environment;
  private final Elements elements;
  private final Reporter reporter;
  private final Output output;
  private final Index index;
  private final Placement placement;
  private final Leftovers leftovers;
  private final Clashes clashes = new Clashes();
  private final Map<String, Companion> companions = new TreeMap<>();
  private final Optional<Registry> lastRegistry;
  private boolean changed;
  private boolean registryWritten;

  /** {@code isBeingCompiled} tells the classes whose source the first round has. */
  Compilation(
      ProcessingEnvironment environment, Reporter reporter, Predicate<ClassName> isBeingCompiled) {
    this.environment = environment;
    this.elements = environment.getElementUtils();
    this.reporter = reporter;
    this.output = new Output(environment.getFiler(), reporter);
    this.index = new Index(output, elements, reporter);
    this.placement = new Placement(elements, output, reporter);
    this.leftovers = new Leftovers(output, elements, reporter, isBeingCompiled);
    this.lastRegistry = index.lastRegistry();
    Index.Earlier earlier = index.readEarlier(isBeingCompiled);
    changed = earlier.anyGone();
    for (Companion companion : earlier.companions()) {
      clashes.addCompiled(companion, reporter.at(null));
      companions.put(companion.owner().canonicalName(), companion);
    }
  }

  void considerRegistry(Element element) {
    placement.consider(element);
  }

  /** Reads, checks and writes one class, and says whether it wrote. Throws {@link NotYet}. */
  boolean addClass(TypeElement type, Predicate<Element> hasSource, boolean lombokMayFollow) {
    if (registryWritten && reporter.mistakes() == 0) {
      reporter.at(type).report(Message.LATE_FUNCTION, type);
    }
    List<Udf> udfs =
        clashes.admit(
            new UdfReader(type, environment, reporter, hasSource, lombokMayFollow).read());
    List<HelperPlan> plans = HelperPlan.of(udfs);
    Companion companion =
        new Companion(
            ClassName.get(type),
            udfs.stream()
                .flatMap(udf -> udf.sqlNames().stream())
                .collect(Collectors.toCollection(TreeSet::new)),
            plans.stream().map(HelperPlan::helper).toList());
    if (!placement.isFree(companion.name(), reporter.at(type), type.getSimpleName().toString())) {
      return false;
    }
    // Also after mistakes, so that the code which uses it adds no errors of its own.
    Predicate<String> isInDefaultPackage =
        name -> companion.owner().packageName().isEmpty() && elements.getTypeElement(name) != null;
    output.writeSource(
        companion.name(),
        new CompanionWriter(companion, udfs, plans, isInDefaultPackage).source(),
        type);
    if (reporter.mistakes() == 0) {
      index.add(companion, type);
    }
    companions.put(companion.owner().canonicalName(), companion);
    changed = true;
    return true;
  }

  /** Writes the registry, unless it is written or would be as the last build left it. */
  void writeRegistry() {
    if (registryWritten) {
      return;
    }
    lastRegistry.ifPresent(placement::recall);
    List<Companion> all = List.copyOf(companions.values());
    if (reporter.mistakes() == 0) {
      changed |= leftovers.clear(all);
    }
    Optional<ClassName> leftBehind = lastRegistry.map(Registry::name).filter(output::hasClass);
    if (all.isEmpty() && leftBehind.isEmpty()) {
      lastRegistry.ifPresent(last -> index.removeRegistry());
      return;
    }
    Origin origin = all.isEmpty() ? reporter.at(null) : originOf(all.get(all.size() - 1));
    Optional<Registry> place =
        all.isEmpty() && !placement.isChosen() ? lastRegistry : placement.place(all, origin);
    if (place.isPresent()
        && !changed
        && place.equals(lastRegistry)
        && index.isRegistryOf(all)
        && elements.getTypeElement(place.get().name().canonicalName()) != null) {
      return;
    }
    registryWritten = true;
    if (place.isPresent() && canWrite(place.get().name(), leftBehind, all, origin)) {
      output.writeSource(place.get().name(), RegistryWriter.source(place.get().name(), all));
      if (reporter.mistakes() == 0) {
        index.setRegistry(place.get(), all);
      }
    }
  }

  private boolean canWrite(
      ClassName name, Optional<ClassName> leftBehind, List<Companion> all, Origin origin) {
    int mistakesBefore = reporter.mistakes();
    if (leftBehind.isPresent() && !leftBehind.get().equals(name)) {
      origin.report(
          Message.REBUILD,
          "it moves to " + name + ", and " + leftBehind.get() + " would stay behind");
    } else if (all.stream().anyMatch(companion -> companion.name().equals(name))) {
      origin.report(Message.CLASS_NAME_TAKEN, name, "the registry, with @UdfRegistry");
    } else if (placement.isFree(name, origin, "the registry, with @UdfRegistry")
        && placement.isAnotherModules(name)) {
      origin.report(Message.HIDDEN_REGISTRY, name);
    }
    if (all.size() > Limits.CLASSES_IN_A_REGISTRY) {
      origin.report(
          Message.TOO_MANY_FUNCTIONS,
          Limits.CLASSES_IN_A_REGISTRY,
          "classes with functions",
          "modules");
    } else if (all.stream().mapToInt(companion -> companion.helpers().size()).sum()
        > Limits.HELPERS_IN_A_REGISTRY) {
      origin.report(Message.TOO_MANY_FUNCTIONS, Limits.HELPERS_IN_A_REGISTRY, "helpers", "modules");
    }
    for (Companion companion : all) {
      if (!companion.owner().packageName().equals(name.packageName())) {
        companion.helpers().stream()
            .filter(helper -> !helper.isPublic())
            .findFirst()
            .ifPresent(
                helper ->
                    originOf(companion)
                        .report(Message.HIDDEN_CONSTANT_TYPE, name, helper.sqlName()));
      }
    }
    return reporter.mistakes() == mistakesBefore;
  }

  private Origin originOf(Companion companion) {
    return reporter.at(elements.getTypeElement(companion.owner().canonicalName()));
  }
}
