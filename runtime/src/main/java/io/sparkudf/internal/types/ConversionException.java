package io.sparkudf.internal.types;

import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/** A type or a value that cannot be converted. Its message starts with the path to the value. */
public final class ConversionException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final boolean wrongType;
  private final transient @Nullable Object value;

  ConversionException(
      String problem, boolean wrongType, @Nullable Object value, @Nullable Throwable cause) {
    // It has no stack trace, since a try_ function may meet one on every row.
    super(problem, cause, false, false);
    this.wrongType = wrongType;
    this.value = value;
  }

  /** A type that can never be converted, with a clause that says why. */
  public static ConversionException wrongType(
      String path, String wanted, DataType given, String clause) {
    return new ConversionException(
        path + " wants " + wanted + ", but was given " + Display.type(given) + clause,
        true,
        null,
        null);
  }

  /** One argument value that does not fit, with a clause that says how. */
  public static ConversionException badArgument(
      String path, String wanted, DataType given, String clause, @Nullable Object value) {
    return new ConversionException(
        path + " wants " + wanted + ", but the " + Display.type(given) + " given " + clause,
        false,
        value,
        null);
  }

  public boolean isWrongType() {
    return wrongType;
  }

  /** The path and the problem, and the value only where the settings allow it. */
  public String describe(Settings settings) {
    if (value == null) {
      return getMessage() + ".";
    }
    return settings.showArguments()
        ? getMessage() + ": " + Display.value(value)
        : getMessage() + ". Set " + Settings.SHOW_ARGUMENTS + "=true to see the value.";
  }
}
