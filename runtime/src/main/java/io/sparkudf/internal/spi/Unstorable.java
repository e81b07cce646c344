package io.sparkudf.internal.spi;

/** An aggregate's state that would not come back as it is. The message quotes no data. */
public final class Unstorable extends RuntimeException {
  private static final long serialVersionUID = 1L;

  Unstorable(String problem) {
    super(problem);
  }

  static Unstorable holding(Object container) {
    return new Unstorable(
        "it holds a "
            + container.getClass().getName()
            + ", whose class, comparator or capacity would be lost. Make that a final field of"
            + " the aggregate, declare it by its own type and use the natural order, or write an"
            + " adapter");
  }
}
