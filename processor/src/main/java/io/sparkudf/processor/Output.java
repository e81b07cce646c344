package io.sparkudf.processor;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.palantir.javapoet.ClassName;
import io.sparkudf.processor.model.Message;
import io.sparkudf.processor.read.Reporter;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.annotation.processing.Filer;
import javax.lang.model.element.Element;
import javax.tools.FileObject;
import javax.tools.StandardLocation;
import org.jspecify.annotations.Nullable;

/**
 * The compilation's output: the one place that writes files, and what an earlier build left there.
 */
final class Output {
  private final Filer filer;
  private final Reporter reporter;

  /** Null if the output is not on disk, and so has no past. */
  private final @Nullable Path classes;

  Output(Filer filer, Reporter reporter) {
    this.filer = filer;
    this.reporter = reporter;
    this.classes = findClassOutput(filer);
  }

  /** The filer cannot list a folder, but tells where a file would go. This one is never opened. */
  private static @Nullable Path findClassOutput(Filer filer) {
    try {
      URI uri = filer.createResource(StandardLocation.CLASS_OUTPUT, "", "sparkudf").toUri();
      return "file".equals(uri.getScheme()) ? Paths.get(uri).getParent() : null;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  void writeSource(ClassName name, String source, Element... origins) {
    write(() -> filer.createSourceFile(name.canonicalName(), origins), source);
  }

  void writeResource(String path, String content, Element... origins) {
    write(() -> filer.createResource(StandardLocation.CLASS_OUTPUT, "", path, origins), content);
  }

  private interface Creator {
    FileObject create() throws IOException;
  }

  private void write(Creator creator, String content) {
    try (OutputStream out = creator.create().openOutputStream()) {
      out.write(content.getBytes(UTF_8));
    } catch (IOException e) {
      reporter.at(null).report(Message.REBUILD, String.valueOf(e.getMessage()));
    }
  }

  boolean hasClass(ClassName name) {
    return classes != null
        && Files.exists(classes.resolve(name.reflectionName().replace('.', '/') + ".class"));
  }

  /** Whether an earlier build of this module generated a class's source. */
  boolean hasSource(ClassName name) {
    try {
      filer
          .getResource(
              StandardLocation.SOURCE_OUTPUT, name.packageName(), name.simpleName() + ".java")
          .openInputStream()
          .close();
      return true;
    } catch (IOException absent) {
      return false;
    }
  }

  void deleteSource(ClassName name) {
    if (!hasSource(name)) {
      return;
    }
    try {
      URI uri =
          filer
              .getResource(
                  StandardLocation.SOURCE_OUTPUT, name.packageName(), name.simpleName() + ".java")
              .toUri();
      if ("file".equals(uri.getScheme())) {
        Files.deleteIfExists(Paths.get(uri));
      }
    } catch (IOException e) {
      reporter.at(null).report(Message.REBUILD, e);
    }
  }

  /** The paths of the class files that are in the output already. */
  List<String> classFiles() {
    Path root = classes;
    if (root == null || !Files.isDirectory(root)) {
      return List.of();
    }
    try (Stream<Path> files = Files.walk(root)) {
      return files
          .map(file -> root.relativize(file).toString().replace(File.separatorChar, '/'))
          .filter(file -> file.endsWith(".class"))
          .sorted()
          .toList();
    } catch (IOException | UncheckedIOException e) {
      reporter.at(null).report(Message.REBUILD, e);
      return List.of();
    }
  }

  /** The resources in a folder, by path. */
  Map<String, String> readResources(String folder) {
    Map<String, String> contents = new TreeMap<>();
    if (classes != null && Files.isDirectory(classes.resolve(folder))) {
      try (Stream<Path> files = Files.list(classes.resolve(folder))) {
        for (Path file : files.filter(Files::isRegularFile).toList()) {
          contents.put(folder + file.getFileName(), Files.readString(file));
        }
      } catch (IOException e) {
        reporter.at(null).report(Message.REBUILD, e);
      }
    }
    return contents;
  }

  void deleteResource(String path) {
    try {
      if (classes != null) {
        Files.deleteIfExists(classes.resolve(path));
      }
    } catch (IOException e) {
      reporter.at(null).report(Message.REBUILD, e);
    }
  }
}
