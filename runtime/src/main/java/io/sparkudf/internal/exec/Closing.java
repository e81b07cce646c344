package io.sparkudf.internal.exec;

/** Closes a user's object. */
public final class Closing {
  private Closing() {}

  /** An interrupt that was meant for a call would stop {@code close} from flushing or waiting. */
  public static void withoutInterrupt(AutoCloseable closeable) throws Exception {
    boolean wasInterrupted = Thread.interrupted();
    try {
      closeable.close();
    } finally {
      if (wasInterrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
