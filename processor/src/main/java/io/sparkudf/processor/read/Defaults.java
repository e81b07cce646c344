package io.sparkudf.processor.read;

import static java.util.Map.entry;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import io.sparkudf.processor.model.Default;
import io.sparkudf.processor.model.Limits;
import io.sparkudf.processor.model.Message;
import io.sparkudf.processor.model.Names;
import io.sparkudf.processor.model.SqlType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Period;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.Currency;
import java.util.IllformedLocaleException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/** Reads {@code @SqlDefault}, and checks that the runtime will be able to read its text. */
final class Defaults {
  /** The texts of one type, with an example and their limit for the error message. */
  private record Syntax(String example, String limit, Predicate<String> accepts) {
    Syntax(String example, Predicate<String> accepts) {
      this(example, "", accepts);
    }
  }

  private static final String DIGITS = ", of at most " + Limits.DECIMAL_DIGITS + " digits";

  private static final String DATE = "\\d{4}-\\d\\d-\\d\\d";
  private static final Pattern TIME =
      Pattern.compile(
          "("
              + DATE
              + ")(?:[ T](\\d\\d:\\d\\d(?::\\d\\d(?:\\.\\d{1,6})?)?)(Z|[+-]\\d\\d:\\d\\d)?)?");

  /** The types that SQL holds as text, and that do not take every text. */
  private static final Map<String, Syntax> TEXTS =
      Map.ofEntries(
          entry("Character", new Syntax("x", text -> text.length() == 1)),
          entry(
              "UUID",
              new Syntax(
                  "123e4567-e89b-12d3-a456-426614174000",
                  text -> text.matches("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}"))),
          entry("URI", parsed("https://example.com", URI::create)),
          entry("ZoneId", parsed("Europe/Paris", ZoneId::of)),
          entry("Locale", parsed("de-CH", text -> new Locale.Builder().setLanguageTag(text))),
          entry("Currency", parsed("EUR", Currency::getInstance)),
          entry("YearMonth", parsed("2024-01", YearMonth::parse)),
          entry("LocalTime", parsed("09:30", LocalTime::parse)));

  private Defaults() {}

  /** Null if none of the elements has the annotation. Throws {@link Unusable} for a bad text. */
  static @Nullable Default read(List<? extends Element> annotated, SqlType type, Scope scope) {
    for (Element element : annotated) {
      Values values = scope.valuesOf(element, Names.SQL_DEFAULT).orElse(null);
      if (values != null) {
        List<String> texts = values.list("value", String.class);
        String text = texts.isEmpty() ? null : texts.get(0);
        String advice = texts.size() > 1 ? "Give one text" : adviceAgainst(text, type, scope);
        if (advice != null) {
          throw Unusable.on(element, Message.BAD_DEFAULT, type.javaType(), advice);
        }
        return new Default(text);
      }
    }
    return null;
  }

  private static @Nullable String adviceAgainst(@Nullable String text, SqlType type, Scope scope) {
    Syntax syntax = syntaxOf(type, scope);
    if (syntax == null) {
      return text == null ? null : "Leave the text out, for NULL";
    }
    boolean fits = text == null ? !type.javaType().isPrimitive() : syntax.accepts().test(text);
    return fits ? null : "Give a text such as \"" + syntax.example() + "\"" + syntax.limit();
  }

  private static @Nullable Syntax syntaxOf(SqlType type, Scope scope) {
    if (type.isItsPart()) {
      return syntaxOf(type.part(0), scope);
    }
    return switch (type.family()) {
      case BOOLEAN -> new Syntax("true", text -> text.matches("true|false"));
      case TINYINT -> parsed("5", Byte::valueOf);
      case SMALLINT -> parsed("5", Short::valueOf);
      case INT -> parsed("5", Integer::valueOf);
      case BIGINT -> parsed("5", Long::valueOf);
      case FLOAT -> new Syntax("0.5", text -> isInRange(text, Float::valueOf));
      case DOUBLE -> new Syntax("0.5", text -> isInRange(text, Double::valueOf));
      case DECIMAL, NUMBER -> new Syntax("0.5", DIGITS, Defaults::isDecimal);
      case WHOLE_DECIMAL ->
          new Syntax("5", DIGITS, text -> parses(text, BigInteger::new) && isDecimal(text));
      case STRING -> textSyntax(type.javaType(), scope);
      case DATE -> new Syntax("2024-01-31", text -> text.matches(DATE) && isTime(text));
      case TIMESTAMP, TIMESTAMP_NTZ -> new Syntax("2024-01-31 23:59:59", Defaults::isTime);
      case DAY_TIME ->
          new Syntax("PT1H30M", ", in whole microseconds that fit a long", Defaults::isDayTime);
      case YEAR_MONTH ->
          new Syntax("P1Y6M", ", in whole months that fit an int", Defaults::isYearMonth);
      default -> null;
    };
  }

  private static Syntax textSyntax(TypeName type, Scope scope) {
    ClassName name = (ClassName) type.box();
    TypeElement element = scope.elements().getTypeElement(name.canonicalName());
    if (element == null || element.getKind() != ElementKind.ENUM) {
      return TEXTS.getOrDefault(name.simpleName(), new Syntax("text", text -> true));
    }
    List<String> constants =
        element.getEnclosedElements().stream()
            .filter(member -> member.getKind() == ElementKind.ENUM_CONSTANT)
            .map(Members::nameOf)
            .toList();
    return new Syntax(constants.stream().findFirst().orElse(""), constants::contains);
  }

  private static boolean isInRange(String text, Function<String, Number> parser) {
    return parses(text, parser)
        && (Double.isFinite(parser.apply(text).doubleValue())
            || text.matches("[+-]?(Infinity|NaN)"));
  }

  private static boolean isDecimal(String text) {
    if (!parses(text, BigDecimal::new)) {
      return false;
    }
    BigDecimal value = new BigDecimal(text);
    long digitsBeforePoint = Math.max((long) value.precision() - value.scale(), 0);
    return digitsBeforePoint + Math.max(value.scale(), 0) <= Limits.DECIMAL_DIGITS;
  }

  /** SQL counts microseconds, in a long. */
  private static boolean isDayTime(String text) {
    Duration micro = ChronoUnit.MICROS.getDuration();
    return parses(text, each -> Duration.parse(each).dividedBy(micro))
        && Duration.parse(text).toNanosPart() % micro.toNanos() == 0;
  }

  /** SQL counts months, in an int. */
  private static boolean isYearMonth(String text) {
    return parses(text, each -> Math.toIntExact(Period.parse(each).toTotalMonths()))
        && Period.parse(text).get(ChronoUnit.DAYS) == 0;
  }

  private static boolean isTime(String text) {
    Matcher parts = TIME.matcher(text);
    return parts.matches()
        && parses(parts.group(1), LocalDate::parse)
        && (parts.group(2) == null || parses(parts.group(2), LocalTime::parse))
        && (parts.group(3) == null || parses(parts.group(3), ZoneOffset::of));
  }

  private static Syntax parsed(String example, Function<String, ?> parser) {
    return new Syntax(example, text -> parses(text, parser));
  }

  private static boolean parses(String text, Function<String, ?> parser) {
    try {
      return parser.apply(text) != null;
    } catch (IllegalArgumentException
        | ArithmeticException
        | DateTimeException
        | IllformedLocaleException malformed) {
      return false;
    }
  }
}
