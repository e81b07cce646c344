package io.sparkudf.integration;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The project that the README describes, whichever tool builds it. */
final class ReadmeProject {
  private static final String PYTHON_JOB =
      """
      import acme_udfs as udfs
      from pyspark.sql import SparkSession

      spark = SparkSession.builder.getOrCreate()
      udfs.register_all(spark)
      spark.createDataFrame([("Mary Ann",)], ["name"]).select(udfs.first_name("name")).show()
      """;

  private ReadmeProject() {}

  static String block(String language) throws IOException {
    return Docs.block("README.md", "In your own project", language);
  }

  static void writeSources(Path root) throws IOException {
    Disk.writeSource(root, block("java"));
    Disk.writeSource(root, "@io.sparkudf.UdfRegistry(python = \"acme_udfs\")\npackage com.acme;");
  }

  static void assertJavaAndSql(Outcome ofMain) {
    assertThat(ofMain.succeeded().output())
        .containsPattern("\\| +Joy\\|")
        .containsPattern("\\| +Ada\\|");
  }

  /** Submits the jar with the README's command, and then a Python job that uses it. */
  static void assertSubmitted(Path project, Path jar) throws Exception {
    Path folder = Disk.write(project.resolve("python/job.py"), PYTHON_JOB).getParent();
    Recipe recipe = Recipe.onPySpark(folder);
    Path runtime = Installation.get().artifact("runtime", ".jar");
    Files.copy(runtime, folder.resolve(runtime.getFileName()), REPLACE_EXISTING);
    Files.copy(jar, folder.resolve("app.jar"), REPLACE_EXISTING);

    assertJavaAndSql(recipe.command(block("sh"), "local").run());
    String submitPython = Docs.block("docs/python.md", "Call the functions", "sh");
    assertThat(recipe.command(submitPython, "local").run().succeeded().output())
        .containsPattern("\\| +Mary\\|");
  }
}
