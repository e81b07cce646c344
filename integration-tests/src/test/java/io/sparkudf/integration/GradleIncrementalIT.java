package io.sparkudf.integration;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** After each edit Gradle compiles incrementally, and its output is that of a clean build. */
class GradleIncrementalIT {
  /** The source set {@code fresh} compiles the same sources, and the test deletes its output. */
  private static final String SCRIPT =
      """
      plugins { id 'java' }
      sourceSets { fresh { java.srcDirs = ['src/main/java'] } }
      dependencies {
        [sourceSets.main, sourceSets.fresh].each {
          add(it.compileOnlyConfigurationName, files(file('class-path.txt').readLines()))
          add(it.annotationProcessorConfigurationName, files('%s', '%s'))
        }
      }
      """;

  /** A class with a constant in an annotation, and then one whose function depends on that. */
  private static final String USES_OF_CONSTANTS =
      """
      public record Key(@SqlName(K.S) long id) {}
      class OfRecord { @SparkUdf static Key keyOf(long id) { return new Key(id); } }
      class Costs { @ToSql @SqlDecimal(precision = 9, scale = K.N) static BigDecimal write(Thread t) { return null; } }
      @SqlAdapters(Costs.class) class OfAdapter { @SparkUdf static Thread costOf() { return null; } }
      interface Step { long from(@SqlDefault(K.S) long start); }
      class OfInterface { @SparkUdf static Step step(int by) { return start -> start + by; } }
      class Sum { int n; void add(int x) {} @SqlDecimal(precision = 9, scale = K.N) BigDecimal result() { return null; } }
      @SparkAggregate class OfSuperclass extends Sum { void merge(OfSuperclass other) {} }
      """;

  private static final long SEED = Long.getLong("gradle.seed", 1);
  private static final int LAPS = Integer.getInteger("gradle.laps", 2);

  private static final EditedSources edited = new EditedSources(SEED);
  private static Path project;
  private static Gradle gradle;

  @BeforeAll
  static void buildOnce() throws Exception {
    project = Machine.workFolder("gradle-incremental");
    gradle = new Gradle(project);
    Disk.write(
        project.resolve("build.gradle"), SCRIPT.formatted(Machine.PROCESSOR, OtherProcessor.jar()));
    useSpark(SparkJvm.OLDEST_LINE);
    save(edited.sources());
    gradle.run("compileJava").succeeded();
  }

  @AfterAll
  static void stopTheDaemon() throws IOException {
    gradle.close();
  }

  @Test
  void aRandomSeriesOfEdits() throws Exception {
    for (int lap = 0; lap < LAPS; lap++) {
      for (Map.Entry<String, Runnable> edit : edited.edits().entrySet()) {
        edit.getValue().run();
        buildAndCompare("seed " + SEED + ", lap " + lap + ": " + edit.getKey());
      }
    }
  }

  @Test
  void aClassWithoutFunctionsRecompilesOnlyItselfTheRegistryAndItsCallers() throws Exception {
    edited.editPlainClass();

    assertThat(buildAndCompare("a class without functions"))
        .contains("Plain")
        .isSubsetOf("Plain", "Udfs", "Job", "JobUdfs", "package-info");
  }

  /** Gradle then recompiles the companions, and shows their owners only as class files. */
  @Test
  void anotherReleaseOfSpark() throws Exception {
    useSpark("3.5.0");

    Set<String> compiled = buildAndCompare("another Spark");

    assertThat(compiled)
        .anyMatch(name -> name.matches("[A-D]Udfs"))
        .noneMatch(name -> name.matches("[A-D]"));
  }

  @Test
  void aNameThatAClassHasWhichIsNotRecompiled() throws Exception {
    List<String> sources = new ArrayList<>(edited.sources());
    sources.add(Workspace.functions("com.acme.Again", "stays"));
    save(sources);

    assertThat(gradle.run("compileJava").failure()).contains("[SparkUdfNameClash]");

    save(edited.sources());
    gradle.run("compileJava").succeeded();
  }

  /** Gradle then recompiles the annotated classes, but not the functions that use them. */
  @Test
  void aChangedConstantInAnotherClassesAnnotationAsksForACleanBuild() throws Exception {
    String constants =
        "package com.acme; class K { static final int N = %d; static final String S = \"\" + N; }";
    List<String> sources = new ArrayList<>(edited.sources());
    USES_OF_CONSTANTS
        .lines()
        .map("package com.acme; import io.sparkudf.*; import java.math.BigDecimal; "::concat)
        .forEach(sources::add);
    sources.add(constants.formatted(1));
    save(sources);
    gradle.run("compileJava").succeeded();

    // Another change, so that the annotated classes are compared as class files.
    sources.add(0, "package com.acme; public class Unrelated {}");
    save(sources);
    gradle.run("compileJava").succeeded();

    sources.set(sources.size() - 1, constants.formatted(2));
    save(sources);
    assertThat(gradle.run("compileJava").failure())
        .contains("[SparkUdfRebuild]", "OfRecord", "OfAdapter", "OfInterface", "OfSuperclass");

    save(edited.sources());
    gradle.run("compileJava").succeeded();
  }

  private static void useSpark(String version) throws Exception {
    List<Path> jars = new ArrayList<>(SparkJvm.jars("sql", version));
    jars.removeIf(jar -> !jar.getFileName().toString().matches("(spark|scala)-.*"));
    jars.add(Machine.RUNTIME);
    jars.addAll(Maven.resolve("org.jspecify:jspecify:1.0.1"));
    Files.write(project.resolve("class-path.txt"), jars.stream().map(Path::toString).toList());
  }

  private static void save(List<String> sources) throws IOException {
    Path root = project.resolve("src/main/java");
    Disk.delete(root);
    for (String source : sources) {
      Disk.writeSource(root, source);
    }
  }

  /** Gives the simple names of the top-level classes that Gradle compiled. */
  private static Set<String> buildAndCompare(String edit) throws Exception {
    FileTime before = Files.getLastModifiedTime(Disk.write(project.resolve("clock"), edit));
    save(edited.sources());
    List<String> outputs =
        List.of("build/classes/java/", "build/generated/sources/annotationProcessor/java/");
    for (String output : outputs) {
      Disk.delete(project.resolve(output + "fresh"));
    }

    String log = gradle.run("--info", "compileJava", "compileFreshJava").succeeded().output();

    assertThat(log.split("> Task :compileFreshJava", -1)[0])
        .as(edit)
        .contains("Incremental compilation of")
        .doesNotContain("Full recompilation");
    for (String output : outputs) {
      assertThat(contents(project.resolve(output + "main")))
          .as(edit)
          .containsExactlyInAnyOrderEntriesOf(contents(project.resolve(output + "fresh")));
    }
    Set<String> compiled = new HashSet<>();
    for (Path file : Disk.filesUnder(project.resolve("build/classes/java/main/com"))) {
      if (Files.getLastModifiedTime(file).compareTo(before) > 0) {
        compiled.add(file.getFileName().toString().replaceAll("[$.].*", ""));
      }
    }
    return compiled;
  }

  private static Map<String, String> contents(Path folder) throws IOException {
    Map<String, String> contents = new TreeMap<>();
    for (Path file : Disk.filesUnder(folder)) {
      contents.put(folder.relativize(file).toString(), Files.readString(file, ISO_8859_1));
    }
    // These sources declare nothing, and only make the compiler run another round.
    contents.keySet().removeIf(name -> name.matches(".*/SparkUdfRound\\d+\\.java"));
    return contents;
  }
}
