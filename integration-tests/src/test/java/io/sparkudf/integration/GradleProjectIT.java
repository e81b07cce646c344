package io.sparkudf.integration;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** A project outside the checkout, whose build script is the README's snippet. */
class GradleProjectIT {
  /** What any project has that tests with JUnit. */
  private static final String JUNIT =
      """
      dependencies {
          testImplementation("org.junit.jupiter:junit-jupiter:6.1.3")
          testRuntimeOnly("org.junit.platform:junit-platform-launcher")
      }
      tasks.test {
          useJUnitPlatform()
          testLogging.showStandardStreams = true
          jvmArgs("-XX:TieredStopAtLevel=1", "-Dspark.master=local[1]")
          jvmArgs("-Dspark.driver.host=127.0.0.1", "-Dspark.ui.enabled=false")
      }
      """;

  @Test
  void itRunsAFunctionFromJavaSqlAndPython() throws Exception {
    Installation installed = Installation.get();
    Path project = installed.folder.resolve("gradle-project");
    Disk.write(
        project.resolve("build.gradle.kts"),
        ReadmeProject.block("kotlin") + Docs.testSetUp("kotlin") + JUNIT);
    ReadmeProject.writeSources(project.resolve("src/main/java"));
    Disk.writeSource(
        project.resolve("src/test/java"),
        "package com.acme; class MainTest { @org.junit.jupiter.api.Test void run() {"
            + " People.main(null); } }");

    try (Gradle gradle = new Gradle(project)) {
      ReadmeProject.assertJavaAndSql(
          gradle.run("-Dmaven.repo.local=" + installed.repository, "build"));
    }
    ReadmeProject.assertSubmitted(project, project.resolve("build/libs/project.jar"));
  }
}
