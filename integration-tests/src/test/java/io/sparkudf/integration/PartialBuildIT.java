package io.sparkudf.integration;

import static io.sparkudf.integration.Workspace.functions;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** After a build of a few files the registry is whole, or a message asks for a rebuild. */
class PartialBuildIT {
  private static final String REBUILD = "Rebuild the project from clean";
  private static final String PLAIN = "package com.acme; class Plain {}";

  private Workspace project;

  @BeforeEach
  void buildTwoClasses(TestInfo test) throws Exception {
    project =
        new Workspace("partial/" + test.getTestMethod().orElseThrow().getName(), Compiler.JAVAC);
    project.write(functions("com.acme.A", "a"), functions("com.acme.B", "b"), PLAIN);
    project.compileAll().succeeded();
  }

  private void assertFunctions(String... names) throws Exception {
    Built.assertFunctions(project.classes, "com.acme.Udfs", names);
  }

  /** Nothing puts the output of {@code javac -d out} on its class path. */
  @Test
  void theSameCommandAgainWithoutTheOutputOnTheClassPath() throws Exception {
    List<String> javac =
        List.of(
            "-cp",
            Disk.searchPath(project.classPath),
            "-processorpath",
            Machine.PROCESSOR.toString(),
            "-d",
            project.classes.toString(),
            project.sources.resolve("com/acme/A.java").toString());
    List<String> both = new ArrayList<>(javac);
    both.add(project.sources.resolve("com/acme/B.java").toString());

    Compiler.JAVAC.run(project.folder, both).succeeded();
    Compiler.JAVAC.run(project.folder, both).succeeded();
    assertFunctions("a", "b");

    assertThat(Compiler.JAVAC.run(project.folder, javac).failure())
        .contains("com.acme.B is not on the class path", REBUILD);
  }

  @Test
  void oneFileRecompiled() throws Exception {
    project.save(functions("com.acme.A", "a2", "a3")).succeeded();
    assertFunctions("a2", "a3", "b");
  }

  @Test
  void aFileWithoutFunctionsRecompiled() throws Exception {
    project.save(PLAIN).succeeded();
    assertFunctions("a", "b");
  }

  @Test
  void oneFileAddedWithACallerOfOldAndNew() throws Exception {
    project
        .save(
            functions("com.acme.more.C", "c"),
            "package com.acme; class Caller { Object column = Udfs.c(Udfs.a(null)); }")
        .succeeded();
    assertFunctions("a", "b", "c");
  }

  @Test
  void theRegistryIsThatOfAFullBuild() throws Exception {
    project
        .save(
            """
            package com.acme;
            import java.util.*;
            @io.sparkudf.UdfRegistry(python = "acme_udfs")
            public class Rich {
              /** Keeps its <b>Javadoc</b>: café. */
              @io.sparkudf.SparkUdf(tryVariant = true)
              public static java.util.function.IntUnaryOperator scale(Map<String, List<int[]>> table, int by) { return x -> x; }
              @io.sparkudf.SparkUdf
              public static int size3(String first, int... rest) { return 0; }
            }
            """)
        .succeeded();
    project.compileAll().succeeded();
    Map<String, String> full = Disk.textsUnder(project.generated);
    Path module = project.classes.resolve("acme_udfs.py");
    String python = Files.readString(module);
    Files.delete(module);

    project.save(functions("com.acme.A", "a")).succeeded();

    assertThat(Disk.textsUnder(project.generated)).isEqualTo(full);
    assertThat(module).content().isEqualTo(python).contains("Keeps its Javadoc: café.");
  }

  @Test
  void oneFileDeletedAndAnotherCompiled() throws Exception {
    project.delete("com.acme.A");
    project.save(PLAIN).succeeded();

    assertFunctions("b");
    assertThat(Disk.textsUnder(project.generated)).doesNotContainKey("com/acme/AUdfs.java");
  }

  @Test
  void oneFileDeletedAndNothingCompiled() throws Exception {
    project.delete("com.acme.A");

    try (Built built = new Built(project.classes)) {
      assertThatThrownBy(() -> built.registerAll("com.acme.Udfs"))
          .cause()
          .hasMessageContaining(REBUILD);
    }
  }

  @Test
  void theLastAnnotationOfEachFileRemoved() throws Exception {
    project.save(functions("com.acme.A")).succeeded();
    assertFunctions("b");
    assertThat(project.classes.resolve("com/acme/AUdfs.class")).doesNotExist();

    project.save(functions("com.acme.B", "b2")).succeeded();
    assertFunctions("b2");

    project.save(functions("com.acme.B")).succeeded();
    assertFunctions();
  }

