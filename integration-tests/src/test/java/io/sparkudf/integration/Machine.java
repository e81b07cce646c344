package io.sparkudf.integration;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;

/** Where this build's files and this machine's tools are. */
final class Machine {
  static final Path ROOT = Path.of(System.getProperty("project.root"));
  static final String VERSION = System.getProperty("project.version");
  static final Path JDK = Path.of(System.getProperty("java.home"));
  static final Path TARGET = ROOT.resolve("integration-tests/target");
  static final Path APP = TARGET.resolve("app.jar");
  static final Path RUNTIME = jarOf("runtime");
  static final Path PROCESSOR = jarOf("processor");

  private Machine() {}

  private static Path jarOf(String module) {
    return ROOT.resolve(module + "/target/sparkudf-" + module + "-" + VERSION + ".jar");
  }

  static Path jdk25() {
    return fromEnvironment("JDK25_HOME", "a JDK 25");
  }

  static Path pysparkEnvironment() {
    return fromEnvironment(
        "PYSPARK_ENV", "a conda environment with PySpark 4.1 and its Connect client");
  }

  static Path python() {
    return pysparkEnvironment().resolve("bin/python");
  }

  /** Holds only the packages {@code pyspark} and {@code py4j}, and no Python. */
  static Path pyspark35() {
    return fromEnvironment("PYSPARK_35_ENV", "a folder with the packages of PySpark 3.5");
  }

  static Path pyright() {
    return fromEnvironment("PYRIGHT_HOME", "a folder in which npm has installed pyright")
        .resolve("node_modules/.bin/pyright");
  }

  static Path gradle() {
    return fromEnvironment("GRADLE_ENV", "a conda environment with Gradle 9").resolve("bin/gradle");
  }

  private static Path fromEnvironment(String name, String what) {
    String value = System.getenv(name);
    assertThat(value).as("Set %s to %s, as .ci/run does", name, what).isNotEmpty();
    return Path.of(value);
  }

  static int freePort() throws IOException {
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      return free.getLocalPort();
    }
  }

  /** An empty folder, which outlives the test so that its logs can be read. */
  static Path workFolder(String name) throws IOException {
    Path folder = TARGET.resolve("work").resolve(name);
    Disk.delete(folder);
    return Files.createDirectories(folder);
  }
}
