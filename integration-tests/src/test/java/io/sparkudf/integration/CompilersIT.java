package io.sparkudf.integration;

import static io.sparkudf.integration.Workspace.functions;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The processor under each compiler, and beside other processors. */
class CompilersIT {
  private static final Path APP =
      Machine.ROOT.resolve("integration-tests/src/main/java/com/acme/app");

  @ParameterizedTest
  @EnumSource(names = {"JAVAC_17_PROCESS", "JAVAC_25_PROCESS", "ECLIPSE"})
  void eachCompilerGeneratesWhatMavenDid(Compiler compiler) throws Exception {
    Workspace project = new Workspace("compiler-" + compiler, compiler);
    for (String name :
        List.of(
            "Aggregates",
            "Functions",
            "Kinds",
            "Ledger",
            "Leftovers",
            "Mishap",
            "States",
            "Tariffs",
            "Whereabouts")) {
      Disk.write(
          project.sources.resolve("com/acme/app/" + name + ".java"),
          Files.readString(APP.resolve(name + ".java")));
    }

    project.compileAll().succeeded();

    assertThat(Disk.textsUnder(project.generated))
        .containsExactlyEntriesOf(
            Disk.textsUnder(Machine.TARGET.resolve("generated-sources/annotations")));
  }

  @ParameterizedTest
  @EnumSource(names = {"JAVAC", "JAVAC_25_PROCESS", "ECLIPSE"})
  void release8(Compiler compiler) throws Exception {
    Workspace project = new Workspace("release-8-" + compiler, compiler);
    project.release = 8;
    project
        .save(
            """
            package com.acme;
            import java.util.*;
            public class Beans {
              public static class Tagged {
                private int z;
                private List<String> a;
                public int getZ() { return z; }
                public void setZ(int z) { this.z = z; }
                public List<String> getA() { return a; }
                public void setA(List<String> a) { this.a = a; }
              }
              @io.sparkudf.SparkUdf(tryVariant = true)
              public static Optional<Tagged> grow(Tagged tagged, int... steps) {
                tagged.setZ(tagged.getZ() + steps.length);
                return Optional.of(tagged);
              }
            }
            """)
        .succeeded();

    assertValue(project, "grow(named_struct('a', array('x'), 'z', 1), 5, 6)", "{3, [x]}");
    assertThat(Jars.classVersions(project.jar())).containsOnly(52);
  }

