package io.sparkudf.integration;

import com.acme.app.ClusterJob;
import com.acme.app.UsingJar;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.Stream;

/** How a job's classes reach a cluster of two executors with small heaps. */
enum Submission {
  /** By the manual's {@code spark-submit}. */
  DOCUMENTED {
    @Override
    String script(Class<?> job, Path folder) throws IOException {
      return Docs.deploying("A cluster", "sh").replace(ClusterJob.class.getName(), job.getName());
    }
  },

  /** By {@code CREATE FUNCTION}, in a class loader that Spark did not start with. */
  USING_JAR {
    @Override
    String script(Class<?> job, Path folder) throws IOException {
      String launcher = UsingJar.class.getName();
      String file = launcher.replace('.', '/') + ".class";
      try (JarOutputStream jar =
          new JarOutputStream(Files.newOutputStream(folder.resolve("launcher.jar")))) {
        jar.putNextEntry(new JarEntry(file));
        Files.copy(Machine.TARGET.resolve("classes").resolve(file), jar);
      }
      return "spark-submit --master \"$MASTER\" --class %s launcher.jar %s '%s' '%s'"
          .formatted(launcher, job.getName(), Machine.APP, Machine.RUNTIME);
    }
  };

  abstract String script(Class<?> job, Path folder) throws IOException;

  /** Gives the job's report. {@code line} is 3.5 or 4.1. */
  Map<String, String> run(Class<?> job, Path folder, String line, String... settings)
      throws IOException, InterruptedException {
    Recipe recipe = line.equals("3.5") ? Recipe.onSpark35(folder) : Recipe.onPySpark(folder);
    Stream.of(settings).forEach(recipe::set);
    return recipe
        .set("spark.task.maxFailures=2")
        // The least heap that Spark accepts, and 8 MB of it to sort and aggregate in.
        .set("spark.executor.memory=480m")
        .set("spark.memory.fraction=0.05")
        .set("spark.shuffle.io.maxRetries=0")
        .command(script(job, folder), "local-cluster[2,1,1024]")
        .run()
        .report();
  }
}
