package io.sparkudf.processor;

import static java.util.stream.Collectors.toSet;

import com.palantir.javapoet.ClassName;
import io.sparkudf.processor.model.Companion;
import io.sparkudf.processor.model.Message;
import io.sparkudf.processor.model.Names;
import io.sparkudf.processor.read.Annotations;
import io.sparkudf.processor.read.Reporter;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.Elements;

/**
 * The companions that an earlier build left in the output, and that the registry is about to leave
 * out. Either their functions are gone, or this build would lose them.
 */
final class Leftovers {
  private static final String PROVIDER_FILE = "$" + Companion.PROVIDER + ".class";

  private final Output output;
  private final Elements elements;
  private final Reporter reporter;
  private final Predicate<ClassName> isBeingCompiled;

  Leftovers(
      Output output, Elements elements, Reporter reporter, Predicate<ClassName> isBeingCompiled) {
    this.output = output;
    this.elements = elements;
    this.reporter = reporter;
    this.isBeingCompiled = isBeingCompiled;
  }

  /** Deletes those whose functions are gone, and says whether it did; reports the others. */
  boolean clear(Collection<Companion> kept) {
    Set<ClassName> keptNames = kept.stream().map(Companion::name).collect(toSet());
    List<String> files = output.classFiles();
    boolean deleted = false;
    for (String file : files) {
      if (!file.endsWith(PROVIDER_FILE)) {
        continue;
      }
      String stem = file.substring(0, file.length() - PROVIDER_FILE.length());
      ClassName companion = classAt(stem);
      if (keptNames.contains(companion) || !isGenerated(companion)) {
        continue;
      }
      Optional<ClassName> owner = ownerOf(companion, files);
      if (owner.isPresent() && !isBeingCompiled.test(owner.get())) {
        reporter
            .at(null)
            .report(Message.REBUILD, "the functions of " + owner.get() + " are not on record");
      } else {
        // Left there, its source would break the next build, and its class would hide the loss.
        output.deleteSource(companion);
        files.stream()
            .filter(other -> other.equals(stem + ".class") || other.startsWith(stem + "$"))
            .forEach(output::deleteResource);
        deleted = true;
      }
    }
    return deleted;
  }

  private boolean isGenerated(ClassName name) {
    TypeElement type = elements.getTypeElement(name.canonicalName());
    return type != null && Annotations.has(type, Names.GENERATED);
  }

  /**
   * A companion's name does not tell {@code Outer_Inner} from {@code Outer.Inner}; the files do.
   */
  private Optional<ClassName> ownerOf(ClassName companion, List<String> files) {
    return files.stream()
        .map(file -> classAt(file.substring(0, file.length() - ".class".length())))
        .flatMap(type -> Stream.of(type, asNested(type)))
        .filter(type -> Companion.nameFor(type).equals(companion))
        .filter(type -> output.hasClass(type.topLevelClassName()))
        .findFirst();
  }

  private static ClassName classAt(String stem) {
    int slash = stem.lastIndexOf('/');
    return ClassName.get(
        stem.substring(0, Math.max(slash, 0)).replace('/', '.'), stem.substring(slash + 1));
  }

  private static ClassName asNested(ClassName type) {
    String[] names = type.simpleName().split("\\$", -1);
    return ClassName.get(type.packageName(), names[0], Arrays.copyOfRange(names, 1, names.length));
  }
}
