package io.sparkudf.integration;

import static org.assertj.core.api.Assertions.assertThat;

import com.acme.app.Calls;
import com.acme.app.Shell;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Each mistake in what is deployed gets a message that names the cause and the fix. */
class BadDeploymentIT {
  private static SparkJvm spark(String name, String version) throws Exception {
    return SparkJvm.local(Machine.workFolder("bad-" + name), version);
  }

  @Test
  void noRuntime() throws Exception {
    assertThat(spark("runtime", SparkJvm.OLDEST_LINE).with(Machine.APP).run(Calls.class).failure())
        .contains("sparkudf-runtime is not on the class path. Add it to your jar, or to --jars.");
  }

  @Test
  void aRuntimeOfAnotherVersion() throws Exception {
    Path other = PatchedClasses.runtimeOfVersion(Machine.workFolder("runtime-0.0.9"), "0.0.9");
    SparkJvm spark = spark("version", SparkJvm.OLDEST_LINE).withApp().with(other);
    String[] message = {
      "sparkudf-processor " + Machine.VERSION,
      "sparkudf-runtime 0.0.9",
      "Use one version of both, and rebuild."
    };

    assertThat(spark.run(Calls.class).failure()).contains(message);
    assertThat(spark.set(SparkJvm.EXTENSION).run(Shell.class, "SELECT 1").failure())
        .contains(message);
  }

  @Test
  void anUnsupportedSpark() throws Exception {
    SparkJvm spark = spark("spark", "3.4.4").withApp();
    String message = "sparkudf needs Spark 3.5 or later, but this is Spark 3.4.4. Upgrade Spark.";

    assertThat(spark.run(Calls.class).failure())
        .contains("helper => failed: java.lang.UnsupportedOperationException: " + message)
        .contains(
            "Exception in thread \"main\" java.lang.UnsupportedOperationException: " + message);
    assertThat(spark.set(SparkJvm.EXTENSION).run(Shell.class, "SELECT 1").failure())
        .contains(message);
  }

  @Test
  void twoRegistriesThatClaimOneName() throws Exception {
    Workspace library = new Workspace("bad-clash-library", Compiler.JAVAC);
    library.write(Workspace.functions("org.other.Sums", "ADDONE"));
    library.compileAll().succeeded();
    SparkJvm spark = spark("clash", SparkJvm.OLDEST_LINE).withApp().with(library.classes);

    assertThat(spark.set(SparkJvm.EXTENSION).run(Shell.class, "SELECT 1").failure())
        .contains("addOne of com.acme.app.Functions is also a function of org.other.Sums")
        .contains("Choose another name with @SparkUdf(name");
  }

  @Test
  void theExtensionWithoutFunctions() throws Exception {
    Path shell = Shells.alone(Machine.workFolder("bad-empty-shell"));

    Outcome outcome =
        spark("empty", SparkJvm.OLDEST_LINE)
            .with(shell, Machine.RUNTIME)
            .set(SparkJvm.EXTENSION)
            .run(Shell.class);

    assertThat(outcome.succeeded().warnings())
        .singleElement()
        .asString()
        .contains("The extension found no @SparkUdf functions. Add their jar with --jars");
  }
}
