package io.sparkudf.internal.spi;

/** The body of an aggregate function. A group is an instance that {@link #setUp} has made. */
public abstract class AggregateBody extends Body {
  private static final long serialVersionUID = 1L;

  /** A struct of the fields that are state, in the order of their names. */
  public abstract ValueType describeState();

  /** A hash of 48 bits of the names and types of those fields. */
  public abstract long fingerprint();

  /** Reads the arguments and adds them, unless the NULL rule skips the row. */
  public abstract void add(Object group, In in) throws Throwable;

  public abstract void merge(Object group, Object other) throws Throwable;

  public abstract void result(Object group, Out out) throws Throwable;

  /** Writes each field of the state; {@code empty} is a new instance, to compare them with. */
  public abstract void writeState(Object group, Object empty, Out out) throws Throwable;

  /**
   * Gives a new instance the state that {@link #writeState} wrote, once the refills are finished.
   */
  public abstract void readState(Object group, Object empty, In in, Refills refills)
      throws Throwable;
}
