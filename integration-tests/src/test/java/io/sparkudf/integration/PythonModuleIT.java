package io.sparkudf.integration;

import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The module that the processor keeps as a golden file, under real PySpark and a type checker. */
class PythonModuleIT {
  private static final Path SCRIPTS = Machine.TARGET.resolve("test-classes/python");
  private static final Path SOURCE =
      Machine.ROOT.resolve("processor/src/test/resources/goldens/Kinds.in.txt");
  private static final String PAGE = "docs/python.md";
  private static final String RUNTIME = Machine.RUNTIME.getFileName().toString();

  private static Workspace project;
  private static Path jar;

  @BeforeAll
  static void build() throws Exception {
    project = new Workspace("python-module", Compiler.JAVAC);
    project.save(Files.readString(SOURCE)).succeeded();
    jar = project.jar();
  }

  @Test
  void itAndItsCallersPassAStrictTypeChecker() throws Exception {
    Path folder = Machine.workFolder("python-types");
    Files.copy(project.classes.resolve("acme_udfs.py"), folder.resolve("acme_udfs.py"));
    Files.copy(SCRIPTS.resolve("calls.py"), folder.resolve("calls.py"));
    // A comment that ignores an error fails if there is none, so calls.py proves the hints too.
    Disk.write(
        folder.resolve("pyrightconfig.json"),
        "{\"typeCheckingMode\": \"strict\", \"reportUnnecessaryTypeIgnoreComment\": \"error\"}");

    Outcome outcome =
        new Command(folder, List.of(Machine.pyright(), "--pythonpath", Machine.python())).run();

    assertThat(outcome.succeeded().output()).contains("0 errors, 0 warnings");
  }

  @Test
  void pySpark4ImportsItFromTheJarAndRegistersInARunningSession() throws Exception {
    Map<String, String> report =
        classic(
            Recipe.onPySpark(Machine.workFolder("python-4")), "--jars " + RUNTIME + "," + jar, "");

    assertThat(report.get("version")).startsWith("4.");
  }

  @Test
  void pySpark35SaysWhichJarIsMissingUntilItHasBoth() throws Exception {
    Map<String, String> report =
        classic(Recipe.onPySpark35(Machine.workFolder("python-3.5")), "", RUNTIME + " " + jar);

    assertThat(report.get("version")).startsWith("3.5.");
    assertThat(report.get("with 0 jars")).contains("Add sparkudf-runtime with --jars");
    assertThat(report.get("with 1 jars")).contains("cannot find com.acme.Udfs", "--jars");
  }

  @Test
  void theManualsExampleRuns() throws Exception {
    Workspace app = new Workspace("python-manual", Compiler.JAVAC);
    String imports = "package com.acme; import io.sparkudf.*; import java.util.function.*;\n";
    app.save(imports + Docs.block(PAGE, "Generate the module", "java")).succeeded();
    Recipe recipe = Recipe.onPySpark(app.folder);
    Files.copy(app.jar(), app.folder.resolve("app.jar"), StandardCopyOption.REPLACE_EXISTING);
    Disk.write(app.folder.resolve("job.py"), Docs.block(PAGE, "Call the functions", "python"));

    Outcome outcome = recipe.command(Docs.block(PAGE, "Call the functions", "sh"), "local").run();

    assertThat(outcome.succeeded().output()).containsPattern("\\| +Joy\\| +32\\|");
  }

  private static Map<String, String> classic(Recipe recipe, String options, String arguments)
      throws Exception {
    String script =
        "spark-submit --master \"$MASTER\" %s --py-files %s %s %s"
            .formatted(options, jar, SCRIPTS.resolve("classic.py"), arguments);
    Map<String, String> report =
        recipe.command(script, "local[2]").env("TZ", "Europe/Berlin").run().report();

    assertCalls(report);
    assertThat(report).containsEntry("sql", "Ada");
    assertThat(report.get("unregistered"))
        .startsWith("RuntimeError first_name is not registered. Call register_all(spark)");
    assertThat(report.get("unregistered built-in name")).contains("len is not registered");
    assertThat(report.get("next session")).contains("len is not registered");
    return report;
  }

  @Test
  void aConnectClientFollowsThePrefixOfTheServersExtension() throws Exception {
    try (ConnectServer server = ConnectServer.withTheExtension(jar, "acme_")) {
      Map<String, String> report =
          server.runPython(Files.readString(SCRIPTS.resolve("connect.py")), jar, SCRIPTS).report();

      assertCalls(report);
      assertThat(report).containsEntry("register", "None");
      assertThat(report.get("another prefix")).contains("has not registered other_scaledSum");
    }
  }

  private static void assertCalls(Map<String, String> report) {
    assertThat(report.get("column names"))
        .contains("addBy(age)'", "addBy(age) + 1)'", "tag(")
        .doesNotContain("7373");
    assertThat(report.get("aggregate's name")).endsWith("scaledSum(id)']");
    assertThat(report)
        .contains(
            entry("scalar", "Joy"),
            entry("keyword", "Joy"),
            entry("try", "None"),
            entry("constant", "32"),
            entry("varargs", "16.0"),
            entry("no varargs", "0.0"),
            entry("overload 1", "number 30"),
            entry("overload 2", "text Joy don"),
            entry("named overload", "text Joy don"),
            entry("constant overload", "no. 30"),
            entry("column overload", "Joy donJoy don"),
            entry("float overload", "share 0.1"),
            entry("record", "Row(x=-30, label='Joy don')"),
            entry("numbers", "[true, 1099511627776, 1" + "0".repeat(30) + ", 1.50, [1.0, 0.1], 3]"),
            entry(
                "times",
                "[1582-10-10, 2024-03-31T02:30, 2024-01-01T09:00:00Z, PT-23H-59M-59.999995S]"),
            entry("containers", "[{a=[1, null], b=[]}, [w], Point[x=1, label=p], Optional.empty]"),
            entry("adapter", "True"),
            entry("batch", "7"),
            entry("table", "[Row(age=30, x=3, label='Joy'), Row(age=30, x=3, label='don')]"),
            entry("aggregate", "[Row(n=60)]"),
            entry("window", "[Row(n=10), Row(n=30), Row(n=60)]"),
            entry("defaults", "Joy d"),
            entry("first optional", "Joy"),
            entry("second optional", "Joy d~"),
            entry("optional constant", "60"),
            entry("generic", "[30, 30]"),
            entry("names", "137"),
            entry("built-in name", "-7"),
            entry(
                "docstring",
                "'Keeps \"\"\" and \\\\n"
                    + " and {x} and gr\\xf6\\xdfe \\u4e2d as text. \"\"\"\"\\\\'"));
    assertThat(report.get("ambiguous")).startsWith("TypeError").contains("lit(...) or col(...)");
    assertThat(report.get("bare value")).startsWith("TypeError parseInt needs a Column");
    assertThat(report.get("mixed")).startsWith("TypeError").contains("only some are text");
    assertThat(report.get("wide")).startsWith("ValueError").contains("no DECIMAL holds them all");
    assertThat(report.get("large float")).contains("wants FLOAT, but was given DOUBLE");
    assertThat(report.get("wrong type")).contains("acme_describe");
  }
}
