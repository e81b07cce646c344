package io.sparkudf.integration;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.spark.sql.AnalysisException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * A class changes and its API does not, so a build leaves the functions that use it as they are.
 */
class ChangedClassIT {
  private static final String MODEL =
      """
      package com.lib;
      import io.sparkudf.*;
      public class Model {
        static class Base {
          private long id;
          public long getId() { return id; }
        }
        public static class Account extends Base {
          @SqlName("who") @SqlDefault("me") private String name = "Ada"; private String secret = "s";
          @SqlIgnore private int age; private transient int hash;
          @SqlDecimal(scale = 2, precision = 9) private java.math.BigDecimal sum;
          public String getName() { return name; }
          public String getSecret() { return secret; }
          public int getAge() { return age; }
          public int getHash() { return hash; }
          public java.math.BigDecimal getSum() { return sum; }
          public int getTotal() { return 1; }
        }
        public record Point(double x, double y, @SqlName("w") int weight) {}
        public static class Range {
          private final long low, high;
          public Range(long low, long high) { this.low = low; this.high = high; }
          public long getLow() { return low; }
          public long getHigh() { return high; }
        }
        public interface Size { int width(); int height(); static Size of(int width, int height) { return new Size() { public int width() { return width; } public int height() { return height; } }; } }
        public static class Pin {
          private int mCode;
          public int getCode() { return mCode; }
          public void setCode(int code) { mCode = code; }
        }
        public interface Step { long next(long from, long by); }
        public static class Sum {
          public long total; private final int step = 1;
          public void add(long value) { total += value; }
          public long result() { return total; }
        }
      }
      """;

  private static final String FUNCTIONS =
      """
      package com.acme;
      import com.lib.Model.*;
      import io.sparkudf.*;
      public class Uses {
        @SparkUdf(tryVariant = true) public static Account account() { return new Account(); }
        @SparkUdf public static Account[] accounts() { return new Account[0]; }
        @SparkUdf public static double xOf(Point point) { return point.x(); }
        @SparkUdf public static long lowOf(Range range) { return range.getLow(); }
        @SparkUdf public static int widthOf(Size size) { return size.width(); }
        @SparkUdf public static Pin pin() { return new Pin(); }
        @SparkUdf public static Step step() { return Long::sum; }
        @SparkAggregate public static class Total extends Sum {
          public void merge(Total other) { total += other.total; }
        }
      }
      """;

  /** A call of each function, and what it gives for as long as it is not refused. */
  private static final Map<String, String> CALLS =
      Map.of(
          "account()", "{0, Ada, s, null, 1}",
          "accounts()", "[]",
          "xOf(struct(1D AS x, 2D AS y, 3 AS w))", "1.0",
          "lowOf(struct(1 AS low, 2 AS high))", "1",
          "widthOf(struct(1 AS width, 2 AS height))", "1",
          "pin()", "{0}",
          "step(1, 2)", "3");

  /** The text before, the text after, how the refused calls start, and what the message says. */
  private static final String REFUSED =
      """
      private String secret | private transient String secret | account | secret is now to be left out
      private String secret | @SqlIgnore private String secret | account | secret is now to be left out
      private long id | private transient long id | account | Model$Base has changed
      @SqlIgnore private int age | private int age | account | age is no longer to be left out
      transient int hash | int hash | account | hash is no longer to be left out
      scale = 2 | scale = 3 | account | sum now has a scale of more than 2
      @SqlDecimal(scale = 2, precision = 9) | /**/ | account | sum now has a scale of more than 2
      private int age; | private int age; private transient int _total; | account | total is now to be left out
      private int mCode | @SqlIgnore private int mCode | pin | mCode is now to be left out
      double x, double y | double y, double x | xOf | [x, y, weight] are now [y, x, weight]
      (long low, long high) | (long high, long low) | lowOf | [low, high] are now [high, low]
      (int width, int height) | (int height, int width) | widthOf | [width, height] are now [height, width]
      long from, long by | long by, long from | step | [from, by] are now [by, from]
      """;

