package io.sparkudf.behaviour;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.core.LogEvent;
import org.apache.logging.log4j.core.LoggerContext;
import org.apache.logging.log4j.core.appender.AbstractAppender;
import org.apache.logging.log4j.core.config.LoggerConfig;
import org.apache.logging.log4j.core.config.Property;

/** Collects what sparkudf logs, on the driver and in tasks. */
final class Warnings {
  private static final String LOGGER = "io.sparkudf";

  private Warnings() {}

  static List<String> during(Runnable work) {
    List<String> messages = new CopyOnWriteArrayList<>();
    AbstractAppender collector =
        new AbstractAppender("collector", null, null, false, Property.EMPTY_ARRAY) {
          @Override
          public void append(LogEvent event) {
            messages.add(event.getMessage().getFormattedMessage());
          }
        };
    collector.start();
    LoggerConfig logger = new LoggerConfig(LOGGER, Level.WARN, false);
    logger.addAppender(collector, Level.WARN, null);
    LoggerContext context = LoggerContext.getContext(false);
    // Adding a logger does nothing where the configuration has one of that name.
    LoggerConfig configured = context.getConfiguration().getLoggers().get(LOGGER);
    context.getConfiguration().removeLogger(LOGGER);
    context.getConfiguration().addLogger(LOGGER, logger);
    context.updateLoggers();
    try {
      work.run();
      return messages;
    } finally {
      context.getConfiguration().removeLogger(LOGGER);
      if (configured != null) {
        context.getConfiguration().addLogger(LOGGER, configured);
      }
      context.updateLoggers();
    }
  }
}
