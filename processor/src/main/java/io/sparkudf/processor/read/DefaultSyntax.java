package io.sparkudf.processor.read;

import io.sparkudf.processor.model.Limits;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.IllformedLocaleException;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The texts that {@code @SqlDefault} may give for one type, which the runtime is able to read.
 *
 * @param example a valid text, for the error message
 * @param limit what the error message says after the example
 */
record DefaultSyntax(String example, String limit, Predicate<String> accepts) {
  private static final String DIGITS = ", of at most " + Limits.DECIMAL_DIGITS + " digits";
  private static final String DAY = "\\d{4}-\\d\\d-\\d\\d";
  private static final Pattern TIME =
      Pattern.compile(
          "("
              + DAY
              + ")(?:[ T](\\d\\d:\\d\\d(?::\\d\\d(?:\\.\\d{1,6})?)?)(Z|[+-]\\d\\d:\\d\\d)?)?");

  static final DefaultSyntax ANY_TEXT = of("text", text -> true);
  static final DefaultSyntax FRACTION = new DefaultSyntax("0.5", DIGITS, DefaultSyntax::isDecimal);
  static final DefaultSyntax WHOLE_NUMBER =
      new DefaultSyntax("5", DIGITS, text -> parses(text, BigInteger::new) && isDecimal(text));
  static final DefaultSyntax ISO_DATE = of("2024-01-31", text -> text.matches(DAY) && isTime(text));
  static final DefaultSyntax DATE_AND_TIME = of("2024-01-31 23:59:59", DefaultSyntax::isTime);

  static DefaultSyntax of(String example, Predicate<String> accepts) {
    return new DefaultSyntax(example, "", accepts);
  }

  static DefaultSyntax matching(String example, String regex) {
    return of(example, text -> text.matches(regex));
  }

  static DefaultSyntax parsed(String example, Function<String, ?> parser) {
    return of(example, text -> parses(text, parser));
  }

  /** Refuses a finite number that the parser would round to infinity. */
  static DefaultSyntax floatingPoint(Function<String, Number> parser) {
    return of(
        "0.5",
        text ->
            parses(text, parser)
                && (Double.isFinite(parser.apply(text).doubleValue())
                    || text.matches("[+-]?(Infinity|NaN)")));
  }

  static boolean parses(String text, Function<String, ?> parser) {
    try {
      return parser.apply(text) != null;
    } catch (IllegalArgumentException
        | ArithmeticException
        | DateTimeException
        | IllformedLocaleException malformed) {
      return false;
    }
  }

  private static boolean isDecimal(String text) {
    if (!parses(text, BigDecimal::new)) {
      return false;
    }
    BigDecimal value = new BigDecimal(text);
    long digitsBeforePoint = Math.max((long) value.precision() - value.scale(), 0);
    return digitsBeforePoint + Math.max(value.scale(), 0) <= Limits.DECIMAL_DIGITS;
  }

  private static boolean isTime(String text) {
    Matcher parts = TIME.matcher(text);
    return parts.matches()
        && parses(parts.group(1), LocalDate::parse)
        && (parts.group(2) == null || parses(parts.group(2), LocalTime::parse))
        && (parts.group(3) == null || parses(parts.group(3), ZoneOffset::of));
  }
}
