package io.sparkudf.integration;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;

/** Makes another release of a library out of a real one, to put first on the class path. */
final class PatchedClasses {
  private PatchedClasses() {}

  /** Writes to a folder the classes in which a name occurs, each name replaced by one as long. */
  static Path write(Path folder, List<Path> jars, Map<String, String> replacements)
      throws IOException {
    Set<String> found = new HashSet<>();
    for (Path path : jars) {
      try (JarFile jar = new JarFile(path.toFile())) {
        for (JarEntry entry : jar.stream().filter(e -> e.getName().endsWith(".class")).toList()) {
          String original = new String(jar.getInputStream(entry).readAllBytes(), ISO_8859_1);
          String patched = original;
          for (Map.Entry<String, String> replacement : replacements.entrySet()) {
            if (patched.contains(replacement.getKey())) {
              found.add(replacement.getKey());
              patched = patched.replace(replacement.getKey(), replacement.getValue());
            }
          }
          if (!patched.equals(original)) {
            Path file = folder.resolve(entry.getName());
            Files.createDirectories(file.getParent());
            Files.write(file, patched.getBytes(ISO_8859_1));
          }
        }
      }
    }
    assertThat(found).isEqualTo(replacements.keySet());
    return folder;
  }

  static Path runtimeOfVersion(Path folder, String version) throws IOException {
    return write(folder, List.of(Machine.RUNTIME), Map.of(Machine.VERSION, version));
  }
}
