package io.sparkudf.processor;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static javax.tools.StandardLocation.CLASS_OUTPUT;
import static javax.tools.StandardLocation.SOURCE_OUTPUT;

import com.palantir.javapoet.ClassName;
import io.sparkudf.processor.model.Names;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import javax.annotation.processing.Filer;
import javax.tools.StandardLocation;

/**
 * What earlier builds left in the output folders. An IDE compiles a few files and shows a processor
 * no others, so we look for them here. Gradle shows them all, and has no previous build to us.
 */
final class PreviousBuild {
  /** How a class file that has one of our annotations refers to it. */
  private static final String OUR_ANNOTATION =
      "L" + Names.SPARK_UDF.packageName().replace('.', '/') + "/";

  private static final String CLASS = ".class";

  private final Optional<Path> classes;
  private final Optional<Path> sources;

  PreviousBuild(Compilation compilation) throws IOException {
    Filer filer = compilation.environment().getFiler();
    classes = compilation.isGradle() ? Optional.empty() : folder(filer, CLASS_OUTPUT);
    sources = compilation.isGradle() ? Optional.empty() : folder(filer, SOURCE_OUTPUT);
  }

  /** The filer cannot list a folder, but tells where a file would go. This one is never opened. */
  private static Optional<Path> folder(Filer filer, StandardLocation location) throws IOException {
    URI uri = filer.createResource(location, "", location.name()).toUri();
    return "file".equals(uri.getScheme())
        ? Optional.ofNullable(Path.of(uri).getParent()).filter(Files::isDirectory)
        : Optional.empty();
  }

  /**
   * Returns the top-level classes, and each {@code package-info}, that may hold one of our
   * annotations.
   */
  Set<String> annotatedClasses(Predicate<String> isBeingCompiled) throws IOException {
    Set<String> found = new TreeSet<>();
    if (classes.isEmpty()) {
      return found;
    }
    Set<String> names = new HashSet<>();
    for (String file : filesUnder(classes.get())) {
      if (file.endsWith(CLASS)) {
        names.add(file.substring(0, file.length() - CLASS.length()).replace('/', '.'));
      }
    }
    for (String name : names) {
      String topLevel = topLevelOf(name, names);
      Path file = classes.get().resolve(name.replace('.', '/') + CLASS);
      if (!found.contains(topLevel)
          && !isBeingCompiled.test(topLevel)
          && Files.readString(file, ISO_8859_1).contains(OUR_ANNOTATION)) {
        found.add(topLevel);
      }
    }
    return found;
  }

  /** A top-level class may have a {@code $} in its name too. */
  private static String topLevelOf(String binaryName, Set<String> names) {
    for (int end = binaryName.indexOf('$'); end >= 0; end = binaryName.indexOf('$', end + 1)) {
      if (names.contains(binaryName.substring(0, end))) {
        return binaryName.substring(0, end);
      }
    }
    return binaryName;
  }

  boolean hasClass(ClassName name) {
    return existing(classes, Output.pathOf(name) + CLASS).isPresent();
  }

  Optional<String> source(ClassName name) throws IOException {
    Optional<Path> file = existing(sources, Output.pathOf(name) + ".java");
    return file.isEmpty()
        ? Optional.empty()
        : Optional.of(Files.readString(file.get(), ISO_8859_1));
  }

  /** Deletes a generated class: its source, and its class files. */
  void delete(ClassName name) throws IOException {
    String stem = Output.pathOf(name);
    delete(sources, "", file -> file.equals(stem + ".java"));
    delete(classes, "", file -> file.equals(stem + CLASS) || file.startsWith(stem + "$"));
  }

  void deleteResources(String folder, Predicate<String> isStale) throws IOException {
    delete(classes, folder, isStale);
  }

  private static void delete(Optional<Path> root, String folder, Predicate<String> isStale)
      throws IOException {
    Optional<Path> found = existing(root, folder);
    if (found.isPresent()) {
      for (String file : filesUnder(found.get())) {
        if (isStale.test(folder + file)) {
          Files.delete(found.get().resolve(file));
        }
      }
    }
  }

  private static Optional<Path> existing(Optional<Path> root, String path) {
    return root.map(folder -> folder.resolve(path)).filter(Files::exists);
  }

  private static List<String> filesUnder(Path root) throws IOException {
    try (Stream<Path> files = Files.walk(root)) {
      return files
          .filter(Files::isRegularFile)
          .map(file -> root.relativize(file).toString().replace(File.separatorChar, '/'))
          .toList();
    }
  }
}
