package io.sparkudf.internal.state;

import static java.util.Objects.requireNonNull;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.nio.Buffer;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.InvalidMarkException;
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
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.Currency;
import java.util.Date;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IntSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.ClassUtils;
import org.jspecify.annotations.Nullable;

/** The forms of the JDK's classes that need no Java serialisation. */
@SuppressWarnings({"JdkObsolete", "JavaUtilDate", "UnnecessaryStringBuilder"})
final class JdkForms {
  /** A checkpoint holds a form's position, so a new one must go at the end. */
  private static final List<Supplier<Form>> TABLE = new ArrayList<>();

  private static final Map<Class<?>, Integer> POSITIONS = new HashMap<>();
  private static final Set<Class<?>> IMMUTABLE_SCALARS = new HashSet<>();

  private static final List<Class<?>> PLAIN =
      Arrays.asList(
          DoubleSummaryStatistics.class,
          IntSummaryStatistics.class,
          LongSummaryStatistics.class,
          SplittableRandom.class,
          StringJoiner.class);

  private static final Pattern IMMUTABLE =
      Pattern.compile(
          "java\\.(time\\..*|math\\..*|lang\\.Class|util\\.(regex\\.Pattern|Optional.*|KeyValueHolder"
              + "|ImmutableCollections\\$.*|Collections\\$(Empty|Singleton).*))");

  static {
    scalars(Long.class, Integer.class, Double.class, String.class, Boolean.class, Byte.class);
    scalars(Short.class, Character.class, Float.class, BigDecimal.class, BigInteger.class);
    container(ArrayList.class, (size, order, access) -> new ArrayList<>(size));
    container(HashSet.class, (size, order, access) -> new HashSet<>(capacity(size)));
    container(HashMap.class, (size, order, access) -> new HashMap<>(capacity(size)));
    container(LinkedList.class, (size, order, access) -> new LinkedList<>());
    container(ArrayDeque.class, (size, order, access) -> new ArrayDeque<>(size));
    container(LinkedHashSet.class, (size, order, access) -> new LinkedHashSet<>(capacity(size)));
    container(
        LinkedHashMap.class,
        (size, order, access) -> new LinkedHashMap<>(capacity(size), 0.75f, access));
    container(TreeSet.class, (size, order, access) -> new TreeSet<>(order));
    container(TreeMap.class, (size, order, access) -> new TreeMap<>(order));
    container(PriorityQueue.class, (size, order, access) -> new PriorityQueue<>(size + 1, order));
    container(ConcurrentHashMap.class, (size, order, access) -> new ConcurrentHashMap<>());
    mutable(byte[].class, ScalarCodecs.of(byte[].class));
    for (Class<?> array :
        Arrays.asList(
            long[].class,
            int[].class,
            double[].class,
            float[].class,
            short[].class,
            char[].class,
            boolean[].class)) {
      mutable(
          array, new PrimitiveArrayCodec(ClassUtils.primitiveToWrapper(array.getComponentType())));
    }
    add(Object[].class, () -> new ArrayForm(Object[].class));
    scalars(UUID.class, URI.class, Currency.class, Locale.class, LocalDate.class, LocalTime.class);
    scalars(YearMonth.class, Instant.class, Duration.class, LocalDateTime.class, Period.class);
    scalars(OffsetDateTime.class, ZonedDateTime.class);
    immutable(ZoneOffset.class, ScalarCodecs.of(ZoneId.class));
    immutable(ZoneId.of("UTC").getClass(), ScalarCodecs.of(ZoneId.class));
    mutable(Date.class, ScalarCodecs.of(Date.class));
    mutable(java.sql.Date.class, ScalarCodecs.of(java.sql.Date.class));
    mutable(Timestamp.class, ScalarCodecs.of(Timestamp.class));
    add(ByteBuffer.allocate(0).getClass(), JdkForms::writeBuffer, JdkForms::readBuffer);
    add(BitSet.class, JdkForms::writeBits, JdkForms::readBits);
    add(StringBuilder.class, JdkForms::builderForm);
    add(
        AtomicLong.class,
        (n, out) -> out.sink.signed(n.get()),
        in -> new AtomicLong(in.source.signed()));
    add(
        AtomicInteger.class,
        (n, out) -> out.sink.signed(n.get()),
        in -> new AtomicInteger((int) in.source.signed()));
    add(
        Optional.class,
        (some, out) -> out.write(some.get(), ".get()"),
        in -> Optional.of(requireNonNull(in.read(".get()"))));
    add(
        OptionalInt.class,
        (some, out) -> out.sink.signed(some.getAsInt()),
        in -> OptionalInt.of((int) in.source.signed()));
    add(
        OptionalLong.class,
        (some, out) -> out.sink.signed(some.getAsLong()),
        in -> OptionalLong.of(in.source.signed()));
    add(
        OptionalDouble.class,
        (some, out) -> out.write(some.getAsDouble(), ""),
        in -> OptionalDouble.of((Double) requireNonNull(in.read(""))));
    add(
        Collections.reverseOrder(String.CASE_INSENSITIVE_ORDER).getClass(),
        (order, out) -> out.write(order.reversed(), ".reversed()"),
        in -> Collections.reverseOrder((Comparator<?>) in.read(".reversed()")));
  }

  private JdkForms() {}

  /** Whether it is no more than its fields, as is the inner class of a {@link SplittableRandom}. */
  static boolean isPlain(Class<?> type) {
    return PLAIN.contains(type) || type.getName().startsWith("java.util.SplittableRandom$Abstract");
  }

  /** The position of a class's form, or -1. */
  static int positionOf(Class<?> type) {
    return POSITIONS.getOrDefault(type, -1);
  }

