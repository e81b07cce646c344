package io.sparkudf.processor;

import static io.sparkudf.processor.Javac.compile;
import static io.sparkudf.processor.Javac.inClass;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What Java's names and comments become in the Python module. */
class PythonNamesTest {
  private static final String MODULE = "@UdfRegistry(python = \"m\") static class Host {}\n";

  @Test
  void namesAreInSnakeCaseAndHideNothingThatTheModuleUses() throws IOException {
    String functions =
        """
        @SparkUdf static int toURL(int URLDecoder, int sha256Hex, int in, int _x, int $1) { return 1; }
        @SparkUdf static int pass(int str) { return 1; }
        @SparkUdf static int isinstance() { return 1; }
        @SparkUdf static int _call() { return 1; }
        """;
    String module = compile(inClass(MODULE + functions)).resource("m.py");
    assertThat(module.replace(": ColumnOrName", "").replaceAll("\\s+", " "))
        .contains(
            "def to_url( url_decoder, sha256_hex, in_, x, _1, )",
            "def pass_(str)",
            "def isinstance_()",
            "def call()");
  }

  @Test
  void twoNamesThatBecomeOneAreAMistakeOnlyWithAModule() {
    String functions =
        """
        @SparkUdf static int toURL() { return 1; }
        static class In { @SparkUdf static int to_url() { return 1; } }
        @SparkUdf static int f(int firstName, int first_name) { return 1; }
        @SparkUdf static int g(int \uFB01x, int fix) { return 1; }
        """;
    String clash =
        "%d: The names %s and %s both become %s in Python. Rename one of them."
            + " [SparkUdfPythonClash]";
    assertThat(compile(inClass(functions)).messages()).isEmpty();
    assertThat(compile(inClass(MODULE + functions)).messages())
        .containsExactlyInAnyOrder(
            clash.formatted(3, "toURL", "to_url", "to_url"),
            clash.formatted(4, "firstName", "first_name", "first_name"),
            clash.formatted(5, "\uFB01x", "fix", "fix"));
  }

  @ParameterizedTest
  @ValueSource(strings = {"acme-udfs", "acme.udfs", "../up", "1st", "lambda", "pyspark"})
  void aModuleThatPythonCouldNotImport(String name) {
    String members = MODULE.replace("\"m\"", '"' + name + '"');
    assertThat(compile(inClass(members + "@SparkUdf static int f() { return 1; }")).messages())
        .singleElement()
        .asString()
        .startsWith("1: Python cannot import a module named \"" + name + "\".");
  }

  @Test
  void invisibleCharactersAreEscaped() throws IOException {
    String function = "/** a\\u0000b\\u202ec\\ud800d */ @SparkUdf static int f() { return 1; }";
    assertThat(compile(inClass(MODULE + function)).resource("m.py"))
        .contains("\"\"\"a\\U00000000b\\U0000202ec\uFFFDd\n");
  }
}
