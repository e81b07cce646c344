package io.sparkudf.benchmarks;

import static java.util.stream.Collectors.joining;
import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.SparkSession;

/**
 * How the time to compile, to register and to plan grows with the size of a project and a query.
 */
final class Scale {
  static final String GROUP = "scale";

  private static final int FUNCTIONS_A_CLASS = 20;
  private static final List<String> SIGNATURES =
      List.of(
          "long f%d(long a, int b) { return a + b; }",
          "String f%d(String text) { return text; }",
          "Point f%d(java.util.List<Point> points) { return points.get(0); }",
          "java.time.LocalDate f%d(java.util.Map<String, java.time.LocalDate> days, String key) {"
              + " return days.get(key); }");

  private Scale() {}

  static void printTables() throws IOException, InterruptedException {
    System.out.printf("%n### %s%n", GROUP);
    Markdown.header(
        "Milliseconds, each in a new JVM",
        Stream.of("javac alone", "With the processor", "`registerAll`"));
    printBuild(1_000, 3);
    printBuild(10_000, 1);
    Markdown.header(
        "Milliseconds to plan calls nested this deep", Stream.of("Java UDF", "SQL", "Helpers"));
    Jvm.results(Scale.class, "plan", "")
        .forEach(row -> Markdown.row(row.get(0), row.stream().skip(1)));
    Markdown.header(
        "Milliseconds for 40 short tasks", Stream.of("A set-up in each task", "`shared`"));
    Markdown.row("a set-up of 200 ms", Jvm.results(SharedSetUp.class).get(0).stream());
    Markdown.header(
        "The load of one task",
        Stream.of(
            "Calls for one bad row",
            "Requests to a service that is down",
            "Of those, repeated",
            "MB read ahead by three operators"));
    Markdown.row("batches of 256", Jvm.results(BatchLoad.class).get(0).stream());
  }

  private static void printBuild(int functions, int compilations)
      throws IOException, InterruptedException {
    Path project = writeProject(functions);
    Markdown.row(
        String.format(
            Locale.ROOT, "%,d functions in %d classes", functions, functions / FUNCTIONS_A_CLASS),
        Stream.of(
            time("plain", project, compilations),
            time("process", project, compilations),
            time("register", project, 1)));
  }

  private static String time(String step, Path project, int runs)
      throws IOException, InterruptedException {
    List<Double> times = new ArrayList<>();
    for (int run = 0; run < runs; run++) {
      times.add(Double.valueOf(Jvm.results(Scale.class, step, project.toString()).get(0).get(0)));
    }
    return Samples.of(times.stream()).toString();
  }

  private static Path writeProject(int functions) throws IOException {
    Path project = Files.createTempDirectory(Path.of("target"), "project");
    for (int first = 0; first < functions; first += FUNCTIONS_A_CLASS) {
      String methods =
          IntStream.range(first, first + FUNCTIONS_A_CLASS)
              .mapToObj(
                  i ->
                      "/** A function. */ @io.sparkudf.SparkUdf public static "
                          + SIGNATURES.get(i % SIGNATURES.size()).formatted(i))
              .collect(joining("\n"));
      Files.writeString(
          project.resolve("C" + first + ".java"),
          "package big; public class C%d { public record Point(double x, double y) {}\n%s }"
              .formatted(first, methods));
    }
    return project;
  }

  public static void main(String[] args) throws Exception {
    Path project = Path.of(args[1]);
    switch (args[0]) {
      case "plain" -> compile(project, "-proc:none");
      case "process" ->
          compile(
              project,
              "-processor",
              "io.sparkudf.processor.SparkUdfProcessor,io.sparkudf.processor.UdfRegistryProcessor");
      case "register" -> register(project);
      default -> plan();
    }
  }

  private static void compile(Path project, String... options) throws IOException {
    Path classes = Files.createTempDirectory(project, "classes");
    List<String> arguments = new ArrayList<>(List.of(options));
    arguments.addAll(List.of("-d", classes.toString()));
    try (Stream<Path> files = Files.list(project)) {
      files.map(Path::toString).filter(file -> file.endsWith(".java")).forEach(arguments::add);
    }
    long start = System.nanoTime();
    if (ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments.toArray(String[]::new))
        != 0) {
      throw new IllegalStateException("The project does not compile");
    }
    System.out.println(Jvm.RESULT + " " + millisSince(start));
    Files.writeString(project.resolve("latest"), classes.toString());
  }

  private static void register(Path project) throws IOException, ReflectiveOperationException {
    URL classes = Path.of(Files.readString(project.resolve("latest"))).toUri().toURL();
    try (SparkSession spark = Race.start();
        URLClassLoader loader = new URLClassLoader(new URL[] {classes})) {
      // Spark sets a session up at its first use, whatever that is.
      spark.sql("SELECT 1");
      long start = System.nanoTime();
      loader.loadClass("big.Udfs").getMethod("registerAll", SparkSession.class).invoke(null, spark);
      System.out.println(Jvm.RESULT + " " + millisSince(start));
    }
  }

  private static void plan() throws Exception {
    try (SparkSession spark = Race.start()) {
      FunctionsUdfs.registerAll(spark);
      HandWritten.registerAll(spark.udf());
      for (int depth : List.of(5, 50)) {
        Function<String, Supplier<Column>> nested =
            name -> () -> expr((name + "(").repeat(depth) + "id" + ")".repeat(depth));
        Supplier<Column> helpers =
            () ->
                Stream.iterate(col("id"), FunctionsUdfs::addOne)
                    .skip(depth)
                    .findFirst()
                    .orElseThrow();
        System.out.println(
            Stream.of(nested.apply(HandWritten.PREFIX + "addOne"), nested.apply("addOne"), helpers)
                .map(column -> String.format(Locale.ROOT, "%.1f", planningTime(spark, column)))
                .collect(joining(" ", Jvm.RESULT + " " + depth + " ", "")));
      }
    }
  }

  private static double planningTime(SparkSession spark, Supplier<Column> column) {
    Supplier<Double> once =
        () -> {
          long start = System.nanoTime();
          spark
              .range(10)
              .select(column.get().as("y"))
              .filter("y > 0")
              .queryExecution()
              .executedPlan();
          return millisSince(start);
        };
    return Samples.of(Stream.generate(once).limit(100).skip(70)).median();
  }

  private static double millisSince(long start) {
    return (System.nanoTime() - start) / 1e6;
  }
}
