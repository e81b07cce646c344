package io.sparkudf.integration;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What Java has gained since 17, the release that the processor is compiled for. */
class NewerJavaIT {
  private static Workspace project(String name) throws Exception {
    Workspace project = new Workspace("newer-java/" + name, Compiler.JAVAC_25_PROCESS);
    project.release = 25;
    return project;
  }

  @Test
  void aCompactSourceFileMayCallFunctionsButHaveNone() throws Exception {
    Workspace project = project("compact");
    Path main = project.sources.resolve("Main.java");
    Disk.write(main, "@io.sparkudf.SparkUdf static int one() { return 1; }\nvoid main() {}");
    assertThat(project.compileAll().failure())
        .contains("Main is a compact source file", "[SparkUdfCompactSourceFile]", "1 error");

    Disk.write(main, "void main() { com.acme.Udfs.a(null); }");
    project.write(Workspace.functions("com.acme.A", "a"));
    project.compileAll().succeeded();
  }

  @Test
  void aMarkdownCommentKeepsItsText() throws Exception {
    Workspace project = project("markdown");
    project.release = 17;
    project.options.add("-Xdoclint:html,syntax");
    project
        .save(
            """
            package com.acme;
            public class Words {
              /// Splits a [text](https://example.com) into a `List<String>`, if a < b & c.
              ///
              /// See {@code Map<K, V>}, ``a`<b>`` and \\<T>.
              ///
              /// ```java
              /// List<String> all = words("*/");
              /// ```
              ///
              /// @param text a `Set<Long>` or `{@code x}`
              @io.sparkudf.SparkUdf public static int words(String text) { return 1; }
            }
            """)
        .succeeded();

    try (Built built = new Built(project.classes).registerAll("com.acme.Udfs")) {
      assertThat(String.join("\n", built.column("DESCRIBE FUNCTION words")))
          .contains(
              "Splits a text into a List<String>, if a < b & c. See Map<K, V>, a`<b> and <T>."
                  + " List<String> all = words(\"*/\");");
    }
    assertThat(Files.readString(project.generated.resolve("com/acme/Udfs.java")))
        .contains("@param text a <code>Set&lt;Long&gt;</code> or <code>{&#64;code x}</code>");
  }

  @Test
  void sequencedCollectionsKeepTheirOrder() throws Exception {
    Workspace project = project("sequenced");
    project
        .save(
            """
            package com.acme;
            import java.util.*;
            import org.apache.spark.sql.SparkSession;
            public class Orders {
              @io.sparkudf.SparkUdf
              public static SequencedMap<String, Long> flip(SequencedMap<String, Long> map) { return map.reversed(); }
              @io.sparkudf.SparkUdf
              public static SequencedSet<Long> lasts(SequencedSet<Long> set, SequencedCollection<Long> all) {
                return new LinkedHashSet<>(List.of(set.getLast(), all.getLast()));
              }
              public static void main(String[] arguments) {
                SparkSession spark = SparkSession.builder().master("local[1]").getOrCreate();
                Udfs.registerAll(spark);
                String query = "SELECT string(flip(map('b', 1, 'c', 2, 'a', 3))), string(lasts(array(9, 1), array(5, 4)))";
                System.out.println("row => " + spark.sql(query).first().mkString(" "));
                spark.stop();
              }
            }
            """)
        .succeeded();

    List<Path> classPath = new ArrayList<>(List.of(project.classes, Machine.RUNTIME));
    classPath.addAll(SparkJvm.jars("sql", SparkJvm.NEWEST));
    List<Object> words = new ArrayList<>(List.of(Machine.jdk25().resolve("bin/java")));
    words.addAll(SparkJvm.QUICK_START);
    words.addAll(SparkJvm.opens());
    SparkJvm.SETTINGS.forEach(setting -> words.add("-D" + setting));
    words.addAll(List.of("-cp", Disk.searchPath(classPath), "com.acme.Orders"));
    assertThat(new Command(project.folder, words).run().report())
        .containsEntry("row", "{a -> 3, c -> 2, b -> 1} [1, 4]");
  }
}
