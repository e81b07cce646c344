package io.sparkudf.integration;

import static io.sparkudf.integration.Workspace.functions;
import static org.assertj.core.api.Assertions.assertThat;

import com.acme.app.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Two libraries and an application, with functions in each and in the application's tests. */
class MavenModulesIT {
  private static final String PARENT =
      "<parent><groupId>com.acme</groupId><artifactId>parent</artifactId><version>1</version></parent>";
  private static final String TEST =
      """
      package com.acme.shop;
      import static org.apache.spark.sql.functions.*;
      import org.apache.spark.sql.SparkSession;
      class AllTest {
        @org.junit.jupiter.api.Test
        void all() {
          try (SparkSession spark = SparkSession.builder().master("local[1]")
              .config("spark.driver.host", "127.0.0.1").config("spark.ui.enabled", false).getOrCreate()) {
            com.acme.one.Udfs.registerAll(spark);
            com.acme.two.Udfs.registerAll(spark);
            Udfs.registerAll(spark);
            System.out.println("all => " + spark.range(1)
                .select(expr("one(id)"), expr("two(id)"), expr("shop(id)"), TestUdfs.fake(col("id"))).first());
          }
        }
      }
      """;

  @Test
  void theirRegistriesWorkSideBySideAlsoInAShadedJar() throws Exception {
    Installation installed = Installation.get();
    Path project = installed.folder.resolve("modules");
    String shade = Docs.deploying("A shaded jar", "xml");
    writeProject(project, shade);
    Path shaded = project.resolve("shop/target/shop-1.jar");
    Path shell = Shells.alone(project.resolve("shell"));
    SparkJvm spark =
        SparkJvm.local(project, SparkJvm.OLDEST_LINE).with(shell, shaded).set(SparkJvm.EXTENSION);
    String query = "SELECT one(1), two(2), shop(3)";

    assertThat(installed.maven(project, "package").run().report())
        .containsEntry("all", "[one 0,two 0,shop 0,fake 0]");
    assertThat(spark.run(Shell.class, query).report())
        .containsEntry(query, "{one 1, two 2, shop 3}");
    assertThat(Jars.entries(shaded))
        .noneMatch(entry -> entry.contains("Fakes") || entry.contains("sparkudf/processor"));

    writeProject(
        project, shade.replace("<transformers>", "<minimizeJar>true</minimizeJar><transformers>"));
    Files.delete(shaded);
    assertThat(installed.maven(project, "package", "-DskipTests").run().succeeded().output())
        .contains("Minimized");
    assertThat(spark.run(Shell.class, query).report())
        .containsEntry(query, "{one 1, two 2, shop 3}");

    writeProject(project, shade.replaceAll("<transformer .*", ""));
    Files.delete(shaded);
    installed.maven(project, "package", "-DskipTests").run().succeeded();
    assertThat(spark.run(Shell.class, query).failure())
        .contains("shop-1.jar", "ServicesResourceTransformer");
  }

  private static void writeProject(Path project, String shade) throws IOException {
    Disk.write(
        project.resolve("pom.xml"),
        Maven.pom(
            "parent",
            "<packaging>pom</packaging><modules><module>one</module><module>two</module><module>shop</module></modules>"
                + Docs.readme("xml")));
    for (String module : List.of("one", "two", "shop")) {
      Disk.write(project.resolve(module + "/pom.xml"), Maven.pom(module, PARENT));
      Disk.writeSource(
          project.resolve(module + "/src/main/java"),
          functions("com.acme." + module + ".Own", module));
    }
    Disk.write(
        project.resolve("shop/pom.xml"),
        Maven.pom(
            "shop",
            PARENT
                + Docs.testSetUp("xml")
                + "<dependencies>"
                + Maven.dependency("com.acme:one:1", "compile")
                + Maven.dependency("com.acme:two:1", "compile")
                + Maven.dependency("org.junit.jupiter:junit-jupiter:6.1.3", "test")
                + "</dependencies><build><plugins>"
                + shade
                + "</plugins></build>"));
    Path tests = project.resolve("shop/src/test/java");
    Disk.writeSource(tests, TEST);
    Disk.writeSource(
        tests,
        "package com.acme.shop;\nimport io.sparkudf.*;\n"
            + Docs.builds("Test sources and modules", "java"));
  }
}
