package io.sparkudf.integration;

import java.io.DataInputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;

/** Looks inside jars. */
final class Jars {
  private Jars() {}

  static List<String> entries(Path path) throws IOException {
    try (JarFile jar = new JarFile(path.toFile())) {
      return jar.stream().map(JarEntry::getName).filter(name -> !name.endsWith("/")).toList();
    }
  }

  /** The major version of each class file: 52 is Java 8. */
  static List<Integer> classVersions(Path path) throws IOException {
    List<Integer> versions = new ArrayList<>();
    try (JarFile jar = new JarFile(path.toFile())) {
      for (JarEntry entry : jar.stream().filter(e -> e.getName().endsWith(".class")).toList()) {
        DataInputStream in = new DataInputStream(jar.getInputStream(entry));
        in.skipNBytes(6);
        versions.add(in.readUnsignedShort());
      }
    }
    return versions;
  }
}
