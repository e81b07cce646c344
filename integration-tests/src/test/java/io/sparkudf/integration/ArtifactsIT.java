package io.sparkudf.integration;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.module.ModuleFinder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What {@code mvn install} publishes. */
class ArtifactsIT {
  @ParameterizedTest
  @CsvSource({
    "runtime, io.sparkudf, io/sparkudf/SparkUdf, 52",
    "processor, io.sparkudf.processor, io/sparkudf/processor/SparkUdfProcessor, 61"
  })
  void aJarHasSourcesJavadocAndAModuleName(
      String module, String moduleName, String type, int classVersion) throws Exception {
    Installation installed = Installation.get();
    Path jar = installed.artifact(module, ".jar");

    assertThat(ModuleFinder.of(jar).findAll())
        .extracting(found -> found.descriptor().name())
        .containsExactly(moduleName);
    assertThat(Jars.entries(jar)).allMatch(entry -> entry.matches("(io/sparkudf|META-INF)/.*"));
    assertThat(Collections.max(Jars.classVersions(jar))).isEqualTo(classVersion);
    assertThat(Jars.entries(installed.artifact(module, "-sources.jar"))).contains(type + ".java");
    assertThat(Jars.entries(installed.artifact(module, "-javadoc.jar")))
        .anyMatch(entry -> entry.endsWith(type + ".html"));
  }

  @Test
  void aBuildInAnotherFolderAndTimeZoneGivesTheSameBytes() throws Exception {
    Installation installed = Installation.get();
    Path again = installed.cloneTo("another-clone");

    installed
        .maven(again, "package", "-Dmaven.test.skip", "-pl", "runtime,processor")
        .env("TZ", "Asia/Kolkata")
        .run()
        .succeeded();

    for (String module : List.of("runtime", "processor")) {
      for (String suffix : List.of(".jar", "-sources.jar", "-javadoc.jar")) {
        Path first = installed.artifact(module, suffix);
        assertThat(
                Files.mismatch(
                    first, again.resolve(module + "/target").resolve(first.getFileName())))
            .as("the first byte that differs in %s", first.getFileName())
            .isEqualTo(-1);
      }
    }
  }
}
