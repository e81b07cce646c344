package io.sparkudf.internal.state;

import java.io.Serializable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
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
import java.util.ArrayList;
import java.util.Currency;
import java.util.Date;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;
import org.apache.commons.lang3.SerializationUtils;

/** The bytes of each scalar type. Checkpoints hold them, so a row here must never change. */
@SuppressWarnings({
  "JavaUtilDate",
  "JavaInstantGetSecondsGetNano",
  "JavaDurationGetSecondsGetNano",
  "JavaPeriodGetDays"
})
public final class ScalarCodecs {
  private static final Map<Class<?>, Codec> TABLE = new LinkedHashMap<>();

  static {
    add(Boolean.class, (value, sink) -> sink.fixed(value ? 1 : 0, 1), in -> in.fixed(1) != 0);
    addWhole(Byte.class, Byte::longValue, value -> (byte) value);
    addWhole(Short.class, Short::longValue, value -> (short) value);
    addWhole(Character.class, Character::charValue, value -> (char) value);
    addWhole(Integer.class, Integer::longValue, value -> (int) value);
    addWhole(Long.class, Long::longValue, Long::valueOf);
    add(
        Float.class,
        (value, sink) -> sink.fixed(Float.floatToRawIntBits(value), Float.BYTES),
        in -> Float.intBitsToFloat((int) in.fixed(Float.BYTES)));
    add(
        Double.class,
        (value, sink) -> sink.fixed(Double.doubleToRawLongBits(value), Double.BYTES),
        in -> Double.longBitsToDouble(in.fixed(Double.BYTES)));
    add(
        BigInteger.class,
        (value, sink) -> sink.bytes(value.toByteArray()),
        in -> new BigInteger(in.bytes()));
    add(
        BigDecimal.class,
        (value, sink) -> {
          sink.bytes(value.unscaledValue().toByteArray());
          sink.signed(value.scale());
        },
        in -> new BigDecimal(new BigInteger(in.bytes()), (int) in.signed()));
    add(byte[].class, (value, sink) -> sink.bytes(value), Source::bytes);
    add(ByteBuffer.class, ScalarCodecs::writeBuffer, ScalarCodecs::readBuffer);

    addText(String.class, text -> text);
    addText(CharSequence.class, text -> text);
    addText(URI.class, URI::create);
    addText(ZoneId.class, ZoneId::of);
    addText(Currency.class, Currency::getInstance);
    add(Locale.class, ScalarCodecs::writeLocale, ScalarCodecs::readLocale);
    addPair(UUID.class, UUID::getMostSignificantBits, UUID::getLeastSignificantBits, UUID::new);

    addWhole(LocalDate.class, LocalDate::toEpochDay, LocalDate::ofEpochDay);
    addWhole(LocalTime.class, LocalTime::toNanoOfDay, LocalTime::ofNanoOfDay);
    addPair(
        YearMonth.class,
        YearMonth::getYear,
        YearMonth::getMonthValue,
        (year, month) -> YearMonth.of(year.intValue(), month.intValue()));
    addPair(Instant.class, Instant::getEpochSecond, Instant::getNano, Instant::ofEpochSecond);
    addPair(Duration.class, Duration::getSeconds, Duration::getNano, Duration::ofSeconds);
    addPair(
        LocalDateTime.class,
        time -> time.toLocalDate().toEpochDay(),
        time -> time.toLocalTime().toNanoOfDay(),
        (day, nanos) -> LocalDate.ofEpochDay(day).atTime(LocalTime.ofNanoOfDay(nanos)));
    addText(Period.class, Period::parse);
    addText(OffsetDateTime.class, OffsetDateTime::parse);
    add(
        ZonedDateTime.class,
        (time, sink) -> {
          sink.text(time.toOffsetDateTime().toString());
          sink.text(time.getZone().getId());
        },
        in -> OffsetDateTime.parse(in.text()).atZoneSameInstant(ZoneId.of(in.text())));
    addWhole(java.sql.Date.class, Date::getTime, java.sql.Date::new);
    addPair(Timestamp.class, Timestamp::getTime, Timestamp::getNanos, ScalarCodecs::timestamp);
    addPair(Date.class, Date::getTime, ScalarCodecs::subclassOf, ScalarCodecs::date);
  }

