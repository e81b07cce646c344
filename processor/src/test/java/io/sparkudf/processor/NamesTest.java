package io.sparkudf.processor;

import static io.sparkudf.processor.Javac.compile;
import static io.sparkudf.processor.Javac.inClass;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.sparkudf.processor.model.JavaNames;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import javax.tools.JavaFileObject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whatever users call things, the generated code compiles without a warning. */
class NamesTest {
  private static final String STATEMENTS = "META-INF/sparkudf/create-functions.sql";

  @ParameterizedTest
  @CsvSource({
    "first_name, firstName",
    "FIRST_NAME, firstName",
    "FirstName, firstName",
    "toURL, toURL",
    "_x_2, x2",
    "_1, _1",
    "new, new_",
    "_, __",
    "größe_中, größe中"
  })
  void aHelperHasTheSqlNameInLowerCamelCase(String sqlName, String helper) {
    assertThat(JavaNames.lowerCamel(sqlName)).isEqualTo(helper);
  }

  @Test
  void aFunctionMayHaveTheNameOfAMethodThatWeGenerate() {
    String functions =
        Javac.inClass(
            "@SparkUdf static Visit describeVisit() { return null; }"
                + " @SparkUdf static int checkVisit() { return 1; }");
    assertThat(
            compile(functions, "package p; class Visit { public int day; }").generated("p.FUdfs"))
        .contains("ValueType describeVisit2()", "void checkVisit2()");
  }

  @Test
  void whatABodyInheritsHidesNothingThatItUses() {
    String functions =
        """
        record Row(int x) {}
        @SparkUdf static Iterator<Row> rows() { return null; }
        @SparkUdf(concurrency = 2) static Caller lookUp(Caller caller) { return caller; }
        """;
    assertThat(compile(inClass(functions), "package p; class Caller { public int x; }").messages())
        .isEmpty();
  }

  @Test
  void aPackageMayStartWithTheNameOfOurCursor() {
    String source =
        "package in.acme; class Slug { @io.sparkudf.SparkUdf static int slug() { return 1; } }";
    assertThat(compile(source).messages()).isEmpty();
  }

  @Test
  void aCastToObjectGivesNoWarning() {
    String function = "@SparkUdf static IntUnaryOperator f(Object constant) { return null; }";
    assertThat(compile(inClass(function)).messages()).isEmpty();
  }

  @Test
  void typeVariablesOfOneNameMayHaveDifferentBounds() {
    String functions =
        """
        record Pair<A, B>(A a, B b) {}
        @SparkUdf static <T extends Comparable<T>> Pair<T, T> range(List<T> all) { return null; }
        @SparkUdf static <T> Pair<T, T> ends(List<T> all) { return null; }
        """;
    assertThat(compile(Javac.inClass(functions)).generated("p.FUdfs"))
        .contains("<T extends Comparable<T>> List<T> readTList(", "<T> List<T> readTList2(");
  }

  @Test
  void theRegistryGoesWhereItIsTold() {
    String a =
        "package x.y.a; public class A { @io.sparkudf.SparkUdf static int f() { return 1; } }";
    String b =
        "package x.y.ab; public class A { @io.sparkudf.SparkUdf static int g(int x) { return 1; }"
            + " }";
    assertThat(compile(a, b).generated("x.y.Udfs")).contains("AUdfs.f()", "x.y.ab.AUdfs.g(");
    assertThat(
            compile(a, b, "package z; @io.sparkudf.UdfRegistry(\"Sql\") class Here {}")
                .generated("z.Sql"))
        .contains("class Sql");
    JavaFileObject packageInfo =
        com.google.testing.compile.JavaFileObjects.forSourceString(
            "z.package-info", "@io.sparkudf.UdfRegistry package z;");
    assertThat(compile(17, List.of(Javac.file(a), packageInfo)).generated("z.Udfs"))
        .contains("AUdfs.f()");
  }

  @ParameterizedTest
  @ValueSource(strings = {"package p; ", ""})
  void usersClassesMayHaveTheNamesOfOurs(String packageLine) {
    List<String> names =
        List.of(
            "Column",
            "List",
            "String",
            "Object",
            "Override",
            "Member",
            "ValueType",
            "Target",
            "Place",
            "Signature",
            "FunctionRef",
            "Generated",
            "Point");
    List<String> sources =
        new ArrayList<>(
            names.stream()
                .map(
                    name ->
                        packageLine
                            + "/* class "
                            + name
                            + " */ public record "
                            + name
                            + "(int x) {}")
                .toList());
    String methods =
        names.stream()
            .map(
                name ->
                    "@io.sparkudf.SparkUdf public static %1$s %2$s(%1$s spark, java.util.List<java.lang.String> %1$s, int args, int target) { return spark; }\n"
                        .formatted(name, name.toLowerCase(Locale.ROOT)))
            .collect(joining());
    sources.add(
        packageLine
            + "public class Point_ { "
            + methods
            + "@io.sparkudf.SparkUdf static int point_Udfs(int Point_Udfs) { return 1; } }");
    assertThat(compile(sources.toArray(String[]::new)).messages()).isEmpty();
  }

