package io.sparkudf.benchmarks;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import javax.tools.ToolProvider;
import org.apache.spark.sql.SparkSession;

/**
 * {@link Functions} and {@link AggregateFunctions} as another release compiles and runs them.
 * Spark's generated code finds classes by name, so that release is moved to a package of its own.
 * The two packages' names are equally long, which lets a plain replacement rewrite class files.
 */
final class Baseline {
  private static final String PACKAGE = "io.sparkold";
  private static final Path SOURCES = Path.of("src/main/java/io/sparkudf/benchmarks");

  private Baseline() {}

  static ClassLoader build(Path jars) throws IOException {
    Path classes = Files.createTempDirectory(Path.of("target"), "baseline");
    try (DirectoryStream<Path> files = Files.newDirectoryStream(jars, "*.jar")) {
      for (Path jar : files) {
        unpack(jar, classes);
      }
    }
    String path = classes + File.pathSeparator + System.getProperty("java.class.path");
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "-cp",
                path,
                "-processor",
                PACKAGE + ".processor.SparkUdfProcessor",
                "-d",
                classes.toString()));
    for (String name : List.of("Functions.java", "AggregateFunctions.java")) {
      arguments.add(
          Files.writeString(
                  classes.resolve(name), relocate(Files.readString(SOURCES.resolve(name))))
              .toString());
    }
    if (ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments.toArray(String[]::new))
        != 0) {
      throw new IllegalStateException("The jars in " + jars + " do not compile the functions.");
    }
    return new URLClassLoader(new URL[] {classes.toUri().toURL()});
  }

  /** The thread's context class loader must be the one that {@link #build} made. */
  static void registerAll(SparkSession spark) throws ReflectiveOperationException {
    Thread.currentThread()
        .getContextClassLoader()
        .loadClass(PACKAGE + ".benchmarks.Udfs")
        .getMethod("registerAll", SparkSession.class, String.class)
        .invoke(null, spark, Contender.BASELINE.prefix());
  }

  private static void unpack(Path jar, Path classes) throws IOException {
    try (ZipInputStream zip = new ZipInputStream(Files.newInputStream(jar))) {
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        if (!entry.isDirectory() && entry.getName().startsWith("io/sparkudf/")) {
          Path file = classes.resolve(relocate(entry.getName()));
          Files.createDirectories(file.getParent());
          Files.writeString(file, relocate(new String(zip.readAllBytes(), ISO_8859_1)), ISO_8859_1);
        }
      }
    }
  }

  private static String relocate(String text) {
    return text.replace("io.sparkudf", PACKAGE).replace("io/sparkudf", PACKAGE.replace('.', '/'));
  }
}
