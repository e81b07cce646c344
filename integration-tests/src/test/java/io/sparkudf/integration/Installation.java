package io.sparkudf.integration;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * A clone of this repository's last commit, installed as the README says, once for all tests. It
 * goes to a Maven repository of its own, outside the checkout.
 */
final class Installation {
  private static Installation shared;

  final Path folder = Files.createTempDirectory("sparkudf-user-");
  final Path repository = folder.resolve("repository");

  private Installation() throws IOException, InterruptedException {
    Runtime.getRuntime().addShutdownHook(new Thread(this::delete));
    linkAllBut("io", Maven.REPOSITORY, repository);
    linkAllBut("sparkudf", Maven.REPOSITORY.resolve("io"), repository.resolve("io"));
    maven(cloneTo("clone"), "install", "-DskipTests").run().succeeded();
  }

  static synchronized Installation get() throws IOException, InterruptedException {
    if (shared == null) {
      shared = new Installation();
    }
    return shared;
  }

  /** Spares downloading Spark again, and keeps our artifacts out of the user's repository. */
  private static void linkAllBut(String name, Path from, Path to) throws IOException {
    Files.createDirectories(to);
    for (Path entry : Disk.list(from)) {
      if (!entry.endsWith(name)) {
        Files.createSymbolicLink(to.resolve(entry.getFileName()), entry);
      }
    }
  }

  Path cloneTo(String name) throws IOException, InterruptedException {
    new Command(folder, List.of("git", "clone", "--quiet", Machine.ROOT.toUri(), name))
        .run()
        .succeeded();
    return folder.resolve(name);
  }

  Command maven(Path project, String... arguments) {
    return Maven.command(project, repository, arguments);
  }

  /** An installed file, such as that of {@code runtime} and {@code -sources.jar}. */
  Path artifact(String module, String suffix) {
    String name = "sparkudf-" + module;
    return repository.resolve(
        Path.of("io", "sparkudf", name, Machine.VERSION, name + "-" + Machine.VERSION + suffix));
  }

  private void delete() {
    try {
      Disk.delete(folder);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
