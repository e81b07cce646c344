package io.sparkudf.integration;

import static org.assertj.core.api.Assertions.assertThat;

import com.acme.app.Calls;
import com.acme.app.Shell;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** A real Spark that works, but in which two internal methods have other names. */
class UnknownSparkIT {
  private static Path folder;
  private static Path renamed;

  @BeforeAll
  static void renameMethods() throws Exception {
    folder = Machine.workFolder("unknown-spark");
    renamed =
        patch(
            "renamed", Map.of("addReferenceObj", "addReferenceAny", "functionSet", "functionBag"));
  }

  private static Path patch(String name, Map<String, String> replacements) throws Exception {
    return PatchedClasses.write(
        folder.resolve(name),
        SparkJvm.jars("sql", SparkJvm.OLDEST_LINE).stream()
            .filter(jar -> jar.getFileName().toString().matches("spark-(sql|catalyst).*"))
            .toList(),
        replacements);
  }

  private static SparkJvm spark() throws Exception {
    return SparkJvm.local(folder, SparkJvm.OLDEST_LINE).with(renamed).withApp();
  }

  @Test
  void helpersAndRegisterAllFallBackWithOneWarning() throws Exception {
    Outcome outcome = spark().run(Calls.class);

    Expected.assertCalls(outcome.report(), "portable", "portable");
    assertOneWarning(outcome);
  }

  @Test
  void theExtensionFallsBackWithOneWarning() throws Exception {
    String first = "SELECT path_taken(), addOne(id) FROM range(1)";
    String second = "SELECT path_taken(), first_name('Joy don')";
    String overload = "SELECT describe(1)";

    Outcome outcome =
        spark().set(SparkJvm.EXTENSION).run(Shell.class, first, "NEW SESSION", second, overload);

    assertThat(outcome.report())
        .containsEntry(first, "{portable, 1}")
        .containsEntry(second, "{portable, Joy}");
    assertThat(outcome.report().get(overload)).contains("describe", "overloads", "portable path");
    assertOneWarning(outcome);
  }

  @Test
  void theExtensionStillRefusesTheNameOfABuiltIn() throws Exception {
    Workspace library = new Workspace("unknown-spark-clash", Compiler.JAVAC);
    library.write(Workspace.functions("com.acme.Texts", "upper"));
    library.compileAll().succeeded();

    assertThat(
            spark()
                .with(library.classes)
                .set(SparkJvm.EXTENSION)
                .run(Shell.class, "SELECT 1")
                .failure())
        .contains("upper of com.acme.Texts is the name of a built-in function");
  }

  @Test
  void anotherCatalogCostsOnlyCreateFunction() throws Exception {
    String direct = "SELECT path_taken() FROM range(1)";
    Outcome outcome =
        SparkJvm.local(folder, SparkJvm.OLDEST_LINE)
            .with(patch("catalog", Map.of("makeExpression", "makeInvocation")))
            .withApp()
            .set(SparkJvm.EXTENSION)
            .run(
                Shell.class,
                direct,
                "CREATE FUNCTION f AS 'com.acme.app.FunctionsUdfs$AddOne'",
                "SELECT f(1)");
    assertThat(outcome.failure())
        .contains(
            direct + " => {direct}", "LinkageError: sparkudf: CREATE FUNCTION needs internals");
    assertThat(outcome.warnings()).singleElement().asString().contains("CREATE FUNCTION");
  }

  private static void assertOneWarning(Outcome outcome) {
    assertThat(outcome.warnings())
        .singleElement()
        .asString()
        .contains("portable path", "NoSuchMethodException");
    assertThat(outcome.output()).doesNotContain("NoSuchMethodError");
  }
}