  @Test
  void aFunctionMovedToAnotherFile() throws Exception {
    project.save(functions("com.acme.A"), functions("com.acme.B", "a", "b")).succeeded();
    assertFunctions("a", "b");
  }

  @Test
  void aNameThatAnUncompiledFileHas() throws Exception {
    assertThat(project.save(functions("com.acme.C", "a")).failure())
        .contains("[SparkUdfNameClash]");
  }

  @Test
  void aMistakeLeftInOneFileWhileAnotherIsCompiled() throws Exception {
    assertThat(project.save(functions("com.acme.A", "a").replace("long n", "Thread n")).failure())
        .contains("[SparkUdf");
    assertThat(project.save(functions("com.acme.B", "b2")).failure())
        .contains("com.acme.A", REBUILD);

    project.save(functions("com.acme.A", "a"), functions("com.acme.B", "b2")).succeeded();
    assertFunctions("a", "b2");
  }

  @Test
  void theNotesDeleted() throws Exception {
    Disk.delete(project.classes.resolve("META-INF"));

    assertThat(project.save(functions("com.acme.A", "a2")).failure())
        .contains("com.acme.B", REBUILD);

    project.compileAll().succeeded();
    assertFunctions("a2", "b");
  }

  @Test
  void aNestedClassLosesItsNoteAndThenIsRemoved() throws Exception {
    project
        .save(
            "package com.acme; public class Outer { public static class In { @io.sparkudf.SparkUdf"
                + " public static int inside(int n) { return n; } } }")
        .succeeded();
    Files.delete(project.classes.resolve("META-INF/sparkudf/classes/com.acme.Outer$In"));
    assertThat(project.save(PLAIN).failure()).contains("com.acme.Outer.In", REBUILD);

    project.save(functions("com.acme.Outer")).succeeded();
    project.save(PLAIN).succeeded();
    assertFunctions("a", "b");
  }

  @Test
  void theGeneratedClassesOfAnotherFileDeleted() throws Exception {
    for (Path file : Disk.filesUnder(project.folder)) {
      if (file.getFileName().toString().startsWith("BUdfs")) {
        Files.delete(file);
      }
    }

    assertThat(project.save(functions("com.acme.A", "a")).failure()).contains("BUdfs", REBUILD);
  }

  @Test
  void aFunctionInAClassThatScalaCompiled() throws Exception {
    project.options.add("-proc:none");
    String marker = "@scala.reflect.ScalaSignature(bytes = \"\") public class";
    project.save(functions("com.acme.S", "s").replace("public class", marker)).succeeded();
    project.options.clear();

    assertThat(project.save(PLAIN).failure()).contains("com.acme.S", "[SparkUdfNotJava]");
  }

  @Test
  void aFunctionThatWasCompiledWithoutTheProcessor() throws Exception {
    project.options.add("-proc:none");
    project.save(functions("com.acme.C", "c")).succeeded();
    project.options.clear();

    assertThat(project.save(PLAIN).failure()).contains("com.acme.C", REBUILD);
  }

  @Test
  void aNewPackageThatWouldMoveTheRegistry() throws Exception {
    assertThat(project.save(functions("com.other.C", "c")).failure()).contains("com.Udfs", REBUILD);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "@io.sparkudf.UdfRegistry(\"All\") package org.host;",
        "package org.host; @io.sparkudf.UdfRegistry(\"All\") class Host {}"
      })
  void theRegistryStaysWhereAnUncompiledFilePutIt(String host) throws Exception {
    Workspace placed = new Workspace("partial/placed", Compiler.JAVAC);
    placed.save(host, functions("com.acme.A", "a")).succeeded();

    placed.save(functions("net.other.B", "b")).succeeded();

    Built.assertFunctions(placed.classes, "org.host.All", "a", "b");
  }

  /** Its command line lets no processor generate a class that is on the class path. */
  @ParameterizedTest
  @ValueSource(strings = {"A", "C"})
  void theEclipseBatchCompilerAsksForARebuildUntilItGetsOne(String saved) throws Exception {
    project = new Workspace("partial/eclipse-" + saved, Compiler.ECLIPSE);
    project.save(functions("com.acme.A", "a"), functions("com.acme.B", "b")).succeeded();
    project.save(PLAIN).succeeded();
    assertFunctions("a", "b");

    assertThat(project.save(functions("com.acme." + saved, "c")).failure()).contains(REBUILD);
    assertThat(project.save(PLAIN).failure()).contains(REBUILD);
  }
}
