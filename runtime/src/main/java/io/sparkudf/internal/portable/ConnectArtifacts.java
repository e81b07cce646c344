package io.sparkudf.internal.portable;

import static java.util.stream.Collectors.toList;

import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.security.CodeSource;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.jar.JarEntry;
import java.util.jar.JarOutputStream;
import java.util.stream.Stream;
import org.apache.spark.sql.SparkSession;
import org.slf4j.LoggerFactory;

/** Sends a Spark Connect server the classes that it needs to run a function. */
public final class ConnectArtifacts {
  private static final String SENT_SETTING = "sparkudf.sent.";

  private ConnectArtifacts() {}

  /** Sends the jars or folders of the runtime and of the given classes, once a session. */
  public static void send(SparkSession spark, Collection<Class<?>> classes) {
    Map<String, Class<?>> byLocation = new LinkedHashMap<>();
    Stream.concat(Stream.of(ConnectArtifacts.class), classes.stream())
        .forEach(type -> byLocation.putIfAbsent(locationOf(type), type));
    byLocation.forEach(
        (location, type) -> {
          if (spark.conf().get(SENT_SETTING + location, "").isEmpty()) {
            sendLocation(spark, location, type);
            spark.conf().set(SENT_SETTING + location, "true");
          }
        });
  }

  private static String locationOf(Class<?> type) {
    CodeSource source = type.getProtectionDomain().getCodeSource();
    return source == null ? "" : Objects.toString(source.getLocation(), "");
  }

  private static void sendLocation(SparkSession spark, String location, Class<?> type) {
    if (!location.startsWith("file:")) {
      LoggerFactory.getLogger(ConnectArtifacts.class)
          .warn(
              "{} was not loaded from a file, so it cannot be sent to the server. If the server"
                  + " lacks it, call spark.addArtifact(\"path/to/its.jar\").",
              type.getName());
      return;
    }
    Path path = Paths.get(URI.create(location));
    try {
      byte[] jar = Files.isDirectory(path) ? jarOf(path) : Files.readAllBytes(path);
      // The jar is named for its content, since the server refuses a second jar of one name.
      String name = "sparkudf-" + UUID.nameUUIDFromBytes(jar) + ".jar";
      // Spark 3.5, which we compile against, has no such method.
      SparkSession.class
          .getMethod("addArtifact", byte[].class, String.class)
          .invoke(spark, jar, name);
    } catch (IOException | ReflectiveOperationException e) {
      throw new IllegalStateException(
          "Could not send "
              + path
              + " to the Spark Connect server. Send the jar that holds "
              + type.getName()
              + " with spark.addArtifact(\"path/to/its.jar\").",
          e);
    }
  }

  /**
   * The jar has only the classes, since an IDE's folder also holds resources, which may be private
   * or large.
   */
  private static byte[] jarOf(Path folder) throws IOException {
    List<Path> classes;
    try (Stream<Path> files = Files.walk(folder)) {
      classes = files.filter(file -> file.toString().endsWith(".class")).sorted().collect(toList());
    }
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (JarOutputStream jar = new JarOutputStream(bytes)) {
      for (Path file : classes) {
        JarEntry entry =
            new JarEntry(folder.relativize(file).toString().replace(File.separatorChar, '/'));
        entry.setTime(0);
        jar.putNextEntry(entry);
        Files.copy(file, jar);
      }
    }
    return bytes.toByteArray();
  }
}
