package io.sparkudf.integration;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A type means the same from source and from a jar, under each compiler. */
class ClassFilesIT {
  private static final String ECHO =
      "@io.sparkudf.SparkUdf public static %1$s echo%2$s(%1$s value) { return value; }\n";

  /** Out of alphabetical order, as is every class below. */
  private static final String GIVEN = "named_struct('age', 36, 'name', 'Ada', 'tags', array('x'))";

  private static final String EXPECTED = "{\"name\":\"Ada\",\"tags\":[\"x\"],\"age\":36}";

  private static final String HAND_WRITTEN =
      """
      package com.acme.lib;
      import java.util.List;
      public class Own {
        public static class Named {
          private String name;
          public String getName() { return name; }
          public void setName(String name) { this.name = name; }
        }
        public static class Bean extends Named {
          private List<String> tags;
          private int age;
          private transient String secret = "secret";
          public int getAge() { return age; }
          public void setAge(int age) { this.age = age; }
          public List<String> getTags() { return tags; }
          public void setTags(List<String> tags) { this.tags = tags; }
          public String getSecret() { return secret; }
        }
        public static class Open { public String name; public List<String> tags; public int age; }
        public record Plain(String name, List<String> tags, @io.sparkudf.SqlIgnore long id, int age) {}
      }
      """;

  private static final String AUTO_VALUE =
      """
      package com.acme.lib;
      import com.google.auto.value.AutoValue;
      import java.util.List;
      public class Auto {
        @AutoValue public abstract static class Made {
          public abstract String name();
          public abstract List<String> tags();
          public abstract int age();
          public static Made create(int age, String name, List<String> tags) { return new AutoValue_Auto_Made(name, tags, age); }
        }
        @AutoValue public abstract static class Built {
          public abstract String getName();
          public abstract List<String> getTags();
          public abstract int getAge();
          public abstract Builder toBuilder();
          public static Builder builder() { return new AutoValue_Auto_Built.Builder(); }
          @AutoValue.Builder public abstract static class Builder {
            public abstract Builder setName(String value);
            public abstract Builder setTags(List<String> value);
            public abstract Builder setAge(int value);
            public abstract Built build();
          }
        }
      }
      """;

  private static final String IMMUTABLES =
      """
      package com.acme.lib;
      @org.immutables.value.Value.Immutable
      @org.immutables.value.Value.Style(jdkOnly = true)
      public interface Person {
        String name();
        java.util.List<String> tags();
        @org.immutables.value.Value.Default default int age() { return 0; }
      }
      """;

  private static final String LOMBOK =
      """
      package com.acme.lib;
      import java.util.List;
      public class Lom {
        @lombok.Value public static class Fixed { String name; List<String> tags; int age; }
        @lombok.Value @lombok.Builder public static class Built { String name; @lombok.Singular List<String> tags; int age; }
        @lombok.Getter @lombok.experimental.SuperBuilder public static class Base { private final String name; }
        @lombok.Getter @lombok.experimental.SuperBuilder public static class Derived extends Base { private final List<String> tags; private final int age; }
      }
      """;

  private static final String AVRO =
      """
      {"protocol": "Rows", "namespace": "com.acme.lib", "types": [{"type": "record", "name": "Row", "fields": [
        {"name": "name", "type": "string"},
        {"name": "tags", "type": {"type": "array", "items": "string"}},
        {"name": "age", "type": "int"}]}]}
      """;

  @ParameterizedTest
  @EnumSource(names = {"JAVAC_17_PROCESS", "ECLIPSE"})
  void ownClassesAutoValueAndAvro(Compiler compiler) throws Exception {
    List<Path> tools = new ArrayList<>(Maven.resolve("com.google.auto.value:auto-value:1.11.0"));
    tools.addAll(Maven.resolve("com.google.auto.value:auto-value-annotations:1.11.0"));
    check(
        compiler,
        compiler,
        tools,
        List.of(HAND_WRITTEN, AUTO_VALUE, avroSource()),
        "Own.Bean Own.Open Own.Plain Auto.Made Auto.Built Row");
  }

  @ParameterizedTest
  @EnumSource(names = {"JAVAC_17_PROCESS", "ECLIPSE"})
  void immutables(Compiler compiler) throws Exception {
    List<Path> tools = Maven.resolve("org.immutables:value:2.10.1");
    check(compiler, compiler, tools, List.of(IMMUTABLES), "Person ImmutablePerson");
  }

  @Test
  void aDerivedAttributeOfImmutablesIsComputed() throws Exception {
    List<Path> tools = Maven.resolve("org.immutables:value:2.10.1");
    Workspace user = new Workspace("derived", Compiler.JAVAC_17_PROCESS);
    user.options.add("-nowarn");
    user.classPath.addAll(tools);
    user.processorPath.addAll(tools);
    user.write(
        """
        package com.acme.lib;
        import org.immutables.value.Value;
        @Value.Immutable
        public interface Word {
          String getText();
          @Value.Derived default int getLength() { return getText().length(); }
        }
        """,
        echoes("com.acme", List.of("Word")));
    user.compileAll().succeeded();

    try (Built built = new Built(user.classes).registerAll("com.acme.Udfs")) {
      assertThat(built.valueOf("to_json(echo0(named_struct('text', 'ab')))"))
          .isEqualTo("{\"text\":\"ab\",\"length\":2}");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"JAVAC_17_PROCESS", "ECLIPSE"})
  void lombok(Compiler compiler) throws Exception {
    List<Path> tools = Maven.resolve("org.projectlombok:lombok:1.18.48");
    // The Eclipse compiler runs Lombok only as a Java agent.
    check(
        Compiler.JAVAC_17_PROCESS,
        compiler,
        tools,
        List.of(LOMBOK),
        "Lom.Fixed Lom.Built Lom.Derived");
  }

