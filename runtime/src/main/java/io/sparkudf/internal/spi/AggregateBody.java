package io.sparkudf.internal.spi;

import java.util.Collections;
import java.util.List;

/** The body of an aggregate function. A group is an instance that {@link #setUp} has made. */
public abstract class AggregateBody extends Body {
  private static final long serialVersionUID = 1L;

  /** Reads the arguments and adds them, unless the NULL rule skips the row. */
  public abstract void add(Object group, In in) throws Throwable;

  public abstract void merge(Object group, Object other) throws Throwable;

  public abstract void result(Object group, Out out) throws Throwable;

  /** The adapters and user-defined types for the classes that the state may hold. */
  public List<StateAdapter> adapters() {
    return Collections.emptyList();
  }

  /** Whether the state may hold a value of a type variable. */
  public final boolean mayHoldVariables() {
    ValueType state = describeState();
    return state.members().isEmpty()
        ? signature().owner().getTypeParameters().length > 0
        : state.isGeneric();
  }

  /** The struct as which format 1 stored the state; empty if that format could not hold it. */
  public ValueType describeState() {
    return ValueType.structOf();
  }

  /** Format 1's hash of the names and types of that struct's fields. */
  public long fingerprint() {
    return 0;
  }

  /** Converts the fields of that struct. */
  public void readState(In in, Format1Fields fields) throws Throwable {}
}
