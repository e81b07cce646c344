package io.sparkudf.internal.types;

/** The scale on which overloads compete for an argument: the nearest wins. */
public final class Distance {
  /** The argument does not fit at all. */
  static final int NONE = -1;

  public static final int EXACT = 0;
  static final int LOSSLESS = 1;
  static final int CHECKED = 100;
  static final int ROUNDED = 200;
  static final int ANY_NUMBER = 300;

  /** The furthest that a field of a struct can be, if it takes a value of any type. */
  static final int ANY_FIELD = 400;

  /**
   * This is added for each field of a struct that a class has no property for. No conversion loses
   * as much.
   */
  static final int IGNORED_FIELD = 1_000;

  /** Any record or bean that fits is nearer than a {@code Row}. */
  static final int ANY_STRUCT = 1_000_000_000;

  /** A parameter that takes any type: a variable with a bound, and then one without. */
  static final int BOUNDED = ANY_STRUCT + 1;

  static final int ANY = ANY_STRUCT + 2;

  /** A text literal that is read as a time, which a column of the same text could not be. */
  public static final int PARSED = ANY_STRUCT + 3;

  private Distance() {}

  /** Whether a conversion takes an integer to a type that may be too small for it. */
  public static boolean narrows(int distance) {
    return distance >= CHECKED && distance < ROUNDED;
  }

  /** Whether a conversion keeps every value as it is, and so an integer as an integer. */
  public static boolean isLossless(int distance) {
    return distance < CHECKED;
  }
}
