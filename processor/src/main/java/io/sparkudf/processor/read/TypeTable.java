package io.sparkudf.processor.read;

import static io.sparkudf.processor.read.DefaultSyntax.ANY_TEXT;
import static io.sparkudf.processor.read.DefaultSyntax.DATE_AND_TIME;
import static io.sparkudf.processor.read.DefaultSyntax.FRACTION;
import static io.sparkudf.processor.read.DefaultSyntax.ISO_DATE;
import static io.sparkudf.processor.read.DefaultSyntax.WHOLE_NUMBER;
import static io.sparkudf.processor.read.DefaultSyntax.floatingPoint;
import static io.sparkudf.processor.read.DefaultSyntax.matching;
import static io.sparkudf.processor.read.DefaultSyntax.parsed;
import static io.sparkudf.processor.read.DefaultSyntax.parses;
import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.TypeName;
import io.sparkudf.processor.model.Family;
import io.sparkudf.processor.model.Form;
import io.sparkudf.processor.model.Names;
import io.sparkudf.processor.model.SqlType;
import java.net.URI;
import java.time.Duration;
import java.time.LocalTime;
import java.time.Period;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.Currency;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The scalar types. A row gives a Java type, its SQL type and the syntax of its
 * {@code @SqlDefault}.
 */
final class TypeTable {
  /** A final field of a mutable type is part of an aggregate's state. */
  private record Row(Family family, boolean isMutable, @Nullable DefaultSyntax syntax) {}

  private static final Map<String, Row> ROWS = new HashMap<>();

  static {
    primitive(TypeName.BOOLEAN, Family.BOOLEAN, matching("true", "true|false"));
    primitive(TypeName.BYTE, Family.TINYINT, parsed("5", Byte::valueOf));
    primitive(TypeName.SHORT, Family.SMALLINT, parsed("5", Short::valueOf));
    primitive(TypeName.INT, Family.INT, parsed("5", Integer::valueOf));
    primitive(TypeName.LONG, Family.BIGINT, parsed("5", Long::valueOf));
    primitive(TypeName.FLOAT, Family.FLOAT, floatingPoint(Float::valueOf));
    primitive(TypeName.DOUBLE, Family.DOUBLE, floatingPoint(Double::valueOf));
    primitive(TypeName.CHAR, Family.STRING, DefaultSyntax.of("x", text -> text.length() == 1));
    mutable("java.lang.Number", Family.NUMBER, FRACTION);
    add("java.lang.String", Family.STRING, ANY_TEXT);
    mutable("java.lang.Object", Family.ANY, null);
    mutable("java.lang.CharSequence", Family.STRING, ANY_TEXT);
    add(
        "java.util.UUID",
        Family.STRING,
        matching(
            "123e4567-e89b-12d3-a456-426614174000",
            "\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}"));
    add("java.net.URI", Family.STRING, parsed("https://example.com", URI::create));
    add("java.time.ZoneId", Family.STRING, parsed("Europe/Paris", ZoneId::of));
    add(
        "java.util.Locale",
        Family.STRING,
        parsed("de-CH", text -> new Locale.Builder().setLanguageTag(text)));
    add("java.util.Currency", Family.STRING, parsed("EUR", Currency::getInstance));
    add("java.time.YearMonth", Family.STRING, parsed("2024-01", YearMonth::parse));
    add("java.time.LocalTime", Family.STRING, parsed("09:30", LocalTime::parse));
    mutable("byte[]", Family.BINARY, null);
    mutable("java.nio.ByteBuffer", Family.BINARY, null);
    add("java.math.BigDecimal", Family.DECIMAL, FRACTION);
    add("java.math.BigInteger", Family.WHOLE_DECIMAL, WHOLE_NUMBER);
    add("java.time.LocalDate", Family.DATE, ISO_DATE);
    mutable("java.sql.Date", Family.DATE, ISO_DATE);
    add("java.time.Instant", Family.TIMESTAMP, DATE_AND_TIME);
    mutable("java.sql.Timestamp", Family.TIMESTAMP, DATE_AND_TIME);
    add("java.time.OffsetDateTime", Family.TIMESTAMP, DATE_AND_TIME);
    add("java.time.ZonedDateTime", Family.TIMESTAMP, DATE_AND_TIME);
    mutable("java.util.Date", Family.TIMESTAMP, DATE_AND_TIME);
    add("java.time.LocalDateTime", Family.TIMESTAMP_NTZ, DATE_AND_TIME);
    add(
        "java.time.Duration",
        Family.DAY_TIME,
        new DefaultSyntax(
            "PT1H30M", ", in whole microseconds that fit a long", TypeTable::isDayTime));
    add(
        "java.time.Period",
        Family.YEAR_MONTH,
        new DefaultSyntax("P1Y6M", ", in whole months that fit an int", TypeTable::isYearMonth));
    add(Names.ROW.canonicalName(), Family.ANY_STRUCT, null);
    add("org.apache.spark.unsafe.types.VariantVal", Family.VARIANT, null);
  }

  private static final Map<String, TypeName> OPTIONALS =
      Map.of(
          "java.util.OptionalInt", TypeName.INT.box(),
          "java.util.OptionalLong", TypeName.LONG.box(),
          "java.util.OptionalDouble", TypeName.DOUBLE.box());

  private TypeTable() {}

  private static void primitive(TypeName type, Family family, DefaultSyntax syntax) {
    add(type.toString(), family, syntax);
    add(type.box().toString(), family, syntax);
  }

  private static void add(String javaType, Family family, @Nullable DefaultSyntax syntax) {
    ROWS.put(javaType, new Row(family, false, syntax));
  }

  private static void mutable(String javaType, Family family, @Nullable DefaultSyntax syntax) {
    ROWS.put(javaType, new Row(family, true, syntax));
  }

  static @Nullable SqlType find(TypeName type) {
    TypeName box = OPTIONALS.get(type.toString());
    if (box != null) {
      SqlType content = requireNonNull(find(box));
      return SqlType.container(type, content.family(), Form.OPTIONAL, content);
    }
    Row row = ROWS.get(type.toString());
    return row == null ? null : SqlType.leaf(type, row.family(), Form.SCALAR);
  }

  static boolean isImmutable(TypeName type) {
    Row row = ROWS.get(type.toString());
    return row == null ? OPTIONALS.containsKey(type.toString()) : !row.isMutable();
  }

  /** Takes a type that has a row, and returns null if no text stands for its values. */
  static @Nullable DefaultSyntax syntaxOf(TypeName type) {
    return requireNonNull(ROWS.get(type.toString())).syntax();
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
}
