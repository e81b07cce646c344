package io.sparkudf.processor.model;

/** Where in the user's source something came from: a place to report on, and no more. */
public interface Origin {
  void report(Message message, Object... details);
}