  static Form at(int position) {
    return TABLE.get(position).get();
  }

  static boolean isImmutableScalar(Object object) {
    return object instanceof Enum || IMMUTABLE_SCALARS.contains(object.getClass());
  }

  static boolean isImmutableScalarType(Class<?> type) {
    return type.isPrimitive()
        || type.isEnum()
        || type == ZoneId.class
        || IMMUTABLE_SCALARS.contains(type);
  }

  /** Whether it is one of the JDK's objects that cannot change, though its parts may. */
  static boolean isImmutable(Object object) {
    return isImmutableScalar(object)
        || (Classes.isOfTheJdk(object.getClass())
            && (object instanceof Comparator
                || IMMUTABLE.matcher(object.getClass().getName()).matches()));
  }

  /** The form of a class that Java 8 lacks, or of which only a part can be stored; or null. */
  static @Nullable Form unlisted(Class<?> type) {
    if (type.getName().equals("java.util.KeyValueHolder")) {
      return Form.<Map.Entry<?, ?>>of(
          type.asSubclass(entryClass()),
          (entry, out) -> {
            out.write(entry.getKey(), ".getKey()");
            out.write(entry.getValue(), ".getValue()");
          },
          in ->
              Map.class
                  .getMethod("entry", Object.class, Object.class)
                  .invoke(null, in.read(".getKey()"), in.read(".getValue()")));
    }
    if (type == DateTimeFormatter.class) {
      return Form.of(
          DateTimeFormatter.class,
          JdkForms::describeFormatter,
          in -> {
            throw new AssertionError("It is never stored.");
          });
    }
    return null;
  }

  @SuppressWarnings("unchecked")
  private static Class<Map.Entry<?, ?>> entryClass() {
    return (Class<Map.Entry<?, ?>>) (Class<?>) Map.Entry.class;
  }

  /** A formatter cannot be made again, but this tells whether a new instance has the same. */
  private static void describeFormatter(DateTimeFormatter formatter, GraphWriter out) {
    out.sink.text(
        Arrays.asList(
                formatter,
                formatter.getLocale(),
                formatter.getZone(),
                formatter.getChronology(),
                formatter.getResolverStyle(),
                formatter.getResolverFields(),
                formatter.getDecimalStyle())
            .toString());
    out.refuseUnlessAsNew(
        Unstorable.holding(
            DateTimeFormatter.class,
            "which has no serial form. Keep it in a final field of the aggregate, or in a static"
                + " one"));
  }

  /** A table that grew to the size has this capacity, so the order is mostly the same. */
  private static int capacity(int size) {
    return Math.max(16, (int) Math.ceil(size / 0.75));
  }

  /** Its array may have other holders. Its mark is kept by finding where a reset would go. */
  private static void writeBuffer(ByteBuffer buffer, GraphWriter out) throws Throwable {
    out.write(buffer.array(), ".array()");
    out.sink.unsigned(buffer.arrayOffset());
    out.sink.unsigned(buffer.capacity());
    out.sink.unsigned(buffer.limit());
    int mark;
    try {
      mark = ((Buffer) buffer.duplicate()).reset().position();
    } catch (InvalidMarkException none) {
      mark = -1;
    }
    out.sink.signed(mark);
    out.sink.unsigned(buffer.position());
    out.sink.unsigned(buffer.order().equals(ByteOrder.BIG_ENDIAN) ? 0 : 1);
  }

  private static ByteBuffer readBuffer(GraphReader in) throws Throwable {
    byte[] array = (byte[]) requireNonNull(in.read(".array()"));
    ByteBuffer buffer = ByteBuffer.wrap(array, in.source.size(), in.source.size()).slice();
    buffer.limit(in.source.size());
    int mark = (int) in.source.signed();
    if (mark >= 0) {
      buffer.position(mark).mark();
    }
    buffer.position(in.source.size());
    return buffer.order(in.source.size() == 0 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
  }

  private static Form builderForm() {
    return new Form(StringBuilder.class) {
      @Override
      void write(Object text, GraphWriter out) {
        out.sink.text((StringBuilder) text);
      }

      @Override
      Object read(GraphReader in, @Nullable Object reusable) {
        StringBuilder text = reusable != null ? (StringBuilder) reusable : new StringBuilder();
        return text.replace(0, text.length(), in.source.text());
      }
    };
  }

  /** Writes its size too, which a Bloom filter may take for its modulus. */
  private static void writeBits(BitSet bits, GraphWriter out) {
    out.sink.unsigned(bits.size());
    out.sink.bytes(bits.toByteArray());
  }

  private static BitSet readBits(GraphReader in) {
    BitSet bits = new BitSet(in.source.size());
    bits.or(BitSet.valueOf(in.source.bytes()));
    return bits;
  }

  private static void scalars(Class<?>... types) {
    Stream.of(types).forEach(type -> immutable(type, ScalarCodecs.of(type)));
  }

  private static void immutable(Class<?> type, Codec codec) {
    IMMUTABLE_SCALARS.add(type);
    add(type, () -> new ScalarForm(type, codec, true));
  }

  private static void mutable(Class<?> type, Codec codec) {
    add(type, () -> new ScalarForm(type, codec, false));
  }

  private static void container(Class<?> type, ContainerForm.Factory factory) {
    add(type, () -> new ContainerForm(type, factory));
  }

  private static <T> void add(Class<? extends T> type, Form.Writer<T> writer, Form.Reader reader) {
    add(type, () -> Form.of(type, writer, reader));
  }

  private static void add(Class<?> type, Supplier<Form> form) {
    POSITIONS.put(type, TABLE.size());
    TABLE.add(form);
  }
}
