package io.sparkudf.processor;

import com.palantir.javapoet.ClassName;
import io.sparkudf.processor.model.Companion;
import io.sparkudf.processor.model.Limits;
import io.sparkudf.processor.model.Message;
import io.sparkudf.processor.model.Names;
import io.sparkudf.processor.read.Annotations;
import io.sparkudf.processor.read.Languages;
import io.sparkudf.processor.read.Reporter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;

/** The annotated classes and packages of a module, whether they are being compiled or not. */
final class ModuleContents {
  private static final String PACKAGE_INFO = ".package-info";

  private final Compilation compilation;
  private final Elements elements;
  private final Set<String> packages = new TreeSet<>();
  private final Set<String> hosts = new TreeSet<>();
  private final Set<String> owners = new TreeSet<>();
  private final Set<String> justGenerated = new HashSet<>();
  private final List<ClassName> leftCompanions = new ArrayList<>();
  private final List<ClassName> leftRegistries = new ArrayList<>();
  private final Set<String> unreadable = new TreeSet<>();

  ModuleContents(Compilation compilation) {
    this.compilation = compilation;
    this.elements = compilation.elements();
  }

  void add(Round round) {
    round.packages().forEach(each -> packages.add(each.getQualifiedName().toString()));
    round.types().forEach(this::add);
    round.generated().forEach(type -> justGenerated.add(type.getQualifiedName().toString()));
  }

  /** Adds the top-level classes that an earlier build left. */
  void addCompiled(Collection<String> names) {
    for (String name : names) {
      if (name.endsWith(PACKAGE_INFO)) {
        packages.add(name.substring(0, name.length() - PACKAGE_INFO.length()));
        continue;
      }
      TypeElement type = elements.getTypeElement(name);
      if (type == null) {
        // With a $, it is nested in a class that has been deleted.
        if (!name.contains("$")) {
          unreadable.add(name);
        }
      } else if (Owners.isGenerated(type)) {
        boolean isCompanion = elements.getTypeElement(name + "." + Companion.PROVIDER) != null;
        (isCompanion ? leftCompanions : leftRegistries).add(ClassName.get(type));
      } else if (!Languages.isJava(type)) {
        if (Owners.withNested(List.of(type)).anyMatch(compilation::isOwner)) {
          compilation.reporter().at(null).report(Message.NOT_JAVA, name);
        }
      } else {
        Owners.withNested(List.of(type)).forEach(this::add);
      }
    }
  }

  private void add(TypeElement type) {
    String name = type.getQualifiedName().toString();
    if (compilation.isOwner(type)) {
      owners.add(name);
    }
    if (Annotations.has(type, Names.UDF_REGISTRY)) {
      hosts.add(name);
    }
  }

  List<ClassName> leftCompanions() {
    return leftCompanions;
  }

  List<ClassName> leftRegistries() {
    return leftRegistries;
  }

  /** Returns the packages and classes that may have {@code @UdfRegistry}. */
  List<Element> hosts() {
    Stream<PackageElement> known =
        packages.stream().map(elements::getPackageElement).filter(Objects::nonNull);
    return Stream.<Element>concat(known, hosts.stream().map(compilation::type)).toList();
  }

  /** Returns whether there is neither a function nor an earlier build's registry. */
  boolean isEmpty() {
    return owners.isEmpty() && leftRegistries.isEmpty();
  }

  /** Returns whether every owner has its companion by now. */
  boolean isSettled() {
    return owners.stream().allMatch(this::hasCompanion);
  }

  private boolean hasCompanion(String owner) {
    String companion = Companion.nameFor(ClassName.get(compilation.type(owner))).canonicalName();
    return compilation.hasSource(owner)
        ? justGenerated.contains(companion)
        : elements.getTypeElement(companion) != null;
  }

  /**
   * Returns a companion for each owner, in the order of their names, or empty if they cannot be
   * read.
   */
  Optional<List<Companion>> companions() {
    Reporter reporter = compilation.reporter();
    if (owners.size() > Limits.CLASSES_IN_A_REGISTRY) {
      reporter
          .at(compilation.type(Collections.max(owners)))
          .report(
              Message.TOO_MANY_FUNCTIONS,
              Limits.CLASSES_IN_A_REGISTRY,
              "classes with functions",
              "modules");
      return Optional.empty();
    }

    List<Companion> companions = new ArrayList<>();
    for (String name : owners) {
      TypeElement owner = compilation.type(name);
      if (!compilation.hasSource(owner)) {
        fromMetadata(ClassName.get(owner)).ifPresent(companions::add);
        continue;
      }
      // The step that writes the companion reports a missing type and a crash.
      try {
        compilation.companionOf(owner).ifPresent(companions::add);
      } catch (RuntimeException failure) {
        if (hasCompanion(name)) {
          throw failure;
        }
        return Optional.empty();
      }
    }
    return Optional.of(companions);
  }

  /**
   * Reports a class in the output that may have functions, but that the compiler does not show. One
   * that this compilation replaces does not matter, and {@code registry} is about to be replaced.
   */
  void requireReadable(Optional<ClassName> registry) {
    unreadable.stream()
        .filter(name -> !compilation.hasSource(name) && !justGenerated.contains(name))
        .filter(name -> !registry.map(ClassName::canonicalName).equals(Optional.of(name)))
        .findFirst()
        .ifPresent(
            name ->
                compilation
                    .reporter()
                    .at(null)
                    .report(Message.REBUILD, name + " is not on the class path"));
  }

  private Optional<Companion> fromMetadata(ClassName owner) {
    ClassName name = Companion.nameFor(owner);
    TypeElement compiled = elements.getTypeElement(name.canonicalName());
    Optional<Companion> companion =
        compiled == null
            ? Optional.empty()
            : compilation
                .output()
                .readResource(Metadata.pathOf(owner))
                .flatMap(text -> Metadata.parse(text, owner, compiled, elements));
    if (companion.isEmpty()) {
      compilation
          .reporter()
          .at(null)
          .report(
              Message.REBUILD,
              name + ", or the metadata of " + owner + ", is missing or out of date");
    }
    return companion;
  }
}
