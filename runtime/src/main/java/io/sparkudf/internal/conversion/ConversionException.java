package io.sparkudf.internal.conversion;

import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/** A type or a value that cannot be converted. It gathers its path as it leaves the containers. */
public final class ConversionException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final boolean wrongType;
  private final transient @Nullable Object value;
  private String path = "";

  private ConversionException(String problem, boolean wrongType, @Nullable Object value) {
    // No stack trace: a try_ function may meet one on every row.
    super(problem, null, false, false);
    this.wrongType = wrongType;
    this.value = value;
  }

  static ConversionException wrongType(String wanted, DataType given) {
    return wrongType(wanted, given, "");
  }

  /** A type that can never be converted, with a clause that says why. */
  public static ConversionException wrongType(String wanted, DataType given, String clause) {
    String problem = "wants " + wanted + ", but was given " + Display.type(given) + clause;
    return new ConversionException(problem, true, null);
  }

  /** One argument value that does not fit, with a clause that says how. */
  public static ConversionException badArgument(
      String wanted, DataType given, String clause, @Nullable Object value) {
    String problem = "wants " + wanted + ", but the " + Display.type(given) + " given " + clause;
    return new ConversionException(problem, false, value);
  }

  /** One result value that does not fit, with a clause that says how. */
  static ConversionException badResult(Conversion type, String clause, @Nullable Object value) {
    String problem = "is " + type.wanted() + ", but the value returned " + clause;
    return new ConversionException(problem, false, value);
  }

  /** Puts a step before the path. */
  public ConversionException within(String step) {
    path = step + path;
    return this;
  }

  public boolean isWrongType() {
    return wrongType;
  }

  /** The path and the problem, and the value only where the settings allow it. */
  public String describe(Settings settings) {
    String text = path + " " + getMessage();
    if (value == null) {
      return text + ".";
    }
    return settings.showArguments()
        ? text + ": " + Display.value(value)
        : text + ". Set " + Settings.SHOW_ARGUMENTS + "=true to see the value.";
  }
}
