package io.sparkudf.internal.types;

import static io.sparkudf.internal.types.ParsedTexts.parser;
import static java.util.Objects.requireNonNull;

import io.sparkudf.internal.spi.ValueType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.nio.ByteBuffer;
import java.sql.Timestamp;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.Period;
import java.time.YearMonth;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Currency;
import java.util.Date;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.function.ToIntFunction;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.UserDefinedType;

/** The runtime's table of types. A new scalar type is one more row. */
final class Scalars {
  private static final Scalar TEXT = Scalar.standard(SqlKind.STRING, Texts::requireWhole);
  private static final Scalar BINARY =
      Scalar.<byte[]>standard(SqlKind.BINARY, (bytes, slot) -> bytes.clone());
  private static final Scalar DATE = Scalar.<LocalDate>standard(SqlKind.DATE, SqlTimes::fit);
  private static final Scalar INSTANT = Timestamps.instant();

  /** {@code toString} omits the sign that {@code parse} needs after the year 9999. */
  private static final DateTimeFormatter MONTH =
      DateTimeFormatter.ofPattern("uuuu-MM", Locale.ROOT);

  /** The keys are names, so that a row may be of a class that only some Sparks have. */
  private static final Map<String, Scalar> TABLE = new HashMap<>();

  static {
    add(Boolean.class, Scalar.standard(SqlKind.BOOLEAN, (value, slot) -> value));
    add(Byte.class, Numbers.primitive(SqlKind.BYTE));
    add(Short.class, Numbers.primitive(SqlKind.SHORT));
    add(Integer.class, Numbers.primitive(SqlKind.INT));
    add(Long.class, Numbers.primitive(SqlKind.LONG));
    add(Float.class, Numbers.primitive(SqlKind.FLOAT));
    add(Double.class, Numbers.primitive(SqlKind.DOUBLE));
    add(BigDecimal.class, Decimals.bigDecimal(SqlKind.DECIMAL.sqlType()));
    add(BigInteger.class, Decimals.bigInteger());
    add(Number.class, Numbers.any());
    add(String.class, TEXT);
    add(
        UUID.class,
        TEXT.via(
            parser("a UUID", "8-4-4-4-12 hexadecimal digits", ParsedTexts::parseUuid),
            UUID::toString));
    add(
        CharSequence.class,
        TEXT.<String, CharSequence>via((text, slot) -> text, CharSequence::toString));
    add(Character.class, TEXT.via(ParsedTexts::parseChar, Object::toString));
    add(URI.class, TEXT.via(parser("a URI", "a well-formed one", URI::create), URI::toString));
    add(
        ZoneId.class,
        TEXT.via(parser("a ZoneId", "a known zone or an offset", ZoneId::of), ZoneId::getId));
    add(
        Currency.class,
        TEXT.via(
            parser("a Currency", "a code such as EUR", Currency::getInstance),
            Currency::getCurrencyCode));
    add(
        YearMonth.class,
        TEXT.via(
            parser("a YearMonth", "a month such as 2024-01", YearMonth::parse), MONTH::format));
    add(Locale.class, ParsedTexts.locale(TEXT));
    add(LocalTime.class, ParsedTexts.localTime(TEXT));
    add(byte[].class, BINARY);
    add(
        ByteBuffer.class,
        BINARY.<byte[], ByteBuffer>via(
            (bytes, slot) -> ByteBuffer.wrap(bytes), Scalars::remaining));
    add(LocalDate.class, DATE);
    add(
        java.sql.Date.class,
        DATE.via((date, slot) -> LegacyTimes.toDate(date), LegacyTimes::toLocalDate));
    add(Instant.class, INSTANT);
    add(
        Timestamp.class,
        INSTANT.via((time, slot) -> LegacyTimes.toTimestamp(time), LegacyTimes::toInstant));
    add(Date.class, INSTANT.<Instant, Date>via(Scalars::dateOf, Scalars::instantOf));
    add(ZonedDateTime.class, INSTANT.via(Scalars::inZone, ZonedDateTime::toInstant));
    add(
        OffsetDateTime.class,
        INSTANT.<Instant, OffsetDateTime>via(
            (time, slot) -> inZone(time, slot).toOffsetDateTime(), OffsetDateTime::toInstant));
    add(LocalDateTime.class, Timestamps.localDateTime());
    add(Duration.class, Scalar.<Duration>standard(SqlKind.DURATION, SqlTimes::fit));
    add(Period.class, Scalar.<Period>standard(SqlKind.PERIOD, SqlTimes::fit));
    add(Object.class, asItIs(Object.class, DataTypes.NullType, given -> Distance.ANY));

    add(
        Row.class,
        asItIs(
            Row.class,
            new StructType(),
            given -> given instanceof StructType ? Distance.ANY_STRUCT : Distance.NONE));
  }

  private Scalars() {}

  private static void add(Class<?> javaClass, Scalar scalar) {
    TABLE.put(javaClass.getName(), scalar);
  }

  static Scalar of(ValueType type) {
    if (type.shape() == ValueType.Shape.VARIABLE) {
      return asItIs(
          Object.class,
          DataTypes.NullType,
          given -> type.javaClass() == Object.class ? Distance.ANY : Distance.BOUNDED);
    }
    if (type.precision() > 0) {
      return Decimals.bigDecimal(DataTypes.createDecimalType(type.precision(), type.scale()));
    }
    if (type.sqlType() instanceof UserDefinedType) {
      UserDefinedType<?> udt = (UserDefinedType<?>) type.sqlType();
      return asItIs(
          udt.userClass(), udt, given -> udt.equals(given) ? Distance.EXACT : Distance.NONE);
    }
    if (type.javaClass().getName().equals(Variants.CLASS)) {
      return Variants.scalar(type.javaClass());
    }
    if (type.javaClass().isEnum()) {
      return TEXT.<String, Enum<?>>via(new EnumNames(type.javaClass())::parse, Enum::name);
    }
    return requireNonNull(TABLE.get(type.javaClass().getName()), type.javaClass()::getName);
  }

  /** Leaves the buffer's position where it is. */
  private static byte[] remaining(ByteBuffer buffer) {
    byte[] bytes = new byte[buffer.remaining()];
    buffer.duplicate().get(bytes);
    return bytes;
  }

  /** Only the subclass, which is what a hand-written UDF gets, has room for microseconds. */
  @SuppressWarnings("JavaInstantGetSecondsGetNano")
  private static Date dateOf(Instant time, Slot slot) {
    return time.getNano() % 1_000_000 == 0 ? Date.from(time) : Timestamp.from(time);
  }

  /** A {@code java.sql.Date} refuses {@code toInstant}, and a {@code Timestamp} has nanoseconds. */
  @SuppressWarnings("JavaUtilDate")
  private static Instant instantOf(Date date) {
    return date instanceof Timestamp ? date.toInstant() : Instant.ofEpochMilli(date.getTime());
  }

  private static ZonedDateTime inZone(Instant time, Slot slot) {
    return time.atZone(slot.settings().zone());
  }

  /** A class whose objects each path makes, and takes, with Spark's own converters. */
  private static Scalar asItIs(
      Class<?> javaClass, DataType sqlType, ToIntFunction<DataType> distance) {
    return new Scalar(
        sqlType,
        distance,
        (value, slot) -> javaClass.isInstance(value) ? value : null,
        (value, slot) -> value,
        false);
  }
}
