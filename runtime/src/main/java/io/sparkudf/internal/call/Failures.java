package io.sparkudf.internal.call;

import static java.util.Objects.requireNonNull;

import io.sparkudf.SparkUdfException;
import io.sparkudf.internal.conversion.ConversionException;
import io.sparkudf.internal.conversion.Display;
import io.sparkudf.internal.conversion.Member;
import io.sparkudf.internal.conversion.Primitive;
import io.sparkudf.internal.conversion.Settings;
import io.sparkudf.internal.conversion.Values;
import io.sparkudf.internal.conversion.VarargsConversion;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Words what went wrong on a row. Values may be personal data, so they appear only on request. */
final class Failures {
  private static final String SHIP_IT =
      " Send its jar to the executors with --jars, or from a Spark Connect client with"
          + " spark.addArtifact(\"path/to/the.jar\").";

  private static final String SKIP_IT =
      "to get NULL without a call, set skipNulls = true in @SparkUdf, and use no @Nullable there.";

  /** Converts a call's arguments again, so they are as they were before the method had them. */
  interface Arguments {
    @Nullable Values read() throws Throwable;
  }

  private Failures() {}

  /** Lets an {@link Error} through as it is, unless it is one that we can explain. */
  static void rethrowError(String function, Throwable thrown) {
    if (thrown instanceof NoClassDefFoundError
        && thrown.getCause() instanceof ClassNotFoundException) {
      throw new SparkUdfException(function, "it needs " + nameOf(thrown.getCause()), thrown);
    }
    if (thrown instanceof Error) {
      throw (Error) thrown;
    }
  }

  /** The class alone: an exception's message often quotes the data. */
  static String nameOf(Throwable thrown) {
    return thrown instanceof ClassNotFoundException
        ? "the missing class " + thrown.getMessage() + "." + SHIP_IT
        : thrown.getClass().getName() + ".";
  }

  /** {@code arguments} are null if the failure came before the call. */
  static SparkUdfException onRow(
      Call call, Throwable thrown, @Nullable Arguments arguments, Settings settings) {
    if (thrown instanceof ConversionException) {
      ConversionException failure =
          ((ConversionException) thrown).within(arguments == null ? "" : "the result");
      return new SparkUdfException(call.name(), failure.describe(settings), null);
    }
    String problem =
        arguments == null
            ? "building an argument threw " + nameOf(thrown)
            : "the call threw " + nameOf(thrown) + describe(call.signature(), arguments, settings);
    return new SparkUdfException(call.name(), problem, thrown);
  }

  private static String describe(Signature signature, Arguments arguments, Settings settings) {
    try {
      return describe(signature, requireNonNull(arguments.read()), settings);
    } catch (Throwable e) {
      // A user's constructor or toString must not hide the failure itself.
      return "";
    }
  }

  private static String describe(Signature signature, Values arguments, Settings settings) {
    List<Member> columns = signature.columns();
    List<String> nulls = new ArrayList<>();
    boolean skippable = false;
    StringJoiner shown = new StringJoiner(", ", " Arguments: ", ".");
    for (int i = 0; i < columns.size(); i++) {
      Member column = columns.get(i);
      Primitive kind = column.conversion().primitive();
      Object value = kind == null ? arguments.get(i) : kind.box(arguments.getLong(i));
      if (wasNull(column, value)) {
        nulls.add(column.name());
        skippable |= column.conversion().whenNull() == null;
      }
      if (settings.showArguments()) {
        shown.add(column.name() + " = " + Display.value(value));
      }
    }
    String hint =
        nulls.isEmpty()
            ? ""
            : " Argument "
                + String.join(" and ", nulls)
                + (skippable ? " was NULL: " + SKIP_IT : " was NULL.");
    if (columns.isEmpty()) {
      return hint;
    }
    return settings.showArguments()
        ? hint + shown
        : hint + " Set " + Settings.SHOW_ARGUMENTS + "=true to see the arguments.";
  }

  private static boolean wasNull(Member column, @Nullable Object value) {
    if (column.conversion() instanceof VarargsConversion && value instanceof Object[]) {
      return Arrays.asList((Object[]) value).contains(null);
    }
    return Objects.equals(value, column.conversion().whenNull());
  }
}
