package io.sparkudf.processor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static javax.tools.StandardLocation.CLASS_OUTPUT;
import static javax.tools.StandardLocation.SOURCE_OUTPUT;

import com.palantir.javapoet.ClassName;
import io.sparkudf.processor.model.Message;
import io.sparkudf.processor.read.Reporter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Optional;
import javax.annotation.processing.Filer;
import javax.lang.model.element.Element;
import javax.tools.FileObject;
import javax.tools.StandardLocation;

/** The one place that writes files, always through the {@link Filer}, and reads them back. */
final class Output {
  private final Filer filer;
  private final Reporter reporter;

  Output(Filer filer, Reporter reporter) {
    this.filer = filer;
    this.reporter = reporter;
  }

  void writeSource(ClassName name, String source, Element... origins) {
    write(() -> filer.createSourceFile(name.canonicalName(), origins), source);
  }

  /**
   * Writes as {@link #writeSource} does, but the compiler's refusal is no error. Says whether it is
   * written.
   */
  boolean offerSource(ClassName name, String source) {
    Reporter refusals = new Reporter();
    new Output(filer, refusals).writeSource(name, source);
    return refusals.mistakes() == 0;
  }

  void writeResource(String path, String content, Element... origins) {
    write(() -> filer.createResource(CLASS_OUTPUT, "", path, origins), content);
  }

  Optional<String> readResource(String path) {
    return read(CLASS_OUTPUT, path);
  }

  /** Keeps a source for {@link RestoreCompanions}, outside the jar. */
  void writeCopy(ClassName name, String source, Element origin) {
    write(() -> filer.createResource(SOURCE_OUTPUT, "", pathOfCopy(name), origin), source);
  }

  Optional<String> readCopy(ClassName name) {
    return read(SOURCE_OUTPUT, pathOfCopy(name));
  }

  private static String pathOfCopy(ClassName name) {
    return "META-INF/sparkudf/" + name.canonicalName() + ".txt";
  }

  boolean hasClass(ClassName name) {
    return read(CLASS_OUTPUT, pathOf(name) + ".class").isPresent();
  }

  static String pathOf(ClassName name) {
    return name.reflectionName().replace('.', '/');
  }

  private Optional<String> read(StandardLocation location, String path) {
    try (InputStream in = filer.getResource(location, "", path).openInputStream()) {
      return Optional.of(new String(in.readAllBytes(), UTF_8));
    } catch (IOException absent) {
      return Optional.empty();
    }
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
}
