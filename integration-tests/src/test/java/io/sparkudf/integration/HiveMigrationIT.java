package io.sparkudf.integration;

import static org.assertj.core.api.Assertions.assertThat;

import com.acme.app.Shell;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The manual's Hive library, registered both ways in a Derby metastore, across a restart. */
class HiveMigrationIT {
  private static final String PAGE = "docs/migrating-from-hive.md";

  /** Hive's own writables, and the cases in which the manual says that the answers differ. */
  private static final String MORE =
      """
      package com.acme.hive;
      import io.sparkudf.*;
      import org.apache.hadoop.hive.serde2.io.*;
      import org.apache.hadoop.io.Text;
      @SqlAdapters({Writables.class, HiveWritables.class})
      public class More extends org.apache.hadoop.hive.ql.exec.UDF {
        @SparkUdf(name = "more") public String evaluate(int n) { return "int"; }
        @SparkUdf(name = "more") public String evaluate(double n) { return "double"; }
        @SparkUdf(name = "more") public DoubleWritable evaluate(ByteWritable a, ShortWritable b, DoubleWritable c) {
          return c == null ? null : new DoubleWritable(a.get() + b.get() + c.get());
        }
        @SparkUdf(name = "more") public ByteWritable evaluate(boolean unused, ByteWritable a) { return a; }
        @SparkUdf(name = "more") public ShortWritable evaluate(boolean unused, ShortWritable a) { return a; }
        @SparkUdf(name = "more") public Text evaluate(boolean unused, boolean half) { return new Text(new byte[] {-61}); }
      }
      """;

  private static final String ROWS =
      "SELECT clip(text, n) a, more(-1Y, 2S, n + 0.5D) b, more(true, 3Y) c, more(true, 4S) d FROM"
          + " range(1), VALUES ('gr\\u00f6\\u00dfe', 3), ('', 1), ('a', 9), (NULL, 1), ('a', NULL)"
          + " AS t(text, n)";

  private static final List<String> DIFFERENCES =
      List.of(
          "more(1L)",
          "clip(123, 2)",
          "more(1Y, 1S, 'x')",
          "more(int(NULL))",
          "hex(more(true, true))");

  @Test
  void aViewKeepsItsAnswersWhenTheLibraryTakesHivesPlace() throws Exception {
    Workspace library = new Workspace("hive-migration", Compiler.JAVAC);
    library.classPath.addAll(SparkJvm.jars("hive", SparkJvm.OLDEST_LINE));
    library.write(
        Docs.block(PAGE, "Annotate `evaluate` where it stands", "java"),
        Docs.block(PAGE, "Rewrite a `GenericUDF`, an aggregate or a table function", "java"),
        MORE);
    library.compileAll().succeeded();
    Files.move(library.jar(), library.folder.resolve("library.jar"));
    Files.copy(Machine.RUNTIME, library.folder.resolve(Machine.RUNTIME.getFileName()));
    String using = "' USING JAR 'library.jar', JAR '" + Machine.RUNTIME.getFileName() + "'";

    List<String> replacements =
        new ArrayList<>(
            List.of(
                Docs.block(PAGE, "Point the metastore at the new classes", "sql").split(";\n")));
    replacements.add("CREATE OR REPLACE FUNCTION more AS 'com.acme.hive.MoreUdfs$More" + using);
    Map<String, String> hive =
        run(
            library.folder,
            List.of(
                "CREATE FUNCTION clip AS 'com.acme.hive.Clip" + using,
                "CREATE FUNCTION more AS 'com.acme.hive.More" + using,
                "CREATE VIEW answers AS " + ROWS),
            replacements);
    String aggregate = "SELECT smallest(id, 2), smallest(id) FROM range(5)";
    String table = "SELECT key, value FROM range(1) LATERAL VIEW settings('a=1&b=2') s";
    Map<String, String> ours = run(library.folder, List.of(), List.of(aggregate, table));

    assertThat(ours.get("SELECT * FROM answers"))
        .isEqualTo(hive.get("SELECT * FROM answers"))
        .isEqualTo(
            "{grö, 4.5, 3, 4}; {, 2.5, 3, 4}; {a, 10.5, 3, 4}; {null, 2.5, 3, 4}; {null, null, 3,"
                + " 4}");
    assertThat(ours)
        .containsEntry(aggregate, "{[0, 1], [0]}")
        .containsEntry(table, "{a, 1}; {b, 2}");
    assertThat(differences(hive))
        .zipSatisfy(
            List.of("{double}", "{12}", "{null}", "failed", "{C3}"),
            (answer, start) -> assertThat(answer).startsWith(start));
    assertThat(differences(ours))
        .zipSatisfy(
            List.of("{int}", "wants STRING", "wants DOUBLE", "{null}", "MalformedInputException"),
            (answer, part) -> assertThat(answer).contains(part));
  }

  @Test
  void aFunctionThatVariesInHiveMustSaySoAgain() throws Exception {
    Workspace library = new Workspace("hive-stateful", Compiler.JAVAC);
    library.classPath.addAll(SparkJvm.jars("hive", SparkJvm.OLDEST_LINE));
    String source =
        """
        package com.acme.hive;
        @org.apache.hadoop.hive.ql.udf.UDFType(%s)
        public class Counter extends org.apache.hadoop.hive.ql.exec.UDF {
          private long rows;
          @io.sparkudf.SparkUdf(name = "counted", deterministic = %s) public long evaluate() { return ++rows; }
        }
        """;
    for (String varies : List.of("stateful = true", "deterministic = false")) {
      assertThat(library.save(source.formatted(varies, true)).failure())
          .contains(
              "Counter.java:5",
              "Set deterministic = false. [SparkUdfNondeterministicInHive]",
              "1 error");
    }
    library.save(source.formatted("stateful = true", false)).succeeded();
  }

  private static List<String> differences(Map<String, String> report) {
    return DIFFERENCES.stream().map(call -> report.get("SELECT " + call)).toList();
  }

  /** Reads the view and the differences in a new JVM, between other statements. */
  private static Map<String, String> run(Path folder, List<String> before, List<String> after)
      throws Exception {
    List<String> statements = new ArrayList<>(before);
    statements.add("SELECT * FROM answers");
    DIFFERENCES.forEach(call -> statements.add("SELECT " + call));
    statements.addAll(after);
    // For Hive alone, Maven may pick other versions of the libraries that Spark needs.
    List<Path> jars = new ArrayList<>(SparkJvm.jars("sql", SparkJvm.NEWEST));
    jars.addAll(SparkJvm.jars("hive", SparkJvm.NEWEST));
    SparkJvm spark =
        new SparkJvm(folder, jars)
            .set("spark.master=local[2]")
            .set("spark.sql.catalogImplementation=hive")
            .set("spark.sql.artifact.isolation.enabled=false")
            .set("file.encoding=UTF-8");
    SparkJvm.SETTINGS.forEach(spark::set);
    return spark
        .with(Shells.alone(Files.createTempDirectory(folder, "shell")))
        .run(Shell.class, statements.toArray(String[]::new))
        .report();
  }
}