  /** This serves Spark's own classes, such as {@code VariantVal}, which not every Spark has. */
  private static final Codec SERIALISED =
      Codec.of(
          Serializable.class,
          (value, sink) -> sink.bytes(SerializationUtils.serialize(value)),
          in -> SerializationUtils.deserialize(in.bytes()));

  private static final int PLAIN_DATE = -1;
  private static final int SQL_DATE = -2;

  private ScalarCodecs() {}

  /** The classes that have a codec, in a fixed order. */
  public static List<Class<?>> classes() {
    return new ArrayList<>(TABLE.keySet());
  }

  public static Codec of(Class<?> type) {
    return type.isEnum() ? ofEnum(type) : TABLE.getOrDefault(type, SERIALISED);
  }

  /** A constant is stored by name, so that the constants may be reordered. */
  private static Codec ofEnum(Class<?> type) {
    Map<String, Object> constants = new HashMap<>();
    for (Object constant : type.getEnumConstants()) {
      constants.put(((Enum<?>) constant).name(), constant);
    }
    return Codec.of(
        Object.class,
        (constant, sink) -> sink.text(((Enum<?>) constant).name()),
        in ->
            constants.computeIfAbsent(
                in.text(),
                name -> {
                  throw Unstorable.holding(type, "which no longer has " + name + ". " + Stamp.UNDO);
                }));
  }

  private static <T> void add(
      Class<T> type, BiConsumer<T, Sink> writer, Function<Source, T> reader) {
    TABLE.put(type, Codec.of(type, writer, reader));
  }

  private static <T> void addWhole(Class<T> type, ToLongFunction<T> toLong, LongFunction<T> make) {
    add(
        type,
        (value, sink) -> sink.signed(toLong.applyAsLong(value)),
        in -> make.apply(in.signed()));
  }

  private static <T> void addText(Class<T> type, Function<String, T> parse) {
    add(type, (value, sink) -> sink.text(value.toString()), in -> parse.apply(in.text()));
  }

  private static <T> void addPair(
      Class<T> type,
      ToLongFunction<T> first,
      ToLongFunction<T> second,
      BiFunction<Long, Long, T> make) {
    add(
        type,
        (value, sink) -> {
          sink.signed(first.applyAsLong(value));
          sink.signed(second.applyAsLong(value));
        },
        in -> make.apply(in.signed(), in.signed()));
  }

  private static Timestamp timestamp(long millis, long nanos) {
    Timestamp time = new Timestamp(millis);
    time.setNanos((int) nanos);
    return time;
  }

  /** The nanoseconds of a {@code Timestamp}, or else a negative code for the class. */
  private static long subclassOf(Date date) {
    if (date instanceof Timestamp) {
      return ((Timestamp) date).getNanos();
    }
    return date instanceof java.sql.Date ? SQL_DATE : PLAIN_DATE;
  }

  private static Date date(long millis, long subclass) {
    if (subclass >= 0) {
      return timestamp(millis, subclass);
    }
    return subclass == SQL_DATE ? new java.sql.Date(millis) : new Date(millis);
  }

  /** A language tag cannot spell every variant, and the constructor takes no script. */
  private static void writeLocale(Locale locale, Sink sink) {
    boolean hasTag = Locale.forLanguageTag(locale.toLanguageTag()).equals(locale);
    sink.text(hasTag ? locale.toLanguageTag() : "");
    if (!hasTag) {
      sink.text(locale.getLanguage());
      sink.text(locale.getCountry());
      sink.text(locale.getVariant());
    }
  }

  private static Locale readLocale(Source in) {
    String tag = in.text();
    return tag.isEmpty() ? new Locale(in.text(), in.text(), in.text()) : Locale.forLanguageTag(tag);
  }

  /** All of it, since state goes on where it stopped. */
  private static void writeBuffer(ByteBuffer buffer, Sink sink) {
    byte[] content = new byte[buffer.capacity()];
    ByteBuffer whole = buffer.duplicate();
    whole.clear();
    whole.get(content);
    sink.bytes(content);
    sink.unsigned(buffer.limit());
    sink.unsigned(buffer.position());
    sink.unsigned(buffer.order().equals(ByteOrder.BIG_ENDIAN) ? 0 : 1);
  }

  private static ByteBuffer readBuffer(Source in) {
    ByteBuffer buffer = ByteBuffer.wrap(in.bytes());
    buffer.limit(in.size()).position(in.size());
    return buffer.order(in.size() == 0 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
  }
}