  @Test
  void aClassOfJavaLangIsImportedOnlyWhereAUsersClassWouldHideIt() {
    Javac.Result result =
        compile(inClass("@SparkUdf static int f() { return 1; }"), "package p; class String {}");
    for (String generated : List.of("p.FUdfs", "p.Udfs")) {
      assertThat(result.generated(generated).lines().filter(line -> line.contains(" java.lang.")))
          .containsExactly("import java.lang.String;");
    }
  }

  /** A metastore holds these names. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          package p; | first_name       | p.FUdfs$FirstName
          package p; | FIRST_NAME       | p.FUdfs$FirstName
          package p; | new              | p.FUdfs$New_
          package p; | serviceProvider  | p.FUdfs$ServiceProvider_Udf
          package p; | f_udfs           | p.FUdfs$FUdfs_Udf
          package p; | f                | p.FUdfs$F
          ''         | f                | FUdfs$F_Udf
          ''         | first_name       | FUdfs$FirstName_Udf
          package in;| first_name       | in.FUdfs$FirstName_Udf
          package p; | prepare_catalog  | p.FUdfs$PrepareCatalog
          package p; | describe_long    | p.FUdfs$DescribeLong
          """)
  void theClassOfAFunctionKeepsItsNameAmongOverloadsAndOtherFunctions(
      String packageLine, String name, String expected) throws IOException {
    String function = "@SparkUdf(name = \"" + name + "\") static int a() { return 1; }";
    String others =
        """
        @SparkUdf static int describe(long n) { return 1; }
        @SparkUdf static int describe(String s) { return 1; }
        @SparkUdf(name = "%s", tryVariant = true) static int b(int n) { return 1; }
        """
            .formatted(name);
    for (String members : List.of(function, others + function)) {
      Javac.Result result =
          compile(packageLine + " import io.sparkudf.*; class F { " + members + " }");
      assertThat(result.messages()).isEmpty();
      assertThat(result.resource(STATEMENTS)).contains("`" + name + "` AS '" + expected + "';");
      assertThat(result.generated(expected.split("\\$", -1)[0]))
          .containsPattern(
              "@FunctionClass\\(\""
                  + name
                  + "\"\\)\\s+public static final class "
                  + expected.split("\\$", -1)[1]
                  + " ");
    }
  }

  @Test
  void aNameThatIsTooLongForAFileGivesAClassOfItsHash() throws IOException {
    String function = "@SparkUdf(name = \"" + "中".repeat(100) + "\") static int f() { return 1; }";
    assertThat(compile(inClass(function)).resource(STATEMENTS))
        .containsPattern("'p.FUdfs\\$Udf_\\w{16}'");
  }

  @Test
  void theScriptHasAStatementForEachNameThatSqlCanCall() throws IOException {
    String functions =
        """
        /** It's "one"; <b>or</b> ${env:HOME}
         * DROP TABLE t; */
        @SparkUdf(aliases = "größe", tryVariant = true) static int size(int n) { return 1; }
        /** Ends in \\ */
        @SparkUdf static int size(String s) { return 1; }
        @SparkUdf static IntSupplier inJava(Runnable constant) { return null; }
        """;
    assertThat(
            compile(inClass(functions))
                .resource(STATEMENTS)
                .lines()
                .skip(2)
                .filter(line -> !line.isEmpty())
                .distinct())
        .containsExactly(
            "-- It's \"one\"; or $ {env:HOME} DROP TABLE t; --",
            "-- Ends in \\ --",
            "CREATE OR REPLACE FUNCTION `size` AS 'p.FUdfs$Size';",
            "CREATE OR REPLACE FUNCTION `größe` AS 'p.FUdfs$Size';",
            "CREATE OR REPLACE FUNCTION `try_size` AS 'p.FUdfs$TrySize';",
            "CREATE OR REPLACE FUNCTION `try_größe` AS 'p.FUdfs$TrySize';");
  }

  @Test
  void constantsMayHaveAnyName() {
    assertThat(
            compile(
                    inClass(
                        "@SparkUdf(tryVariant = true) static IntUnaryOperator f(String spark,"
                            + " String name, int[] value, int FunctionRef, int FMethod) { return"
                            + " null; }"))
                .messages())
        .isEmpty();
  }

  @Test
  void javadocStaysText() {
    String hostile =
        """
        /** $L "q" \\\\u000a \\u005cu000a 中\\中 *&#47; {@link java.util.List#add(Object) add}
         *\\u0020/ @param x
         * @throws Error never */
        """;
    String companion =
        compile(inClass(hostile + " @SparkUdf static int f(int x) { return x; }"))
            .generated("p.FUdfs");
    assertThat(companion)
        .contains("$L \"q\"", "{@code java.util.List#add(Object) add}", "\\u4e2d&#92;\\u4e2d")
        .doesNotContain("@throws")
        .matches("\\p{ASCII}*");
  }

  @Test
  void aDeprecatedMethodHasADeprecatedHelper() {
    assertThat(
            compile(
                    inClass(
                        "@Deprecated(forRemoval = true) @SparkUdf static int f() { return 1; }"))
                .generated("p.Udfs"))
        .containsPattern("@Deprecated\\s+public static Column f");
  }

  @Test
  void aNonDeterministicFunctionHasNoWrapper() {
    assertThat(
            compile(inClass("@SparkUdf(deterministic = false) static int roll() { return 4; }"))
                .generated("p.FUdfs"))
        .contains("Column roll()")
        .contains("class Roll {")
        .doesNotContain("RETURN_TYPE");
  }
}
