package io.sparkudf.integration;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Kotlin's classes, as class files and as the stubs that kapt shows to a processor. */
class KotlinIT {
  private static final String VERSION = "2.1.21";

  private static final String MODEL =
      """
      package com.acme
      import kotlin.time.Duration

      @JvmInline value class Id(val raw: Long)
      data class Order(val id: Id, val total: Int)
      data class Lap(val number: Int, val time: Duration?)
      class Login(val name: String, private val password: String)
      data class Person(val name: String, val age: Int, val isAdult: Boolean) {
        @Transient private val initial = name.first()
      }
      """;

  private static final String FUNCTION =
      """
      package com.acme
      @io.sparkudf.SparkUdf fun big(): UInt = 4_000_000_000u
      """;

  private static final String USES_PERSON =
      """
      package com.acme;
      public class People {
        @io.sparkudf.SparkUdf
        public static Person older(Person p) { return new Person(p.getName(), p.getAge() + 1, p.isAdult()); }
      }
      """;

  private static final String USES_THE_OTHERS =
      """
      package com.acme;
      public class Others {
        @io.sparkudf.SparkUdf public static Order order() { return null; }
        @io.sparkudf.SparkUdf public static int numberOf(Lap lap) { return lap.getNumber(); }
        @io.sparkudf.SparkUdf public static Login login() { return null; }
      }
      """;

  private static final String[] LOST_FIELDS = {
    "com.acme.Order has a Kotlin field, id,",
    "com.acme.Lap has a Kotlin field, time,",
    "com.acme.Login has a Kotlin field, password,"
  };

  @Test
  void kaptRefusesAKotlinFunctionAndAStructThatWouldLoseAField() throws Exception {
    Workspace project = project("kapt");
    project.write(USES_PERSON, USES_THE_OTHERS);
    Disk.write(project.sources.resolve("Model.kt"), MODEL);
    Disk.write(project.sources.resolve("Numbers.kt"), FUNCTION);
    List<String> options =
        new ArrayList<>(List.of("-Xplugin=" + jarsOf("kotlin-annotation-processing").get(0)));
    for (String option :
        List.of(
            "sources=generated",
            "classes=classes",
            "stubs=stubs",
            "aptMode=stubsAndApt",
            "apclasspath=" + Machine.PROCESSOR)) {
      options.addAll(List.of("-P", "plugin:org.jetbrains.kotlin.kapt3:" + option));
    }

    assertThat(kotlinc(project, options).failure())
        .containsOnlyOnce("[SparkUdfNotJava]")
        .contains("com.acme.NumbersKt has a function", "Annotate a Java method that calls it")
        .contains(LOST_FIELDS)
        .doesNotContain("Person");
  }

  @Test
  void aCompiledClassIsAStructOnlyIfEveryFieldIsAProperty() throws Exception {
    Workspace project = project("kotlin-classes");
    Path library = project.folder.resolve("library");
    Disk.write(project.sources.resolve("Model.kt"), MODEL);
    kotlinc(project, List.of("-d", library.toString())).succeeded();
    project.classPath.add(library);

    project.save(USES_PERSON).succeeded();
    try (Built built = new Built(project.classes, library, jarsOf("kotlin-stdlib").get(0))) {
      assertThat(
              built
                  .registerAll("com.acme.Udfs")
                  .valueOf("older(struct('Joy' AS name, 20 AS age, true AS adult))"))
          .isEqualTo("{Joy, 21, true}");
    }
    assertThat(project.save(USES_THE_OTHERS).failure()).contains(LOST_FIELDS);
  }

  @Test
  void javacRefusesAKotlinFunctionInItsOutput() throws Exception {
    Workspace project = project("kotlin-output");
    Disk.write(project.sources.resolve("Numbers.kt"), FUNCTION);
    kotlinc(project, List.of("-d", project.classes.toString())).succeeded();

    assertThat(project.save(Workspace.functions("com.acme.A", "a")).failure())
        .contains("com.acme.NumbersKt has a function", "[SparkUdfNotJava]", "1 error");
  }

  private static Workspace project(String name) throws Exception {
    Workspace project = new Workspace(name, Compiler.JAVAC);
    project.classPath.addAll(0, jarsOf("kotlin-stdlib"));
    return project;
  }

  private static List<Path> jarsOf(String artifact) throws Exception {
    return Maven.resolve("org.jetbrains.kotlin:" + artifact + ":" + VERSION);
  }

  private static Outcome kotlinc(Workspace project, List<String> options) throws Exception {
    List<Object> words = new ArrayList<>(List.of(Machine.JDK.resolve("bin/java")));
    words.addAll(SparkJvm.QUICK_START);
    words.addAll(List.of("-cp", Disk.searchPath(jarsOf("kotlin-compiler"))));
    words.addAll(
        List.of("org.jetbrains.kotlin.cli.jvm.K2JVMCompiler", "-no-stdlib", "-no-reflect"));
    words.addAll(List.of("-cp", Disk.searchPath(project.classPath)));
    words.addAll(options);
    words.add(project.sources);
    return new Command(project.folder, words).run();
  }
}
