package io.sparkudf.integration;

import static io.sparkudf.integration.Workspace.functions;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** A project outside the checkout, whose POM is the README's snippet. */
class MavenProjectIT {
  @Test
  void itBuildsAndRunsAndBuildsAgainWithoutClean() throws Exception {
    Installation installed = Installation.get();
    Path project = installed.folder.resolve("project");
    Path sources = project.resolve("src/main/java");
    Path classes = project.resolve("target/classes");
    Disk.write(project.resolve("pom.xml"), Maven.pom("project", Docs.readme("xml")));
    ReadmeProject.writeSources(sources);
    Path doomed = Disk.writeSource(sources, functions("com.acme.Doomed", "doomed"));

    installed.maven(project, "package").run().succeeded();
    Path jar = project.resolve("target/project-1.jar");
    ReadmeProject.assertJavaAndSql(
        SparkJvm.local(project, SparkJvm.OLDEST_LINE)
            .with(jar, installed.artifact("runtime", ".jar"))
            .command("com.acme.People")
            .run());
    ReadmeProject.assertSubmitted(project, jar);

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
    Disk.writeSource(sources, functions("com.acme.People", "first_name"));
    Files.delete(sources.resolve("com/acme/package-info.java"));
    Disk.writeSource(sources, functions("com.other.Far", "far"));
    installed.maven(project, "compile").run().succeeded();
    Built.assertFunctions(classes, "com.Udfs", "first_name", "changed", "far");
    assertThat(classes.resolve("com/acme/Udfs.class")).doesNotExist();
  }
}
