package io.sparkudf.processor;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.palantir.javapoet.ClassName;
import io.sparkudf.processor.model.Companion;
import io.sparkudf.processor.model.Message;
import io.sparkudf.processor.model.Names;
import io.sparkudf.processor.model.Origin;
import io.sparkudf.processor.model.Registry;
import io.sparkudf.processor.python.PythonModuleWriter;
import io.sparkudf.processor.read.Reporter;
import io.sparkudf.processor.write.RegistryWriter;
import io.sparkudf.processor.write.StatementWriter;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/** Gathers, checks and writes the registry, once all companions exist and no more can come. */
final class WriteRegistry implements Step {
  private static final String SERVICES = "META-INF/services/" + Names.PROVIDER.canonicalName();
  private static final String RENAME = "the registry, with @UdfRegistry";

  private final Compilation compilation;
  private final Reporter reporter;
  private final ModuleContents contents;
  private final RegistryChecks checks;
  private @Nullable PreviousBuild previous;
  private boolean isWritten;

  WriteRegistry(Compilation compilation) {
    this.compilation = compilation;
    this.reporter = compilation.reporter();
    this.contents = new ModuleContents(compilation);
    this.checks = new RegistryChecks(compilation);
  }

  @Override
  public void process(Round round) {
    if (isWritten) {
      for (TypeElement late : round.owners()) {
        reporter.at(late).report(Message.LATE_FUNCTION, late);
      }
      return;
    }
    try {
      contents.add(round);
      if (previous == null) {
        previous = new PreviousBuild(compilation);
        contents.addCompiled(previous.annotatedClasses(compilation::hasSource));
      }
      if (round.isLast() || isDue(round)) {
        Optional<List<Companion>> companions = contents.companions();
        if (companions.isPresent()) {
          update(checks.withoutClashes(companions.get()), previous);
        }
      }
    } catch (IOException e) {
      reporter.at(null).report(Message.REBUILD, e);
    }
  }

  /**
   * Another processor may generate a function from any class that a round brings, so the registry
   * waits for a round without one. That cannot be the last, whose classes cannot be imported.
   */
  private boolean isDue(Round round) {
    if (contents.isEmpty() || !contents.isSettled()) {
      return false;
    }
    Optional<Element> brought =
        Stream.<Element>concat(round.types().stream(), round.packages().stream()).findFirst();
    return brought.isEmpty() || !compilation.requestRound(brought.get());
  }

  private void update(List<Companion> companions, PreviousBuild previous) throws IOException {
    isWritten = true;

    Origin origin =
        companions.isEmpty()
            ? reporter.at(null)
            : checks.originOf(companions.get(companions.size() - 1));
    Optional<Registry> registry = place(companions, origin);
    contents.requireReadable(registry.map(Registry::name));
    if (reporter.mistakes() == 0) {
      deleteStale(companions, previous);
    }
    if (registry.isPresent()
        && isAvailable(registry.get().name(), previous, origin)
        && checks.fit(registry.get().name(), companions, origin)) {
      write(registry.get(), companions, previous);
    }
  }

  private void deleteStale(List<Companion> companions, PreviousBuild previous) throws IOException {
    Set<ClassName> names = companions.stream().map(Companion::name).collect(toSet());
    for (ClassName left : contents.leftCompanions()) {
      if (!names.contains(left)) {
        previous.delete(left);
      }
    }
    Set<String> metadata =
        companions.stream().map(companion -> Metadata.pathOf(companion.owner())).collect(toSet());
    previous.deleteResources(Metadata.FOLDER, file -> !metadata.contains(file));
    if (companions.isEmpty()) {
      previous.deleteResources("META-INF/", Set.of(SERVICES, StatementWriter.PATH)::contains);
    }
  }

  /** A module without functions has no registry, unless classes may still refer to its last one. */
  private Optional<Registry> place(List<Companion> companions, Origin origin) {
    Optional<Registry> chosen = RegistryLocation.chosen(contents.hosts(), compilation);
    if (companions.isEmpty()) {
      return contents.leftRegistries().stream()
          .findFirst()
          .map(left -> chosen.orElse(new Registry(left)));
    }
    return chosen.or(() -> RegistryLocation.byDefault(companions, origin));
  }

  private boolean isAvailable(ClassName name, PreviousBuild previous, Origin origin)
      throws IOException {
    for (ClassName left : contents.leftRegistries()) {
      if (!left.equals(name)) {
        origin.report(
            Message.REBUILD, "it moves to " + name + ", and " + left + " would stay behind");
        return false;
      }
    }
    if (!compilation.isFree(name, origin, RENAME)) {
      return false;
    }
    if (compilation.exists(name.nestedClass(Companion.PROVIDER))) {
      origin.report(Message.CLASS_NAME_TAKEN, name, RENAME);
      return false;
    }
    if (compilation.exists(name) && !previous.hasClass(name) && previous.source(name).isEmpty()) {
      origin.report(Message.HIDDEN_REGISTRY, name);
      return false;
    }
    return true;
  }

  private void write(Registry registry, List<Companion> companions, PreviousBuild previous)
      throws IOException {
    Output output = compilation.output();
    String source = RegistryWriter.source(registry.name(), companions, compilation::exists);
    if (previous.source(registry.name()).equals(Optional.of(source))) {
      // The Eclipse compiler's command line refuses a class that is on the class path already.
      output.offerSource(registry.name(), source);
    } else {
      output.writeSource(registry.name(), source);
    }
    output.writeResource(
        SERVICES,
        companions.stream().map(c -> c.provider().reflectionName() + "\n").collect(joining()));
    output.writeResource(StatementWriter.PATH, StatementWriter.script(companions));
    if (registry.python().isPresent()) {
      output.writeResource(
          registry.python().get() + ".py",
          PythonModuleWriter.source(registry.name(), checks.python(companions)));
    }
  }
}
