package io.sparkudf.integration;

import static org.assertj.core.api.Assertions.assertThat;

import com.acme.app.Shell;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A library with a name that Spark 4.3 has taken, and one that a session registers again. */
class NameClashIT {
  private static final String SRID = "SELECT st_srid(7), shapes_only(1)";

  private static Workspace library;

  @BeforeAll
  static void compile() throws Exception {
    library = new Workspace("name-clash", Compiler.JAVAC);
    library.write(
        """
        package com.acme.geo;
        import io.sparkudf.*;
        import java.util.function.LongUnaryOperator;
        import org.apache.spark.sql.SparkSession;
        @UdfRegistry(python = "geo")
        public class Shapes {
          @SparkUdf static String st_srid(long n) { return "ours"; }
          @SparkUdf static long shapes_only(long n) { return n; }
          @SparkUdf(order = {"value", "by"}) static LongUnaryOperator scale(@SqlDefault("2") int by) { return value -> value * by; }
          @SparkUdf(name = "shifted", order = {"value", "by"}) static LongUnaryOperator number(int by) { return value -> value + by; }
          @SparkUdf(name = "shifted") static long both(long a, long b, long c) { return a + b + c; }

          public static void main(String[] arguments) {
            SparkSession spark = SparkSession.builder().getOrCreate();
            Udfs.registerScale(spark, "scale", 10);
            System.out.println("this session => " + spark.sql("SELECT scale(3)").head().get(0));
            System.out.println("another => " + spark.newSession().sql("SELECT scale(3)").head().get(0));
            spark.stop();
            System.clearProperty("spark.sql.extensions");
            spark = SparkSession.builder().getOrCreate();
            System.out.println("left behind => " + spark.catalog().functionExists("scale"));
            spark.stop();
          }
        }
        """);
    library.compileAll().succeeded();
  }

  private static SparkJvm spark(String version) throws Exception {
    return SparkJvm.local(library.folder, version)
        .with(
            library.classes,
            Machine.RUNTIME,
            Shells.alone(Files.createTempDirectory(library.folder, "shell")))
        .set(SparkJvm.EXTENSION);
  }

  @Test
  void theErrorNamesTheSettingWhichCuresIt() throws Exception {
    assertThat(spark(SparkJvm.NEWEST).run(Shell.class, SRID).failure())
        .contains(
            "st_srid of com.acme.geo.Shapes is the name of a built-in", "spark.sparkudf.onClash");
    assertThat(
            spark(SparkJvm.NEWEST)
                .set("spark.sparkudf.onClash=replace")
                .run(Shell.class, SRID)
                .report())
        .containsEntry(SRID, "{ours, 1}");
  }

  @Test
  void skipWarnsOnceAndCreateFunctionStillReachesOurs() throws Exception {
    String ours = "SELECT default.st_srid(7), shapes_only(1)";
    Outcome outcome =
        spark(SparkJvm.NEWEST)
            .set("spark.sparkudf.onClash=skip")
            .run(
                Shell.class,
                "CREATE FUNCTION st_srid AS 'com.acme.geo.ShapesUdfs$StSrid'",
                SRID,
                "NEW SESSION",
                ours);
    assertThat(outcome.report()).containsEntry(ours, "{ours, 1}");
    assertThat(outcome.report().get(SRID)).contains("UNEXPECTED_INPUT_TYPE");
    assertThat(outcome.warnings())
        .singleElement()
        .asString()
        .contains("st_srid", "onClash is skip");
  }

  @ParameterizedTest
  @ValueSource(strings = {SparkJvm.OLDEST_LINE, SparkJvm.NEWEST})
  void aRegistrationTakesThePlaceOfTheExtensionsFunctionInItsSession(String version)
      throws Exception {
    Outcome outcome =
        spark(version).set("spark.sparkudf.onClash=skip").command("com.acme.geo.Shapes").run();
    assertThat(outcome.report())
        .containsEntry("this session", "30")
        .containsEntry("another", "6")
        .containsEntry("left behind", "false");
    assertThat(outcome.output()).doesNotContain("replaced a previously registered");
  }

  @Test
  void pythonFollowsTheOrderAndNeverCallsSparksFunctionInPlaceOfOurs() throws Exception {
    Path folder = Machine.workFolder("name-clash-python");
    Disk.write(
        folder.resolve("job.py"),
        """
        import geo
        from pyspark.sql import SparkSession
        spark = SparkSession.builder.config("spark.sparkudf.onClash", "skip").getOrCreate()
        geo.register_all(spark)
        calls = geo.scale("id", 10), geo.scale("id"), geo.shifted("id", 1), geo.shifted("id", "id", "id")
        print("order =>", *spark.range(3, 4).select(*calls).head())
        try:
            geo.st_srid("id")
        except RuntimeError as error:
            print("skipped =>", error)
        """);
    Files.copy(library.classes.resolve("geo.py"), folder.resolve("geo.py"));
    String command =
        "spark-submit --master $MASTER --jars %s,%s job.py"
            .formatted(Machine.RUNTIME, library.jar());
    Map<String, String> report =
        Recipe.onPySpark(folder).command(command, "local[1]").run().report();
    assertThat(report).containsEntry("order", "30 6 4 9");
    assertThat(report.get("skipped")).contains("st_srid", "spark.sparkudf.onClash");
  }
}
