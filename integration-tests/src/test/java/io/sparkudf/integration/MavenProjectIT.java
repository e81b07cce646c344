package io.sparkudf.integration;

import static io.sparkudf.integration.Workspace.functions;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** A project outside the checkout, whose POM is the README's snippet. */
class MavenProjectIT {
  private static final String MAIN =
      """
      package com.acme;
      import org.apache.spark.sql.*;
      public class Main {
        public static void main(String[] args) {
          SparkSession spark = SparkSession.builder().getOrCreate();
          Row row = spark.range(1).select(Udfs.firstName(functions.lit("Joy don"))).first();
          System.out.println("first name => " + row.get(0));
          spark.stop();
        }
      }
      """;

  @Test
  void itBuildsAndRunsAndBuildsAgainWithoutClean() throws Exception {
    Installation installed = Installation.get();
    Path project = installed.folder.resolve("project");
    Path sources = project.resolve("src/main/java");
    Path classes = project.resolve("target/classes");
    Disk.write(project.resolve("pom.xml"), Maven.pom("project", Docs.readme("xml")));
    Disk.writeSource(sources, MAIN);
    Disk.writeSource(
        sources,
        "package com.acme;\nimport io.sparkudf.SparkUdf;\npublic class People {\n"
            + Docs.readme("java")
            + "}");
    Path doomed = Disk.writeSource(sources, functions("com.acme.Doomed", "doomed"));

    installed.maven(project, "package").run().succeeded();
    assertThat(
            SparkJvm.local(project, SparkJvm.OLDEST_LINE)
                .with(
                    project.resolve("target/project-1.jar"), installed.artifact("runtime", ".jar"))
                .command("com.acme.Main")
                .run()
                .report())
        .containsEntry("first name", "Joy");

    installed.maven(project, "compile").run().succeeded();
    Built.assertFunctions(classes, "com.acme.Udfs", "first_name", "doomed");

    Files.delete(doomed);
    Disk.writeSource(sources, functions("com.acme.Added", "added"));
    installed.maven(project, "compile").run().succeeded();
    Built.assertFunctions(classes, "com.acme.Udfs", "first_name", "added");

    Disk.writeSource(sources, functions("com.acme.Added", "changed"));
    installed.maven(project, "compile").env("JAVA_HOME", Machine.jdk25()).run().succeeded();
    Built.assertFunctions(classes, "com.acme.Udfs", "first_name", "changed");

    // The longest common package changes, and a build of every file can follow it.
    Files.delete(sources.resolve("com/acme/Main.java"));
    Disk.writeSource(sources, functions("com.other.Far", "far"));
    installed.maven(project, "compile").run().succeeded();
    Built.assertFunctions(classes, "com.Udfs", "first_name", "changed", "far");
    assertThat(classes.resolve("com/acme/Udfs.class")).doesNotExist();
  }
}
