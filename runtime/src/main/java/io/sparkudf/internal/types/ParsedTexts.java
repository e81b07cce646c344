package io.sparkudf.internal.types;

import java.time.DateTimeException;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.IllformedLocaleException;
import java.util.Locale;
import java.util.UUID;
import java.util.function.Function;
import org.apache.spark.sql.types.DataType;

/** The classes that SQL holds as text in a standard form. */
final class ParsedTexts {
  private static final int UUID_LENGTH = 36;

  private ParsedTexts() {}

  /** A parser's own message quotes the text, so it is not kept as the cause. */
  static <T> Scalar.Conversion<String, T> parser(
      String wanted, String form, Function<String, T> parse) {
    return (text, slot) -> {
      try {
        return parse.apply(text);
      } catch (IllegalArgumentException | DateTimeException | IllformedLocaleException malformed) {
        throw slot.badArgument(wanted, "is not " + form, text);
      }
    };
  }

  /**
   * {@link UUID#fromString} checks the digits, but also takes groups of other lengths, signs and
   * the digits of other scripts.
   */
  static UUID parseUuid(String text) {
    boolean hasItsGroups =
        text.length() == UUID_LENGTH
            && text.charAt(8) == '-'
            && text.charAt(13) == '-'
            && text.charAt(18) == '-'
            && text.lastIndexOf('-') == 23;
    if (!hasItsGroups || text.indexOf('+') >= 0 || !isLatin1(text)) {
      throw new IllegalArgumentException();
    }
    return UUID.fromString(text);
  }

  /** The JIT removes this loop for a compact string, which it could not do for a test of ASCII. */
  private static boolean isLatin1(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (text.charAt(i) > 0xff) {
        return false;
      }
    }
    return true;
  }

  static Character parseChar(String text, Slot slot) {
    if (text.length() != 1) {
      throw slot.badArgument("a char", "is not one UTF-16 character", text);
    }
    return text.charAt(0);
  }

  /** {@code forLanguageTag} and {@code toLanguageTag} alone drop whatever is ill-formed. */
  static Scalar locale(Scalar text) {
    Scalar lenient =
        text.via(
            parser(
                "a Locale",
                "a language tag such as de-CH",
                tag -> new Locale.Builder().setLanguageTag(tag).build()),
            Locale::toLanguageTag);
    return new Scalar(
        text.sqlType,
        text.distance,
        lenient.toJava,
        (locale, slot) -> {
          try {
            return lenient.toSql.apply(
                new Locale.Builder().setLocale((Locale) locale).build(), slot);
          } catch (IllformedLocaleException malformed) {
            throw slot.badResult("is a Locale that has no language tag", locale);
          }
        },
        false);
  }

  /** It also takes the TIME of Spark 4, whose values are {@code LocalTime}s. */
  static Scalar localTime(Scalar text) {
    Scalar parsed =
        text.via(
            parser("a LocalTime", "a time such as 09:30:00", LocalTime::parse),
            DateTimeFormatter.ISO_LOCAL_TIME::format);
    return new Scalar(
        text.sqlType,
        given -> isTime(given) ? Distance.EXACT : text.distance.applyAsInt(given),
        (value, slot) -> value instanceof LocalTime ? value : parsed.toJava.apply(value, slot),
        parsed.toSql,
        false);
  }

  private static boolean isTime(DataType type) {
    return type.getClass().getName().equals("org.apache.spark.sql.types.TimeType");
  }
}
