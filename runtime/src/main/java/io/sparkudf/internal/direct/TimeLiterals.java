package io.sparkudf.internal.direct;

import io.sparkudf.internal.call.Invocation;
import io.sparkudf.internal.conversion.Conversion;
import io.sparkudf.internal.conversion.ConversionException;
import io.sparkudf.internal.conversion.Conversions;
import io.sparkudf.internal.conversion.Member;
import io.sparkudf.internal.conversion.ScalarConversion;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.Locale;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StringType;
import org.jspecify.annotations.Nullable;

/**
 * Reads a text literal as a date or a time, strictly: Spark's cast takes '2024' and '2024-1-1 x'.
 */
final class TimeLiterals {
  private static final int MICRO_DIGITS = 6;

  private static final DateTimeFormatter FORM =
      new DateTimeFormatterBuilder()
          .append(DateTimeFormatter.ISO_LOCAL_DATE)
          .optionalStart()
          .appendPattern("'T'HH:mm")
          .optionalStart()
          .appendPattern(":ss")
          .optionalStart()
          .appendFraction(ChronoField.NANO_OF_SECOND, 1, MICRO_DIGITS, true)
          .optionalEnd()
          .optionalEnd()
          .optionalStart()
          .appendOffsetId()
          .toFormatter(Locale.ROOT)
          .withResolverStyle(ResolverStyle.STRICT);

  private TimeLiterals() {}

  /** The time that an argument spells, if it is a text literal and the parameter takes a time. */
  static @Nullable Literal parseFor(Member parameter, Expression argument) {
    Conversion conversion = parameter.conversion();
    if (!(argument.dataType() instanceof StringType) || !isTime(Kind.of(conversion.sqlType()))) {
      return null;
    }
    Literal text = LiteralConstants.valueOf(argument);
    if (text == null) {
      return null;
    }
    if (text.value() == null) {
      return new Literal(null, conversion.sqlType());
    }
    try {
      return parse(text.value().toString());
    } catch (DateTimeException | ConversionException e) {
      throw ConversionException.badArgument(
              conversion.wanted(),
              text.dataType(),
              "is not a time like 2024-01-31, 2024-01-31 23:59:59.5 or 2024-01-31T23:59:59Z",
              text.value())
          .within(Invocation.PARAMETER + parameter.name());
    }
  }

  private static boolean isTime(Kind kind) {
    return kind == Kind.DATE || kind == Kind.TIMESTAMP || kind == Kind.TIMESTAMP_NTZ;
  }

  private static Literal parse(String text) {
    TemporalAccessor time =
        FORM.parseBest(text.replace(' ', 'T'), Instant::from, LocalDateTime::from, LocalDate::from);
    ScalarConversion conversion =
        time instanceof Instant
            ? Conversions.INSTANT
            : time instanceof LocalDate ? Conversions.LOCAL_DATE : Conversions.LOCAL_DATE_TIME;
    DataType type = conversion.sqlType();
    return new Literal(conversion.write(time, CatalystSink.of(type)), type);
  }
}
