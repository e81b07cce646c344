package io.sparkudf.internal.conversion;

import org.apache.spark.sql.types.DataType;

/** A named place for a value: a struct's field, or a method's parameter. */
public final class Member {
  private final String name;
  private final Conversion conversion;
  private final boolean acceptsNull;

  private Member(String name, Conversion conversion, boolean acceptsNull) {
    this.name = name;
    this.conversion = conversion;
    this.acceptsNull = acceptsNull;
  }

  /** A member that takes NULL unless it is a primitive. */
  public static Member of(String name, Conversion conversion) {
    return new Member(name, conversion, conversion.primitive() == null);
  }

  /** A member for which NULL means that there is no call. */
  public static Member nonNull(String name, Conversion conversion) {
    return new Member(name, conversion, false);
  }

  public String name() {
    return name;
  }

  public Conversion conversion() {
    return conversion;
  }

  public boolean acceptsNull() {
    return acceptsNull;
  }

  boolean isString() {
    return conversion instanceof TextConversion.Text;
  }

  /** As {@link Conversion#distance}; a failure's path starts with the prefix and the name. */
  public int distance(DataType given, Settings settings, String prefix) {
    try {
      return conversion.distance(given, settings);
    } catch (ConversionException e) {
      throw e.within(prefix + name);
    }
  }

  /** Whether a value of an accepted type may be, or hold, a NULL that this member cannot take. */
  public boolean mayRefuseNull(DataType given, boolean nullable, Settings settings) {
    return (nullable && !acceptsNull) || conversion.mayRefuseNullInside(given, settings);
  }
}
