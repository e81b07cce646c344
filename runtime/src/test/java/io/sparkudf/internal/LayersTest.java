package io.sparkudf.internal;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Each package uses only those before it, and Spark's internals stay on the direct path. */
class LayersTest {
  private static final String INTERNAL = "io.sparkudf.internal.";
  private static final List<String> LAYERS =
      List.of(
          "spi",
          "types",
          "cursors",
          "bind",
          "exec",
          "state",
          "portable",
          "catalyst.compat",
          "catalyst.values",
          "catalyst.expressions",
          "catalyst.rules",
          "catalyst.aggregates",
          "catalyst.tables",
          "catalyst.batches",
          "catalyst.catalog",
          "session");
  private static final JavaClasses RUNTIME =
      new ClassFileImporter()
          .importUrl(UdfRuntime.class.getProtectionDomain().getCodeSource().getLocation());

  private static String[] packages(List<String> layers) {
    return layers.stream().map(layer -> INTERNAL + layer + "..").toArray(String[]::new);
  }

  @Test
  void importsGoOneWay() {
    for (int i = 0; i < LAYERS.size() - 1; i++) {
      noClasses()
          .that()
          .resideInAPackage(INTERNAL + LAYERS.get(i) + "..")
          .should()
          .dependOnClassesThat()
          .resideInAnyPackage(packages(LAYERS.subList(i + 1, LAYERS.size())))
          .orShould()
          .dependOnClassesThat()
          .resideInAPackage("io.sparkudf.internal")
          .check(RUNTIME);
    }
  }

  @Test
  void everyPackageIsALayer() {
    assertThat(
            RUNTIME.stream()
                .map(type -> type.getPackageName())
                .filter(name -> name.startsWith(INTERNAL) && !name.endsWith(".catalyst"))
                .map(name -> name.substring(INTERNAL.length()))
                .distinct())
        .containsExactlyInAnyOrderElementsOf(LAYERS);
  }

  @Test
  void theTwoPathsKnowNothingOfEachOther() {
    noClasses()
        .that()
        .resideInAPackage(INTERNAL + "catalyst..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage(INTERNAL + "portable")
        .check(RUNTIME);
  }

  @Test
  void generatedCodesInterfaceIsFreeOfSpark() {
    noClasses()
        .that()
        .resideInAPackage(INTERNAL + "spi")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.apache.spark..", "scala..")
        .check(RUNTIME);
  }

  @Test
  void onlyTheDirectPathUsesCatalystsTrees() {
    noClasses()
        .that()
        .resideOutsideOfPackages(INTERNAL + "catalyst..", INTERNAL + "session")
        .should()
        .dependOnClassesThat()
        .haveNameMatching(
            "org\\.apache\\.spark\\.sql\\.(execution|catalyst\\.(trees|plans|analysis|InternalRow|expressions\\.(?!GenericRowWithSchema))).*")
        .check(RUNTIME);
  }
}
