package com.acme.app;

import io.sparkudf.SparkUdf;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import javax.management.JMException;
import javax.management.ObjectName;

/** What a JVM still holds after its queries. */
final class Leftovers {
  private static final AtomicInteger OPEN = new AtomicInteger();

  /** The uses and the closes of handles that were closed already. */
  private static final AtomicInteger TOO_LATE = new AtomicInteger();

  private Leftovers() {}

  /** Stands for an instance or a stream, which must be closed once, after its last use. */
  static final class Handle {
    private final AtomicBoolean isClosed = new AtomicBoolean();

    Handle() {
      OPEN.incrementAndGet();
    }

    long use(long n) {
      if (isClosed.get()) {
        TOO_LATE.incrementAndGet();
      }
      return n;
    }

    void close() {
      if (isClosed.getAndSet(true)) {
        TOO_LATE.incrementAndGet();
      } else {
        OPEN.decrementAndGet();
      }
    }
  }

  /** The handles and the threads, once there are none or ten seconds have passed. */
  @SparkUdf(deterministic = false)
  static String leftovers() throws InterruptedException {
    for (int i = 0; i < 200 && (OPEN.get() != 0 || !workers().isEmpty()); i++) {
      Thread.sleep(50);
    }
    return "open " + OPEN + ", too late " + TOO_LATE + ", threads " + workers();
  }

  /** Without the thread of a shared instance, which stays for a minute. */
  private static List<String> workers() {
    return Thread.getAllStackTraces().keySet().stream()
        .map(Thread::getName)
        .filter(name -> name.startsWith("sparkudf-") && !name.startsWith("sparkudf-shared-"))
        .toList();
  }

  /** Counts the objects that survive a full collection, in a file that is named for this JVM. */
  @SparkUdf(deterministic = false)
  static synchronized String writeHistogram(String folder) throws IOException, JMException {
    Object histogram =
        ManagementFactory.getPlatformMBeanServer()
            .invoke(
                new ObjectName("com.sun.management:type=DiagnosticCommand"),
                "gcClassHistogram",
                new Object[] {null},
                new String[] {String[].class.getName()});
    Path file = Files.createDirectories(Path.of(folder)).resolve("jvm-" + Whereabouts.processId());
    return Files.writeString(file, histogram.toString()).toString();
  }
}
