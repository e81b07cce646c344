package io.sparkudf.processor.read;

/** Something that another processor may yet generate or complete. Its class waits a round. */
public final class NotYetGenerated extends RuntimeException {
  private static final long serialVersionUID = 1L;

  NotYetGenerated(Object missing) {
    super(missing.toString(), null, false, false);
  }

  public String what() {
    return String.valueOf(getMessage());
  }
}