  private static final String HARMLESS =
      """
      return 1; | return 3 - 2;
      long low, high; | long high, low;
      int width(); int height(); | int height(); int width();
      "who" | "whom"
      "me" | "you"
      scale = 2 | scale = 1
      @SqlIgnore private int age | private transient int age
      long from, long by | long start, long by
      private long id; | private Object cache; private long id; private static int count;
      private String secret | @Deprecated private final String secret
      @SqlIgnore private int age; private transient int hash; | private transient int hash; @SqlIgnore private int age;
      private long id; | private long id; Base() {} private Base(long key) {}
      public long total; | public long total; private long seen; private final int two = 2;
      public long total; | public long total; private Object $woven;
      """;

  @ParameterizedTest
  @EnumSource(names = {"JAVAC", "ECLIPSE"})
  void aChangeThatLeaksOrLosesAValueFailsOnlyTheFunctionsThatUseTheClass(Compiler compiler)
      throws Exception {
    Workspace app = app("changed/" + compiler, compiler);
    app.write(MODEL, FUNCTIONS);
    app.compileAll().succeeded();
    assertAllWork(app.classes);

    for (String[] edit : edits(REFUSED)) {
      compileOver(app, MODEL.replace(edit[0], edit[1]), "-g", "-parameters");
      try (Built built = new Built(app.classes).registerAll("com.acme.Udfs")) {
        CALLS.forEach(
            (call, value) -> {
              if (call.startsWith(edit[2])) {
                assertThatThrownBy(() -> built.valueOf(call), edit[1])
                    .isInstanceOf(AnalysisException.class)
                    .hasMessageContainingAll("com.lib.Model$", edit[3], "Rebuild the project");
              } else {
                assertThat(built.valueOf(call)).as(edit[1]).isEqualTo(value);
              }
            });
      }
    }
    for (String[] edit : edits(HARMLESS)) {
      compileOver(app, MODEL.replace(edit[0], edit[1]), "-g", "-parameters");
      assertAllWork(app.classes);
    }
  }

  @Test
  void thePortablePathRefusesItOnTheFirstRow() throws Exception {
    Workspace app = app("changed/portable", Compiler.JAVAC);
    app.write(MODEL, FUNCTIONS);
    app.compileAll().succeeded();
    compileOver(
        app, MODEL.replace("private String secret", "private transient String secret"), "-g");

    try (Built built =
        new Built(app.classes)
            .set("spark.sparkudf.portable", "true")
            .registerAll("com.acme.Udfs")) {
      for (String call : List.of("account()", "try_account()")) {
        assertThatThrownBy(() -> built.valueOf(call))
            .rootCause()
            .hasMessageContaining("secret is now to be left out");
      }
      assertThat(built.valueOf("pin()")).isEqualTo("{0}");
    }
  }

  @Test
  void aClassWithoutDebugInformationIsJudgedToo() throws Exception {
    Workspace app = app("changed/bare", Compiler.JAVAC);
    app.write(MODEL, FUNCTIONS);
    app.compileAll().succeeded();

    compileOver(app, MODEL, "-g:none");
    assertAllWork(app.classes);

    compileOver(app, MODEL.replace("@SqlIgnore private int age", "private int age"), "-g:none");
    assertThatThrownBy(() -> account(app.classes, app.classes))
        .hasMessageContaining("age is no longer to be left out");
  }

  @Test
  void whatAnObfuscatorRemovesOrRenamesIsNoChange() throws Exception {
    Workspace app = app("changed/obfuscated", Compiler.JAVAC);
    app.write(MODEL, FUNCTIONS);
    app.compileAll().succeeded();

    compileOver(
        app, MODEL.replace("secret", "a").replace("low", "b").replace("hash", "c"), "-g:source");
    assertAllWork(app.classes);

    // An attribute of an unknown name is ignored, as if it had been removed.
    Path companion = app.classes.resolve("com/acme/UsesUdfs.class");
    String bytes = Files.readString(companion, ISO_8859_1);
    Files.writeString(companion, bytes.replace("RuntimeInvisible", "RemovedInvisible"), ISO_8859_1);
    String bare = MODEL.replaceAll("@Sql\\w+(\\(.*?\\))?", "");
    compileOver(app, bare, "-g:none");
    assertAllWork(app.classes);

    compileOver(
        app, bare.replace("private String secret", "private transient String secret"), "-g:none");
    assertThatThrownBy(() -> account(app.classes, app.classes))
        .hasMessageContaining("secret is now to be left out");
  }

