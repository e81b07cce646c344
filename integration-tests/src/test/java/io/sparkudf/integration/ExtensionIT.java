package io.sparkudf.integration;

import static org.assertj.core.api.Assertions.assertThat;

import com.acme.app.Shell;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Functions in every session, with no line of Java. */
class ExtensionIT {
  private static final String VIEW =
      "CREATE VIEW older AS SELECT addOne(value - 1) AS n FROM count_to(2)";

  @Test
  void twoLibrariesWorkSideBySide() throws Exception {
    Workspace library = new Workspace("extension-library", Compiler.JAVAC);
    library.write(Workspace.functions("org.other.Echo", "echo"));
    library.compileAll().succeeded();
    String both = "SELECT path_taken(), addOne(id), echo(id) FROM range(1)";
    String later = "SELECT path_taken(), describe('a') FROM range(1)";

    String table = "SELECT value FROM range(2, 3), LATERAL count_to(id)";
    Map<String, String> report =
        SparkJvm.local(Machine.workFolder("extension-3.5"), SparkJvm.OLDEST_LINE)
            .withApp()
            .with(library.jar())
            .set(SparkJvm.EXTENSION)
            .run(Shell.class, both, "NEW SESSION", later, table)
            .report();

    assertThat(report)
        .containsEntry(both, "{direct, 1, echo 0}")
        .containsEntry(later, "{direct, text a}")
        .containsEntry(table, "{1}; {2}");
  }

  @ParameterizedTest
  @ValueSource(strings = {SparkJvm.OLDEST_LINE, "4.0.5", "4.1.4", "4.2.1", SparkJvm.NEWEST})
  void aPermanentViewWorksInANewSession(String version) throws Exception {
    String read = "SELECT path_taken(), n FROM older ORDER BY n";

    Map<String, String> report =
        SparkJvm.local(Machine.workFolder("extension-view-" + version), version)
            .withApp()
            .set(SparkJvm.EXTENSION)
            .run(Shell.class, VIEW, "NEW SESSION", read)
            .report();

    assertThat(report).containsEntry(read, "{direct, 1}; {direct, 2}");
  }

  @Test
  void itTakesAPrefixAndThePortablePath() throws Exception {
    String prefixed = "SELECT my_path_taken(), my_try_parse_int('7') FROM range(1)";
    String bare = "SELECT addOne(1)";

    Outcome outcome =
        SparkJvm.local(Machine.workFolder("extension-settings"), SparkJvm.NEWEST)
            .withApp()
            .set(SparkJvm.EXTENSION)
            .set("spark.sparkudf.prefix=my_")
            .set("spark.sparkudf.portable=true")
            .run(Shell.class, prefixed, bare);

    assertThat(outcome.report()).containsEntry(prefixed, "{portable, 7}");
    assertThat(outcome.report().get(bare)).contains("UNRESOLVED_ROUTINE");
    assertThat(outcome.warnings()).isEmpty();
  }
}
