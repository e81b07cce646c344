package io.sparkudf.integration;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** The documented Connect server, on a free port of the loopback address. */
final class ConnectServer implements AutoCloseable {
  private static final String CLIENT = "4.1.4";

  private final Path folder;
  private final int port;
  private final Command.Running running;

  private ConnectServer(Path folder, String script) throws IOException, InterruptedException {
    this.folder = folder;
    port = Machine.freePort();
    running = Recipe.onPySpark(folder).command(script, "local[2]").serve(port);
  }

  static ConnectServer withTheExtension() throws IOException, InterruptedException {
    return new ConnectServer(Machine.workFolder("connect-extension"), script());
  }

  /** The same command with another application, and a prefix. */
  static ConnectServer withTheExtension(Path app, String prefix)
      throws IOException, InterruptedException {
    String script = script().replace("app.jar", app + " --conf spark.sparkudf.prefix=" + prefix);
    return new ConnectServer(Machine.workFolder("connect-prefix"), script);
  }

  /** The same command without our jars and the extension. */
  static ConnectServer bare() throws IOException, InterruptedException {
    String script = script().replaceAll("--jars \\S+|--conf spark.sql.extensions=\\S+", "");
    assertThat(script).doesNotContain("sparkudf");
    return new ConnectServer(Machine.workFolder("connect-bare"), script);
  }

  private static String script() throws IOException {
    return Docs.deploying("A Connect server", "sh");
  }

  static List<Path> clientJars() throws IOException, InterruptedException {
    return SparkJvm.jars("connect-client-jvm", CLIENT);
  }

  String url() {
    return "sc://127.0.0.1:" + port;
  }

  /** A JVM with the thin client, and no other part of Spark. */
  SparkJvm client(Path directory) throws IOException, InterruptedException {
    return new SparkJvm(directory, clientJars());
  }

  Outcome run(Class<?> main, List<Path> classPath, String... arguments)
      throws IOException, InterruptedException {
    return client(folder)
        .with(classPath.toArray(Path[]::new))
        .command(main.getName(), arguments)
        .env("SPARK_REMOTE", url())
        .run();
  }

  Outcome runPython(String script, Path... pythonPath) throws IOException, InterruptedException {
    return new Command(folder, List.of(Machine.python(), "-c", script))
        .env("PYTHONPATH", Disk.searchPath(List.of(pythonPath)))
        .env("SPARK_REMOTE", url())
        .run();
  }

  @Override
  public void close() {
    running.close();
  }
}
