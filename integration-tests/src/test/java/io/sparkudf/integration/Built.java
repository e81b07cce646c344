package io.sparkudf.integration;

import static org.assertj.core.api.Assertions.assertThat;

import io.sparkudf.internal.UdfProvider;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.SparkSession;

/** Loads what a build made, and tries it on a Spark inside this JVM. */
final class Built implements AutoCloseable {
  private static final String PROVIDERS = "META-INF/services/io.sparkudf.internal.UdfProvider";

  private final Path classes;
  private final URLClassLoader loader;
  private final SparkSession spark =
      SparkSession.builder()
          .master("local[1]")
          .config("spark.driver.host", "127.0.0.1")
          .config("spark.ui.enabled", false)
          .config("spark.sql.warehouse.dir", Machine.TARGET.resolve("warehouse").toString())
          .getOrCreate()
          .newSession();

  Built(Path classes, Path... libraries) throws IOException {
    this.classes = classes;
    List<URL> urls = new ArrayList<>(List.of(classes.toUri().toURL()));
    for (Path library : libraries) {
      urls.add(library.toUri().toURL());
    }
    loader = new URLClassLoader(urls.toArray(URL[]::new), Built.class.getClassLoader());
  }

  /** Checks that a registry has exactly these functions: as helpers, in SQL, for the extension. */
  static void assertFunctions(Path classes, String registry, String... names) throws Exception {
    try (Built built = new Built(classes)) {
      built.registerAll(registry);
      String[] keys =
          Stream.of(names).map(name -> name.toLowerCase(Locale.ROOT)).toArray(String[]::new);
      assertThat(built.helpers(registry))
          .as("helpers")
          .containsExactlyInAnyOrderElementsOf(Stream.of(names).map(Built::camelCase).toList());
      assertThat(built.column("SHOW USER FUNCTIONS"))
          .as("registered")
          .containsExactlyInAnyOrder(keys);
      assertThat(built.served()).as("for the extension").containsExactlyInAnyOrder(names);
    }
  }

  private static String camelCase(String name) {
    return Pattern.compile("_(.)")
        .matcher(name)
        .replaceAll(found -> found.group(1).toUpperCase(Locale.ROOT));
  }

  Built set(String key, String value) {
    spark.conf().set(key, value);
    return this;
  }

  Built registerAll(String registry) throws ReflectiveOperationException {
    loader.loadClass(registry).getMethod("registerAll", SparkSession.class).invoke(null, spark);
    return this;
  }

  /** Spark computes a call over VALUES on the driver, where this class loader is enough. */
  String valueOf(String call) {
    return column("SELECT string(" + call + ") FROM VALUES (0)").get(0);
  }

  List<String> column(String query) {
    return spark.sql(query).collectAsList().stream().map(row -> row.getString(0)).toList();
  }

  private List<String> helpers(String registry) throws ClassNotFoundException {
    return Stream.of(loader.loadClass(registry).getMethods())
        .filter(method -> method.getReturnType() == Column.class)
        .map(Method::getName)
        .distinct()
        .toList();
  }

  private List<String> served() throws IOException, ReflectiveOperationException {
    List<String> names = new ArrayList<>();
    for (String provider : Files.readAllLines(classes.resolve(PROVIDERS))) {
      ((UdfProvider) loader.loadClass(provider).getConstructor().newInstance())
          .bodies()
          .forEach(method -> names.add(method.signature().name()));
    }
    return names;
  }

  @Override
  public void close() throws IOException {
    loader.close();
  }
}
