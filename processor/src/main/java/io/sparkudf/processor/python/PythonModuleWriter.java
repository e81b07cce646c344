package io.sparkudf.processor.python;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.ClassName;
import io.sparkudf.processor.model.PythonFunction;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;

/** Writes the Python module: the user's functions, and the code that they share. */
public final class PythonModuleWriter {
  private PythonModuleWriter() {}

  public static String source(ClassName registry, List<PythonFunction> functions) {
    List<String> parts = new ArrayList<>();
    parts.add(
        template("header")
            .replace("{function}", functions.isEmpty() ? "" : functions.get(0).sqlName())
            .replace("{registry}", registry.canonicalName()));
    functions.forEach(function -> parts.add(function.source()));
    parts.add(template("calls"));
    parts.add(template("constants"));
    if (functions.stream().anyMatch(function -> function.source().contains("_call_overloaded("))) {
      parts.add(template("overloads"));
    }
    return String.join("\n\n", parts);
  }

  private static String template(String name) {
    try (InputStream in =
        requireNonNull(PythonModuleWriter.class.getResourceAsStream(name + ".txt"))) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
