package io.sparkudf.processor;

import static io.sparkudf.processor.Javac.compile;
import static io.sparkudf.processor.Javac.inClass;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.reflect.Reflection;
import com.google.testing.compile.Compiler;
import java.lang.reflect.Method;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.function.BiFunction;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.Processor;
import javax.lang.model.util.Elements;
import org.junit.jupiter.api.Test;

/** What waits for a later round, and what a crash of the processor looks like. */
class RoundsTest {
  @Test
  void aClassMayHaveMembersOfTheTypesThatAreGeneratedFromIt() {
    String members =
        "static final FUdfs.Inc WRAPPER = new FUdfs.Inc(); static Class<Udfs> registry;"
            + " @SparkUdf static long inc(long x) { return x + 1; }";
    assertThat(compile(inClass(members)).generated("p.Udfs")).contains("Column inc(");
  }

  @Test
  void aConstantInAnAnnotationMayComeFromAGeneratedClass() {
    String source =
        inClass(
            "@UdfRegistry(G1.TEXT) class Host {} @SparkUdf(aliases = G1.TEXT) static String f(int"
                + " n) { return null; } static class In { @SparkUdf static String"
                + " g(@SqlDefault(G1.TEXT) String text) { return text; } }");

    Javac.Result result = compileWith(source, "public static final String TEXT = \"Late\";");

    assertThat(result.generated("p.F_InUdfs")).contains(".orElse(\"Late\")");
    assertThat(result.generated("p.FUdfs")).contains("\"Late\"");
    assertThat(result.generated("p.Late")).contains("Column g(");
  }

  @Test
  void aFunctionMayBeGeneratedFromAClassThatIsItselfGenerated() {
    String source = inClass("@SparkUdf static int f() { return 1; } Object column = Udfs.g();");

    Javac.Result result =
        compileWith(source, "", "", "@io.sparkudf.SparkUdf static int g() { return 2; }");

    assertThat(result.generated("p.Udfs")).contains("Column f(", "Column g(");
  }

  @Test
  void aFunctionThatIsGeneratedTooLate() {
    Processor late =
        new OtherProcessor(
            round ->
                round.getRootElements().toString().contains("p.Udfs")
                    ? "@io.sparkudf.SparkUdf static int g() { return 1; }"
                    : null);
    assertThat(compileWith(inClass("@SparkUdf static int f() { return 1; }"), late).messages())
        .containsExactly(
            "1: Another processor generated p.G3 after the registry was written. Compile the"
                + " generated class in a module of its own. [SparkUdfLateFunction]");
  }

  private static Javac.Result compileWith(String source, String... membersByRound) {
    Queue<String> members = new ArrayDeque<>(List.of(membersByRound));
    return compileWith(source, new OtherProcessor(round -> members.poll()));
  }

  private static Javac.Result compileWith(String source, Processor generator) {
    return new Javac.Result(
        Compiler.javac()
            .withProcessors(new SparkUdfProcessor(), new UdfRegistryProcessor(), generator)
            .compile(Javac.file(source)));
  }

  @Test
  void aCrashIsAnErrorOnItsClassAndOtherClassesAreStillChecked() {
    Compiler javac =
        Compiler.javac()
            .withProcessors(
                crashing(new SparkUdfProcessor()), crashing(new UdfRegistryProcessor()));

    Javac.Result result =
        new Javac.Result(
            javac.compile(
                Javac.file(
                    "package p;\nclass A { @io.sparkudf.SparkUdf int boom() { return 1; } }"),
                Javac.file("package p; class B { @io.sparkudf.SparkUdf static void f() {} }")));

    assertThat(result.messages())
        .satisfiesExactly(
            crash ->
                assertThat(crash)
                    .startsWith("2: sparkudf-processor failed here")
                    .contains("IllegalStateException: no comment", "at io.sparkudf.processor.")
                    .endsWith("[SparkUdfCrash]"),
            mistake -> assertThat(mistake).endsWith("[SparkUdfVoidMethod]"));
  }

  /** With a compiler that throws when asked for the Javadoc of {@code boom}. */
  private static Processor crashing(Processor processor) {
    BiFunction<Method, Object, Object> throwing =
        (method, argument) -> {
          if (method.getName().equals("getDocComment") && argument.toString().equals("boom()")) {
            throw new IllegalStateException("no comment");
          }
          return argument;
        };
    return withFirstArgument(
        Processor.class,
        processor,
        (method, argument) ->
            argument instanceof ProcessingEnvironment real
                ? withElements(
                    real, withFirstArgument(Elements.class, real.getElementUtils(), throwing))
                : argument);
  }

  private static ProcessingEnvironment withElements(ProcessingEnvironment real, Elements elements) {
    return Reflection.newProxy(
        ProcessingEnvironment.class,
        (proxy, method, arguments) ->
            method.getName().equals("getElementUtils") ? elements : method.invoke(real, arguments));
  }

  private static <T> T withFirstArgument(
      Class<T> type, T real, BiFunction<Method, Object, Object> change) {
    return Reflection.newProxy(
        type,
        (proxy, method, arguments) -> {
          if (arguments != null) {
            arguments[0] = change.apply(method, arguments[0]);
          }
          return method.invoke(real, arguments);
        });
  }
}
