package io.sparkudf.integration;

import static org.assertj.core.api.Assertions.assertThat;

import com.acme.app.Shell;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The manual's permanent functions and views. Each metastore is a Derby in the test's folder. */
class WarehouseIT {
  private static final String FIRST_STEPS = "A function and a view";

  /** Each kind of function, by the names that the generated script gives them. */
  private static final String EVERY_KIND =
      "SELECT concat_ws(' ', geo.path_taken(), geo.describe(1), geo.describe('a'), geo.addBy(2, 3),"
          + " geo.try_parse_int('7') = 7, geo.mean_of(n)) AS text FROM range(3, 4) LATERAL VIEW"
          + " geo.count_to(id) AS n";

  private static final String EVERY_ANSWER = "direct number 1 text a 5 true 2.0";

  @Test
  void anAnalystFollowsTheManualOnSpark41AndAServerThenServesTwoSessions() throws Exception {
    Path folder = Machine.workFolder("warehouse-4.1");
    Recipe recipe = Recipe.onPySpark(folder).set("spark.master=local[2]");
    followTheFirstSteps(recipe, folder);
    recipe.command(Docs.warehouse("All the functions of a jar", "sh"), "").run().succeeded();

    int port = Machine.freePort();
    try (Command.Running server =
            recipe
                .command(Docs.warehouse("A server with many sessions", "sh"), "local[2]")
                .serve(port);
        URLClassLoader client = pysparkJars();
        Connection first = connect(client, port);
        Connection second = connect(client, port)) {
      // Both are open, and have analysed a query, before either loads a function's class.
      assertThat(valueOf(first, "SELECT 1")).isEqualTo(valueOf(second, "SELECT 1"));
      for (Connection session : List.of(first, second)) {
        assertThat(valueOf(session, "SELECT * FROM greetings"))
            .as(server.output())
            .isEqualTo("Joy");
        assertThat(valueOf(session, EVERY_KIND)).isEqualTo(EVERY_ANSWER);
      }
    }
  }

  @Test
  void anAnalystFollowsTheManualOnSpark35() throws Exception {
    Path folder = Machine.workFolder("warehouse-3.5");
    followTheFirstSteps(Recipe.onPySpark35(folder).set("spark.master=local[2]"), folder);
  }

  private static void followTheFirstSteps(Recipe recipe, Path folder) throws Exception {
    Disk.write(folder.resolve("greetings.sql"), Docs.warehouse(FIRST_STEPS, "sql"));
    Outcome outcome = recipe.command(Docs.warehouse(FIRST_STEPS, "sh"), "").run().succeeded();
    assertThat(outcome.output().lines()).contains("Joy");
    assertThat(outcome.warnings()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {SparkJvm.OLDEST_LINE, "4.1.4", SparkJvm.NEWEST})
  void withoutHiveTheJarsNeedNotBeOnTheClassPath(String version) throws Exception {
    Path folder = Machine.workFolder("warehouse-without-hive-" + version);
    List<String> statements = new ArrayList<>(List.of("CREATE DATABASE geo", "USE geo"));
    if (!version.equals(SparkJvm.OLDEST_LINE)) {
      statements.addAll(
          List.of("ADD JAR '" + Machine.APP + "'", "ADD JAR '" + Machine.RUNTIME + "'"));
    }
    Files.readAllLines(Machine.TARGET.resolve("classes/META-INF/sparkudf/create-functions.sql"))
        .stream()
        .filter(line -> line.startsWith("CREATE"))
        .map(
            line ->
                line.replace(
                    ";", " USING JAR '%s', JAR '%s'".formatted(Machine.APP, Machine.RUNTIME)))
        .forEach(statements::add);
    statements.addAll(List.of("CREATE VIEW answers AS " + EVERY_KIND, "SELECT * FROM answers"));
    statements.add("NEW SESSION");
    statements.addAll(statements.stream().filter(each -> each.startsWith("ADD JAR")).toList());
    statements.add("SELECT * FROM geo.answers");
    Outcome outcome =
        SparkJvm.local(folder, version)
            .with(Shells.alone(folder.resolve("shell")))
            .run(Shell.class, statements.toArray(String[]::new));
    assertThat(outcome.report())
        .containsEntry("SELECT * FROM answers", "{" + EVERY_ANSWER + "}")
        .containsEntry("SELECT * FROM geo.answers", "{" + EVERY_ANSWER + "}");
    assertThat(outcome.warnings()).isEmpty();
  }

  @Test
  void aMissingRuntimeIsNamed() throws Exception {
    Path folder = Machine.workFolder("warehouse-without-runtime");
    Outcome outcome =
        SparkJvm.local(folder, SparkJvm.OLDEST_LINE)
            .with(Shells.alone(folder.resolve("shell")))
            .run(
                Shell.class,
                "CREATE FUNCTION f AS 'com.acme.app.FunctionsUdfs$FirstName' USING JAR '"
                    + Machine.APP
                    + "'",
                "SELECT f('Joy don')");
    assertThat(outcome.failure()).contains("sparkudf-runtime is not on the class path");
  }

  private static URLClassLoader pysparkJars() throws IOException {
    List<URL> jars = new ArrayList<>();
    try (Stream<Path> files = Files.walk(Machine.pysparkEnvironment().resolve("lib"), 5)) {
      for (Path jar : files.filter(file -> file.getParent().endsWith("pyspark/jars")).toList()) {
        jars.add(jar.toUri().toURL());
      }
    }
    return new URLClassLoader(jars.toArray(URL[]::new), ClassLoader.getPlatformClassLoader());
  }

  private static Connection connect(ClassLoader client, int port) throws Exception {
    Driver driver =
        client
            .loadClass("org.apache.hive.jdbc.HiveDriver")
            .asSubclass(Driver.class)
            .getConstructor()
            .newInstance();
    return driver.connect("jdbc:hive2://127.0.0.1:" + port, new Properties());
  }

  private static String valueOf(Connection session, String query) throws SQLException {
    try (Statement statement = session.createStatement();
        ResultSet rows = statement.executeQuery(query)) {
      assertThat(rows.next()).isTrue();
      return rows.getString(1);
    }
  }
}
