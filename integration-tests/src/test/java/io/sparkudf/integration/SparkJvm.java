package io.sparkudf.integration;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Starts a program in a JVM of its own, with one release of Spark on the class path. */
final class SparkJvm {
  static final String OLDEST_LINE = "3.5.10";
  static final String NEWEST = "4.3.0";
  static final String EXTENSION = "spark.sql.extensions=io.sparkudf.SparkUdfExtension";
  static final Path LOGGING = Machine.TARGET.resolve("test-classes/log4j2-test.properties");

  /** These JVMs live for seconds, so they are tuned to start. */
  static final List<String> QUICK_START =
      List.of("-XX:TieredStopAtLevel=1", "-XX:ReservedCodeCacheSize=400m", "-XX:+UseSerialGC");

  static final List<String> SETTINGS =
      List.of(
          "spark.driver.host=127.0.0.1",
          "spark.ui.enabled=false",
          "spark.ui.showConsoleProgress=false",
          "spark.sql.shuffle.partitions=2");

  private final Path directory;
  private final List<Path> classPath = new ArrayList<>();
  private final List<String> options = new ArrayList<>();

  SparkJvm(Path directory, List<Path> spark) {
    this.directory = directory;
    classPath.addAll(spark);
    options.addAll(QUICK_START);
    options.addAll(opens());
    options.add("-Dlog4j2.configurationFile=" + LOGGING);
  }

  /** Spark in local mode. */
  static SparkJvm local(Path directory, String version) throws IOException, InterruptedException {
    SparkJvm jvm = new SparkJvm(directory, jars("sql", version)).set("spark.master=local[2]");
    SETTINGS.forEach(jvm::set);
    return jvm;
  }

  static List<Path> jars(String module, String version) throws IOException, InterruptedException {
    String scala = version.startsWith("3.") ? "2.12" : "2.13";
    return Maven.resolve("org.apache.spark:spark-" + module + "_" + scala + ":" + version);
  }

  /** The options with which the root POM opens the JDK to Spark. */
  static List<String> opens() {
    return ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
        .filter(option -> option.startsWith("--add-opens"))
        .toList();
  }

  /** Puts entries before all that the class path has so far. */
  SparkJvm with(Path... entries) {
    classPath.addAll(0, List.of(entries));
    return this;
  }

  SparkJvm withApp() {
    return with(Machine.APP, Machine.RUNTIME);
  }

  SparkJvm set(String property) {
    options.add("-D" + property);
    return this;
  }

  Command command(String mainClass, String... arguments) {
    List<Object> words = new ArrayList<>(List.of(Machine.JDK.resolve("bin/java")));
    words.addAll(options);
    words.addAll(List.of("-cp", Disk.searchPath(classPath), mainClass));
    words.addAll(List.of(arguments));
    return new Command(directory, words);
  }

  Outcome run(Class<?> main, String... arguments) throws IOException, InterruptedException {
    return command(main.getName(), arguments).run();
  }
}
