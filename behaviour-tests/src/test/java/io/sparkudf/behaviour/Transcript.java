package io.sparkudf.behaviour;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.core.Appender;
import org.apache.logging.log4j.core.LogEvent;
import org.apache.logging.log4j.core.LoggerContext;
import org.apache.logging.log4j.core.appender.AbstractAppender;
import org.apache.logging.log4j.core.config.Configurator;
import org.apache.logging.log4j.core.config.LoggerConfig;
import org.apache.logging.log4j.core.config.Property;
import org.apache.logging.log4j.core.layout.PatternLayout;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkFirehoseListener;
import org.apache.spark.io.LZ4CompressionCodec;
import org.apache.spark.scheduler.SparkListenerEvent;
import org.apache.spark.util.JsonProtocol;

/** Collects what Spark logs at every level, and the events that it would write to an event log. */
final class Transcript implements AutoCloseable {
  private static final String LOGGER = "org.apache.spark.sql";

  private final Queue<String> lines = new ConcurrentLinkedQueue<>();
  private final SparkContext spark;
  private final Level level = LogManager.getLogger(LOGGER).getLevel();
  private final LoggerConfig root =
      LoggerContext.getContext(false).getConfiguration().getRootLogger();
  private final Map<String, Appender> appenders = Map.copyOf(root.getAppenders());
  private final Level rootLevel = root.getLevel();

  private final Appender log =
      new AbstractAppender(
          "transcript", null, PatternLayout.createDefaultLayout(), false, Property.EMPTY_ARRAY) {
        @Override
        public void append(LogEvent event) {
          add(getLayout().toSerializable(event));
        }
      };

  private final SparkFirehoseListener events =
      new SparkFirehoseListener() {
        @Override
        public void onEvent(SparkListenerEvent event) {
          add(JsonProtocol.sparkEventToJsonString(event));
        }
      };

  Transcript(SparkContext spark) {
    this.spark = spark;
    spark.addSparkListener(events);
    log.start();
    appenders.keySet().forEach(root::removeAppender);
    root.addAppender(log, null, null);
    Configurator.setRootLevel(Level.INFO);
    Configurator.setLevel(LOGGER, Level.DEBUG);
  }

  void add(Object shown) {
    lines.add(String.valueOf(shown));
  }

  /** Adds the files below a folder; those of a stream's state as Spark decompresses them. */
  void addFiles(Path folder) throws IOException {
    try (Stream<Path> files = Files.walk(folder)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        try (InputStream in = Files.newInputStream(file)) {
          InputStream plain =
              file.toString().endsWith(".delta")
                  ? new LZ4CompressionCodec(spark.getConf()).compressedInputStream(in)
                  : in;
          add(new String(plain.readAllBytes(), ISO_8859_1));
        }
      }
    }
  }

  String text() throws TimeoutException {
    spark.listenerBus().waitUntilEmpty();
    return String.join("\n", lines);
  }

  @Override
  public void close() {
    spark.removeSparkListener(events);
    root.removeAppender(log.getName());
    appenders.values().forEach(appender -> root.addAppender(appender, null, null));
    Configurator.setRootLevel(rootLevel);
    Configurator.setLevel(LOGGER, level);
  }
}