  @ParameterizedTest
  @CsvSource({"JAVAC_17_PROCESS, 0", "JAVAC_17_PROCESS, 1", "JAVAC_25_PROCESS, 1"})
  void lombokBeansAreTypes(Compiler compiler, int lomboksPlace) throws Exception {
    Workspace project = new Workspace("lombok-" + compiler + "-" + lomboksPlace, compiler);
    List<Path> lombok = Maven.resolve("org.projectlombok:lombok:1.18.48");
    project.classPath.addAll(lombok);
    project.processorPath.addAll(lomboksPlace, lombok);

    project
        .save(
            "package com.acme;\nimport io.sparkudf.*;\nimport lombok.*;\n"
                + Docs.builds("Lombok and other processors", "java"),
            """
            package com.acme;
            @lombok.RequiredArgsConstructor
            public class Labels {
              private final String prefix;
              @lombok.Value public static class Label { String text; boolean adult; }
              @io.sparkudf.SparkUdf
              public Label label(People.Person person) { return new Label(prefix + person.getName(), person.getAge() > 17); }
            }
            """)
        .succeeded();

    assertValue(project, "birthday(named_struct('years', 17, 'name', 'Joy'))", "{Joy, 18}");
    assertValue(
        project, "label('Dr ', named_struct('years', 18, 'name', 'Joy'))", "{Dr Joy, true}");
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1})
  void aClassThatWaitsForLombokHasItsMistakesReportedWithTheOthers(int lomboksPlace)
      throws Exception {
    Workspace project = new Workspace("lombok-mistakes", Compiler.JAVAC_17_PROCESS);
    List<Path> lombok = Maven.resolve("org.projectlombok:lombok:1.18.48");
    project.classPath.addAll(lombok);
    project.processorPath.addAll(lomboksPlace, lombok);

    Outcome outcome =
        project.save(
            """
            package com.acme;
            public class Waits {
              @lombok.Data public static class Person { private String name; }
              @io.sparkudf.SparkUdf public static String nameOf(Person p) { return p.getName(); }
              @io.sparkudf.SparkUdf private static int hidden() { return 1; }
            }
            """,
            "package com.acme; class Other { @io.sparkudf.SparkUdf static void empty() {} }");

    assertThat(outcome.failure())
        .contains("Waits.java:5: error: @SparkUdf method hidden is private")
        .contains("Other.java:1: error: @SparkUdf method empty returns void", "2 errors");
  }

  @ParameterizedTest
  @CsvSource({"JAVAC, 0", "JAVAC, 1", "ECLIPSE, 0", "ECLIPSE, 1"})
  void anotherProcessorGeneratesATypeAndAFunction(Compiler compiler, int itsPlace)
      throws Exception {
    Workspace project = new Workspace("generated-" + compiler + "-" + itsPlace, compiler);
    project.processorPath.add(itsPlace, OtherProcessor.jar());

    project
        .save(
            """
            package com.acme;
            import java.util.List;
            public class Uses {
              @io.sparkudf.SparkUdf
              public static List<Made> both(Made made) { return List.of(made, new Made(made.getN() + 1)); }
            }
            """,
            """
            package com.acme;
            public class Plain {
              @io.sparkudf.SparkUdf
              public static String plain(@io.sparkudf.SqlDefault(Made.TEXT) String text) { return text; }
            }
            """,
            OtherProcessor.spec("made"),
            "package com.acme; class Caller { Object column = Udfs.both(Udfs.made(null)); }")
        .succeeded();

    Built.assertFunctions(project.classes, "com.acme.Udfs", "both", "made", "plain");
    assertValue(project, "both(made(1))", "[{1}, {2}]");
    assertValue(project, "plain()", "made");

    if (compiler == Compiler.JAVAC) {
      project.compileAll().succeeded();
      Built.assertFunctions(project.classes, "com.acme.Udfs", "both", "made", "plain");
      project.save(OtherProcessor.spec("remade")).succeeded();
      Built.assertFunctions(project.classes, "com.acme.Udfs", "both", "remade", "plain");
    }
  }

  /** Unlike javac, it runs processors on such a source. */
  @Test
  void theEclipseCompilerNamesAnAnnotationsMissingValue() throws Exception {
    Outcome outcome =
        new Workspace("missing-value", Compiler.ECLIPSE)
            .save(
                "package com.acme; class A { @io.sparkudf.SparkUdf"
                    + " @io.sparkudf.SqlDecimal(precision = 5) static java.math.BigDecimal a() {"
                    + " return null; } }");

    assertThat(outcome.failure())
        .contains("a value of @SqlDecimal")
        .doesNotContain("SparkUdfCrash");
  }

  @ParameterizedTest
  @EnumSource(names = {"JAVAC_17_PROCESS", "ECLIPSE"})
  void aMissingOrMismatchedDependencyIsNamed(Compiler compiler) throws Exception {
    Workspace project = new Workspace("dependencies-" + compiler, compiler);
    project.write(
        """
        package com.acme;
        import io.sparkudf.SparkUdf;
        public class A { @SparkUdf public static int a(int n) { return n; } }
        """);

    project.classPath.add(
        0, PatchedClasses.runtimeOfVersion(project.folder.resolve("other"), "0.0.9"));
    assertThat(project.compileAll().failure())
        .contains(
            "sparkudf-processor is version " + Machine.VERSION + ", but sparkudf-runtime is 0.0.9");

    project.classPath = List.of(Machine.RUNTIME);
    assertThat(project.compileAll().failure()).contains("@SparkUdf needs spark-sql 3.5 or later");

    project.classPath = SparkJvm.jars("sql", SparkJvm.OLDEST_LINE);
    assertThat(project.compileAll().failure())
        .contains(
            "@SparkUdf needs io.sparkudf:sparkudf-runtime:" + Machine.VERSION,
            "Add it as a dependency");
  }

  @ParameterizedTest
  @EnumSource(names = {"JAVAC", "ECLIPSE"})
  void aSecondRegistryMayNotHideTheFirst(Compiler compiler) throws Exception {
    Workspace first = new Workspace("hidden-first", compiler);
    first.save(functions("com.acme.A", "a")).succeeded();
    Workspace second = new Workspace("hidden-second", compiler);
    second.classPath.add(first.classes);

    assertThat(second.save(functions("com.acme.B", "b")).failure())
        .contains("com.acme.Udfs is on the class path already", "@UdfRegistry(\"TestUdfs\")");
    assertThat(second.compileAll().failure()).contains("[SparkUdfHiddenRegistry]");

    Disk.delete(second.classes.resolve("com"));
    second.write("package com.acme; @io.sparkudf.UdfRegistry(\"TestUdfs\") class Host {}");
    second.compileAll().succeeded();
    Built.assertFunctions(second.classes, "com.acme.TestUdfs", "b");
  }

  private static void assertValue(Workspace project, String call, String value) throws Exception {
    try (Built built = new Built(project.classes)) {
      assertThat(built.registerAll("com.acme.Udfs").valueOf(call)).isEqualTo(value);
    }
  }
}