  @Test
  void gradleSkipsTheProjectThatUsesAChangedBean() throws Exception {
    Path project = Machine.workFolder("changed/gradle");
    List<Path> jars = new ArrayList<>(SparkJvm.jars("sql", SparkJvm.OLDEST_LINE));
    jars.removeIf(jar -> !jar.getFileName().toString().matches("(spark|scala)-.*"));
    jars.add(Machine.RUNTIME);
    try (Gradle gradle = new Gradle(project)) {
      Files.write(project.resolve("class-path.txt"), jars.stream().map(Path::toString).toList());
      Disk.write(project.resolve("settings.gradle"), "include 'lib'");
      Disk.write(
          project.resolve("build.gradle"),
          """
          allprojects {
            apply plugin: 'java-library'
            dependencies { compileOnly files(rootProject.file('class-path.txt').readLines()) }
            compileJava.options.compilerArgs << '-parameters'
          }
          dependencies { implementation project(':lib'); annotationProcessor files('%s') }
          """
              .formatted(Machine.PROCESSOR));
      Disk.writeSource(project.resolve("src/main/java"), FUNCTIONS);
      Disk.writeSource(project.resolve("lib/src/main/java"), MODEL);
      Path classes = project.resolve("build/classes/java/main");
      Path library = project.resolve("lib/build/classes/java/main");
      gradle.run("compileJava").succeeded();
      assertThat(account(classes, library)).isEqualTo("{0, Ada, s, null, 1}");

      Disk.writeSource(
          project.resolve("lib/src/main/java"),
          MODEL.replace("private String secret", "private transient String secret"));
      assertThat(gradle.run("compileJava").succeeded().output())
          .contains("Task :compileJava UP-TO-DATE");
      assertThatThrownBy(() -> account(classes, library))
          .hasMessageContainingAll("com.lib.Model$Account has changed", "--rerun-tasks");

      gradle.run("compileJava", "--rerun-tasks").succeeded();
      assertThat(account(classes, library)).isEqualTo("{0, Ada, null, 1}");
    }
  }

  private static Workspace app(String name, Compiler compiler) throws Exception {
    Workspace app = new Workspace(name, compiler);
    app.options.add(compiler == Compiler.ECLIPSE ? "-warn:none" : "-g");
    return app;
  }

  private static List<String[]> edits(String table) {
    List<String[]> edits = table.lines().map(line -> line.split(" \\| ")).toList();
    edits.forEach(edit -> assertThat(MODEL).containsOnlyOnce(edit[0]));
    return edits;
  }

  private static void compileOver(Workspace app, String source, String... options)
      throws Exception {
    String file = Disk.writeSource(app.sources, source).toString();
    String[] common = {
      "-proc:none", "-cp", Machine.RUNTIME.toString(), "-d", "" + app.classes, file
    };
    Compiler.JAVAC
        .run(app.folder, Stream.concat(Stream.of(options), Stream.of(common)).toList())
        .succeeded();
  }

  private static void assertAllWork(Path classes) throws Exception {
    try (Built built = new Built(classes).registerAll("com.acme.Udfs")) {
      CALLS.forEach((call, value) -> assertThat(built.valueOf(call)).isEqualTo(value));
    }
  }

  private static String account(Path classes, Path library) throws Exception {
    try (Built built = new Built(classes, library)) {
      built.registerAll("com.acme.Udfs");
      return built.valueOf("account()");
    }
  }
}
