package io.sparkudf.integration;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.fail;

import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A process to start. What it prints goes to a log in its working directory. */
final class Command {
  private static final Duration PATIENCE = Duration.ofMinutes(20);

  private final ProcessBuilder builder;
  private final Path directory;

  Command(Path directory, List<?> words) {
    this.directory = directory;
    builder = new ProcessBuilder(words.stream().map(Object::toString).toList());
    builder.directory(directory.toFile()).redirectErrorStream(true);
    env("JAVA_HOME", Machine.JDK);
    env("SPARK_LOCAL_IP", "127.0.0.1");
  }

  Command env(String name, Object value) {
    builder.environment().put(name, value.toString());
    return this;
  }

  Outcome run() throws IOException, InterruptedException {
    try (Running running = start()) {
      if (!running.process().waitFor(PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
        fail("Still running after " + PATIENCE + ": " + running.output());
      }
      return new Outcome(running.process().exitValue(), running.output());
    }
  }

  Running start() throws IOException {
    Path log = Files.createTempFile(directory, "process-", ".log");
    return new Running(builder.redirectOutput(log.toFile()).start(), log);
  }

  /**
   * Starts a server that reads {@code PORT}, and waits until it listens on the loopback address.
   */
  Running serve(int port) throws IOException, InterruptedException {
    Running running = env("PORT", port).start();
    try {
      running.awaitPort(port);
      return running;
    } catch (IOException | InterruptedException | AssertionError e) {
      running.close();
      throw e;
    }
  }

  record Running(Process process, Path log) implements AutoCloseable {
    String output() throws IOException {
      return new String(Files.readAllBytes(log), UTF_8);
    }

    private void awaitPort(int port) throws IOException, InterruptedException {
      Instant limit = Instant.now().plusSeconds(180);
      while (true) {
        try {
          new Socket(InetAddress.getLoopbackAddress(), port).close();
          return;
        } catch (IOException notYet) {
          if (!process.isAlive() || Instant.now().isAfter(limit)) {
            fail("The server did not start: " + output());
          }
          Thread.sleep(200);
        }
      }
    }

    @Override
    public void close() {
      List<ProcessHandle> children = process.descendants().toList();
      process.destroyForcibly().onExit().join();
      children.forEach(ProcessHandle::destroyForcibly);
    }
  }
}
