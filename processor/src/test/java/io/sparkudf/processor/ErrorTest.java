package io.sparkudf.processor;

import static io.sparkudf.processor.Javac.compile;
import static io.sparkudf.processor.Javac.inClass;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.testing.compile.Compiler;
import io.sparkudf.processor.model.Message;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each mistake gets one error, with its whole text, on the user's own line. */
class ErrorTest {
  private static final String ADVICE =
      "Use a primitive, String, an enum, a decimal, a java.time type, an array, List, Set, Map,"
          + " Optional, a record or a bean, or write an adapter";

  /** The cases stand in a text file: members of a class, then each error after {@code => }. */
  static Stream<Arguments> cases() throws IOException {
    return Stream.of(Files.readString(Path.of("src/test/resources/errors.txt")).split("\n\n", -1))
        .map(
            block ->
                block.lines().collect(Collectors.partitioningBy(line -> line.startsWith("=> "))))
        .map(
            lines ->
                Arguments.of(
                    String.join("\n", lines.get(false)),
                    lines.get(true).stream()
                        .map(line -> line.substring(3).replace("<advice>", ADVICE))
                        .toList()));
  }

  @ParameterizedTest
  @MethodSource("cases")
  void inOneClass(String members, List<String> errors) {
    assertThat(compile(inClass(members)).messages())
        .isNotEmpty()
        .containsExactlyInAnyOrderElementsOf(errors);
  }

  private static String classWith(String name, String method) {
    int dot = name.lastIndexOf('.');
    return "package %s; public class %s {\n@io.sparkudf.SparkUdf%s }"
        .formatted(name.substring(0, dot), name.substring(dot + 1), method);
  }

  @Test
  void codeThatUsesTheRegistryAddsNoErrors() {
    assertThat(
            compile(
                    classWith("p.A", " private static int f() { return 1; }"),
                    "package q; import p.Udfs; class User { Object o = Udfs.f(); }")
                .messages())
        .singleElement()
        .asString()
        .endsWith("[SparkUdfPrivateMethod]");
  }

  @Test
  void oneNameInTwoClasses() {
    assertThat(
            compile(
                    classWith("p.A", " static int f(int i) { return 1; }"),
                    classWith("p.B", " static int f(String s) { return 1; }"))
                .messages())
        .containsExactly(
            "2: The SQL name f is also, in some letter case, a name of f in A. Choose another name;"
                + " overloads need one spelling and one class. [SparkUdfNameClash]");
  }

  @Test
  void noCommonPackage() {
    assertThat(
            compile(
                    classWith("p.A", " static int f() { return 1; }"),
                    classWith("q.B", " static int g() { return 1; }"))
                .messages())
        .containsExactly(
            "1: The classes with functions have no package in common. Put @UdfRegistry on"
                + " the package, or on a class of the package, where Udfs should go."
                + " [SparkUdfNoCommonPackage]");
  }

  @Test
  void aConstantThatTheRegistryCannotSee() {
    assertThat(
            compile(
                    classWith(
                        "p.a.A",
                        " static java.util.function.IntSupplier f(K k) { return null; } enum K {}"),
                    classWith("p.B", " static int g() { return 1; }"))
                .messages())
        .containsExactly(
            "1: The registry p.Udfs cannot see the type of a constant of f. Make that type public."
                + " [SparkUdfHiddenConstantType]");
  }

  @Test
  void aClassWithAGeneratedName() {
    assertThat(
            compile(classWith("p.A", " static int f() { return 1; }"), "package p; class AUdfs {}")
                .messages())
        .containsExactly(
            "1: The generated class p.AUdfs would replace another class of that name. Rename that"
                + " class, or A. [SparkUdfClassNameTaken]");
    assertThat(compile(classWith("p.Udfs", " static int f() { return 1; }")).messages())
        .containsExactly(
            "1: The generated class p.Udfs would replace another class of that name. Rename that"
                + " class, or the registry, with @UdfRegistry. [SparkUdfClassNameTaken]");
  }

  @Test
  void aRegistryThatAnotherModuleHasGenerated() {
    assertThat(
            compile(
                    classWith("p.A", " static int f() { return 1; }"),
                    "package p; @io.sparkudf.internal.Generated public class Udfs {}")
                .messages())
        .containsExactly(
            "1: p.Udfs is on the class path already, from the main sources or another module, and"
                + " one would hide the other. Name this one differently, as in"
                + " @UdfRegistry(\"TestUdfs\"). [SparkUdfHiddenRegistry]");
  }

  @Test
  void aRuntimeOfAnotherVersion() {
    String runtime =
        "package io.sparkudf.internal; public class UdfRuntime { static final String VERSION ="
            + " \"0.0.1\"; }";
    assertThat(compile(classWith("p.A", " static int f() { return 1; }"), runtime).messages())
        .containsExactly(
            "2: sparkudf-processor is version %s, but sparkudf-runtime is 0.0.1. Use one version of both. [SparkUdfVersionMismatch]"
                .formatted(System.getProperty("project.version")));
  }

  @Test
  void noRuntime() {
    Compiler javac =
        Compiler.javac()
            .withProcessors(new SparkUdfProcessor(), new UdfRegistryProcessor())
            .withClasspath(List.of());
    assertThat(
            new Javac.Result(
                    javac.compile(Javac.file(classWith("p.A", " static int f() { return 1; }"))))
                .messages())
        .contains(
            "2: @SparkUdf needs io.sparkudf:sparkudf-runtime:%s on the class path. Add it as a dependency. [SparkUdfMissingRuntime]"
                .formatted(System.getProperty("project.version")));
  }

  @Test
  void aTypeThatNothingGenerates() {
    assertThat(compile(classWith("p.A", " static int f(Missing m) { return 1; }")).messages())
        .contains(
            "1: The functions of A use Missing, which cannot be found. Add its import or its"
                + " dependency. [SparkUdfUnresolvedType]");
  }

  @Test
  void theManualExplainsEveryMessage() throws IOException {
    String manual =
        Files.readString(Path.of(System.getProperty("project.root"), "docs", "errors.md"));
    assertThat(
            Pattern.compile("`(SparkUdf(?!Ex)\\w+)`")
                .matcher(manual)
                .results()
                .map(match -> match.group(1)))
        .containsExactlyInAnyOrderElementsOf(
            Stream.of(Message.values()).map(Message::tag).toList());
  }
}