  /** Compiles functions with the classes, and then others against their jar. */
  private static void check(
      Compiler first, Compiler second, List<Path> tools, List<String> sources, String classes)
      throws Exception {
    List<String> types = List.of(classes.split(" ", -1));
    String name = types.get(0) + "-" + second;
    Workspace library = new Workspace("source-" + name, first);
    library.options.addAll(List.of("-g", "-nowarn"));
    library.classPath.addAll(tools);
    library.processorPath.addAll(tools);
    library.write(sources.toArray(String[]::new));
    library.write(echoes("com.acme.near", types));
    library.compileAll().succeeded();

    Workspace user = new Workspace("jar-" + name, second);
    user.classPath.add(library.jar());
    user.classPath.addAll(tools);
    user.save(echoes("com.acme.far", types)).succeeded();

    for (String registry : List.of("com.acme.near.Udfs", "com.acme.far.Udfs")) {
      try (Built built = new Built(user.classes, library.classes).registerAll(registry)) {
        for (int i = 0; i < types.size(); i++) {
          assertThat(built.valueOf("to_json(echo%d(%s))".formatted(i, GIVEN)))
              .as("%s in %s", types.get(i), registry)
              .isEqualTo(EXPECTED);
        }
      }
    }
  }

  private static String echoes(String packageName, List<String> types) {
    StringBuilder source = new StringBuilder("package " + packageName + ";\npublic class F {\n");
    types.forEach(
        type -> source.append(ECHO.formatted("com.acme.lib." + type, types.indexOf(type))));
    return source + "}";
  }

  private static String avroSource() throws Exception {
    Path folder = Machine.workFolder("avro");
    Disk.write(folder.resolve("rows.avpr"), AVRO);
    new Command(
            folder,
            List.of(
                Machine.JDK.resolve("bin/java"),
                "-cp",
                Disk.searchPath(Maven.resolve("org.apache.avro:avro-compiler:1.11.5")),
                "org.apache.avro.compiler.specific.SpecificCompiler",
                "rows.avpr",
                "out"))
        .run()
        .succeeded();
    String source = Files.readString(folder.resolve("out/com/acme/lib/Row.java"));
    return source.substring(source.indexOf("package ")).replaceAll("(?s)/\\*\\*.*?\\*/", "");
  }

  @ParameterizedTest
  @EnumSource(names = {"JAVAC", "ECLIPSE"})
  void anInterfaceKeepsItsNamesAndNullnessAndAdaptersComeFromAJar(Compiler compiler)
      throws Exception {
    Workspace user = userOfLibrary("kept", compiler, "-parameters");
    user.compileAll().succeeded();

    try (Built built =
        new Built(user.classes, user.classPath.get(0)).registerAll("com.acme.Udfs")) {
      assertThat(built.valueOf("greeter(name => 'Joy', title => NULL)")).isEqualTo("null Joy");
      assertThat(built.valueOf("greeter('Dr', NULL) IS NULL")).isEqualTo("true");
      assertThat(built.valueOf("length_of(named_struct('start', 1, 'end', 3))")).isEqualTo("2");
      assertThat(built.valueOf("either('a', 'b')")).isEqualTo("a|b");
    }
  }

  @ParameterizedTest
  @EnumSource(names = {"JAVAC", "ECLIPSE"})
  void lostNamesAreAnErrorThatSaysSo(Compiler compiler) throws Exception {
    assertThat(userOfLibrary("lost", compiler, "-g:none").compileAll().failure())
        .contains(
            "the names of the parameters of com.acme.lib.Lib.Greeter",
            "the names of the parameters that build com.acme.lib.Lib.Span",
            "with -parameters");
  }

  private static Workspace userOfLibrary(String name, Compiler compiler, String option)
      throws Exception {
    List<Path> jspecify = Maven.resolve("org.jspecify:jspecify:1.0.1");
    Workspace library = new Workspace("library-" + name + "-" + compiler, compiler);
    library.options.add(option);
    library.classPath.addAll(jspecify);
    library
        .save(
            """
            package com.acme.lib;
            import java.util.regex.Pattern;
            public class Lib {
              public interface Greeter { String greet(@org.jspecify.annotations.Nullable String title, String name); }
              public static class Span {
                public final int start;
                public final int end;
                public Span(int start, int end) { this.start = start; this.end = end; }
              }
              @io.sparkudf.ToSql public static String write(Pattern pattern) { return pattern.pattern(); }
              @io.sparkudf.FromSql public static Pattern read(String text) { return Pattern.compile(text); }
              public record Word(@io.sparkudf.ToSql String text) {}
            }
            """)
        .succeeded();
    Workspace user = new Workspace("user-" + name + "-" + compiler, compiler);
    user.classPath.add(0, library.jar());
    user.classPath.addAll(jspecify);
    Disk.write(
        user.sources.resolve("com/acme/package-info.java"),
        "@io.sparkudf.SqlAdapters(com.acme.lib.Lib.class) package com.acme;");
    user.write(
        """
        package com.acme;
        import com.acme.lib.Lib;
        import io.sparkudf.SparkUdf;
        import java.util.regex.Pattern;
        @org.jspecify.annotations.NullMarked
        public class F {
          @SparkUdf public static Lib.Greeter greeter() { return (title, name) -> title + " " + name; }
          @SparkUdf(name = "length_of") public static int length(Lib.Span span) { return span.end - span.start; }
          @SparkUdf public static Pattern either(Pattern one, Lib.Word other) { return Pattern.compile(one + "|" + other.text()); }
        }
        """);
    return user;
  }
}
