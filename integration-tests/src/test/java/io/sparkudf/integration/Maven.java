package io.sparkudf.integration;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Runs the Maven that runs this build. */
final class Maven {
  static final Path REPOSITORY = Path.of(System.getProperty("maven.repository"));

  private Maven() {}

  static Command command(Path project, Path repository, String... arguments) {
    List<Object> words = new ArrayList<>();
    words.add(Path.of(System.getProperty("maven.home"), "bin", "mvn"));
    words.addAll(List.of("-B", "-ntp", "-Dmaven.repo.local=" + repository));
    words.addAll(List.of(arguments));
    return new Command(project, words)
        .env("MAVEN_OPTS", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC");
  }

  static String pom(String artifact, String body) {
    return """
    <project xmlns="http://maven.apache.org/POM/4.0.0">
    <modelVersion>4.0.0</modelVersion>
    <groupId>com.acme</groupId><artifactId>%s</artifactId><version>1</version>
    %s
    </project>
    """
        .formatted(artifact, body);
  }

  static String dependency(String coordinates, String scope) {
    String[] parts = coordinates.split(":", -1);
    return "<dependency><groupId>%s</groupId><artifactId>%s</artifactId><version>%s</version><scope>%s</scope></dependency>"
        .formatted(parts[0], parts[1], parts[2], scope);
  }

  /** The jars of an artifact and of all that it depends on. */
  static List<Path> resolve(String coordinates) throws IOException, InterruptedException {
    Path project = Machine.TARGET.resolve("class-paths").resolve(coordinates.replace(':', '-'));
    Path result = project.resolve("class-path.txt");
    if (!Files.exists(result)) {
      Disk.write(
          project.resolve("pom.xml"),
          pom(
              "resolver",
              "<dependencies>" + dependency(coordinates, "compile") + "</dependencies>"));
      command(
              project,
              REPOSITORY,
              "org.apache.maven.plugins:maven-dependency-plugin:3.11.0:build-classpath",
              "-Dmdep.outputFile=" + result)
          .run()
          .succeeded();
    }
    return Stream.of(Files.readString(result).trim().split(File.pathSeparator, -1))
        .map(Path::of)
        .toList();
  }
}
