package io.sparkudf.internal.state;

import static java.util.Comparator.comparingInt;

import io.sparkudf.internal.bind.Callee;
import io.sparkudf.internal.spi.AggregateBody;
import io.sparkudf.internal.spi.Body;
import io.sparkudf.internal.spi.In;
import io.sparkudf.internal.spi.Member;
import io.sparkudf.internal.spi.Signature;
import io.sparkudf.internal.spi.StateAdapter;
import io.sparkudf.internal.spi.ValueType;
import java.lang.reflect.Field;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Date;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.commons.lang3.ClassUtils;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.UserDefinedType;
import org.jspecify.annotations.Nullable;

/**
 * Bytes that stand for the values of a call's constants, as far as they have SQL types. They are
 * the same in any JVM, whichever containers hold the values, and in whatever order a set or a map
 * does.
 */
final class ConstantDigest {
  private final DeclaredClasses adapters;
  private final boolean isFromSql;

  private ConstantDigest(AggregateBody body, boolean isFromSql) {
    this.adapters = new DeclaredClasses(body);
    this.isFromSql = isFromSql;
  }

  static byte[] of(Callee callee) throws Throwable {
    AggregateBody body = (AggregateBody) callee.body();
    List<Member> constants = body.signature().constants();
    if (constants.isEmpty()) {
      return new byte[0];
    }
    Unadapted reader = new Unadapted(body);
    @Nullable Object[] values = callee.constants().open(reader);
    ConstantDigest digest = new ConstantDigest(body, reader.hasRead);
    Sink sink = new Sink();
    for (int i = 0; i < values.length; i++) {
      if (constants.get(i).type().shape() != ValueType.Shape.JAVA_ONLY) {
        digest.write(values[i], constants.get(i).type(), sink);
      }
    }
    return sink.toBytes();
  }

  /** The type is null where only the value shows it. */
  private void write(@Nullable Object given, @Nullable ValueType type, Sink sink) throws Throwable {
    Object value = unwrap(given);
    sink.fixed(value == null ? 0 : 1, 1);
    if (value == null) {
      return;
    }
    StateAdapter adapter =
        JdkForms.isImmutableScalar(value) ? null : adapters.adapterOf(value.getClass());
    Object userDefined = adapter == null ? null : adapter.userDefinedType();
    if (userDefined != null) {
      SparkValueCodec.of((UserDefinedType<?>) userDefined).write(value, sink);
    } else if (adapter != null || value instanceof SqlSide) {
      write(adapter != null ? adapter.toStored(value) : ((SqlSide) value).value, null, sink);
    } else if (type != null && type.isAdapted()) {
      write(knownValueOf(value), null, sink);
    } else if (!writeScalar(value, sink)) {
      Object container = asContainer(value, type);
      if (container != null) {
        writeContainer(container, type, sink);
      } else {
        writeStruct(value, type, sink);
      }
    }
  }

  /**
   * What can be told of an object from Java that no adapter turns back. The fields of any other
   * class may be caches, or differ in each JVM.
   */
  private static @Nullable Object knownValueOf(Object value) {
    if (value instanceof Pattern) {
      int flags = ((Pattern) value).flags();
      return flags == 0 ? value.toString() : new Object[] {value.toString(), flags};
    }
    return JdkForms.isImmutableScalar(value) || Classes.isRecord(value.getClass()) ? value : null;
  }

  private static @Nullable Object unwrap(@Nullable Object value) {
    if (value instanceof Optional) {
      return ((Optional<?>) value).orElse(null);
    }
    if (value instanceof OptionalDouble) {
      return ((OptionalDouble) value).isPresent() ? ((OptionalDouble) value).getAsDouble() : null;
    }
    return value instanceof OptionalInt || value instanceof OptionalLong ? value.toString() : value;
  }

  private boolean writeScalar(Object value, Sink sink) {
    if (value instanceof java.sql.Date && isFromSql) {
      // Its instant depends on the JVM's time zone.
      sink.text(value.toString());
    } else if (value instanceof Date) {
      ScalarCodecs.of(Date.class).write(value, sink);
    } else if (value instanceof Double || value instanceof Float) {
      // The text of some differs between JDKs.
      sink.signed(Double.doubleToLongBits(((Number) value).doubleValue()));
    } else if (value instanceof ByteBuffer) {
      byte[] bytes = new byte[((ByteBuffer) value).remaining()];
      ((ByteBuffer) value).duplicate().get(bytes);
      sink.bytes(bytes);
    } else if (value instanceof Enum) {
      sink.text(((Enum<?>) value).name());
    } else if (value instanceof BigDecimal) {
      sink.text(((BigDecimal) value).stripTrailingZeros().toString());
    } else if (value instanceof CharSequence || JdkForms.isImmutableScalar(value)) {
      sink.text(value.toString());
    } else {
      return false;
    }
    return true;
  }

  /** A map, an iterable or an array with the value's members; null if it is a struct. */
  private static @Nullable Object asContainer(Object value, @Nullable ValueType type) {
    if (value instanceof Row) {
      return IntStream.range(0, ((Row) value).size()).mapToObj(((Row) value)::get).toArray();
    }
    if (value instanceof scala.collection.Iterable) {
      Collection<Object> members =
          value instanceof scala.collection.Map ? new HashSet<>() : new ArrayList<>();
      for (scala.collection.Iterator<?> each = ((scala.collection.Iterable<?>) value).iterator();
          each.hasNext(); ) {
        members.add(each.next());
      }
      return members;
    }
    boolean isContainer =
        value instanceof Map
            || value instanceof Collection
            || value.getClass().isArray()
            || (type != null && type.shape() == ValueType.Shape.ARRAY);
    return isContainer ? value : null;
  }

  @SuppressWarnings("ByteBufferBackingArray") // Each wraps a whole array, only to be sorted.
  private void writeContainer(Object container, @Nullable ValueType type, Sink sink)
      throws Throwable {
    List<ByteBuffer> members = new ArrayList<>();
    if (container instanceof Map) {
      for (Map.Entry<?, ?> entry : ((Map<?, ?>) container).entrySet()) {
        Sink pair = new Sink();
        write(entry.getKey(), memberOf(type, 0), pair);
        write(entry.getValue(), memberOf(type, 1), pair);
        members.add(ByteBuffer.wrap(pair.toBytes()));
      }
    } else if (container instanceof Set) {
      for (Object element : (Set<?>) container) {
        members.add(ByteBuffer.wrap(bytesOf(element, memberOf(type, 0))));
      }
    } else if (container instanceof Iterable) {
      for (Object element : (Iterable<?>) container) {
        write(element, memberOf(type, 0), sink);
      }
    } else if (container.getClass().getComponentType().isPrimitive()) {
      new PrimitiveArrayCodec(
              ClassUtils.primitiveToWrapper(container.getClass().getComponentType()))
          .write(container, sink);
    } else {
      for (Object element : (Object[]) container) {
        write(element, memberOf(type, 0), sink);
      }
    }
    Collections.sort(members);
    members.forEach(member -> sink.bytes(member.array()));
    sink.fixed(2, 1);
  }

  /** Writes the fields that are properties. Any other may be a cache, or differ in each JVM. */
  private void writeStruct(Object struct, @Nullable ValueType type, Sink sink) throws Throwable {
    for (Field field : Classes.storedFieldsOf(struct.getClass())) {
      Member property =
          type == null
              ? null
              : type.members().stream()
                  .filter(each -> plain(field.getName()).endsWith(plain(each.name())))
                  .min(comparingInt(each -> -each.name().length()))
                  .orElse(null);
      if (property != null
          || Classes.isRecord(struct.getClass())
          || struct instanceof scala.Product) {
        write(field.get(struct), property == null ? null : property.type(), sink);
      }
    }
  }

  private static String plain(String name) {
    return name.replace("_", "").toLowerCase(Locale.ROOT);
  }

  private static @Nullable ValueType memberOf(@Nullable ValueType type, int index) {
    return type == null || index >= type.members().size() ? null : type.members().get(index).type();
  }

  private byte[] bytesOf(@Nullable Object value, @Nullable ValueType type) throws Throwable {
    Sink sink = new Sink();
    write(value, type, sink);
    return sink.toBytes();
  }

  /** What SQL gave for a constant, before any adapter. */
  private static final class SqlSide {
    final @Nullable Object value;

    SqlSide(@Nullable Object value) {
      this.value = value;
    }
  }

  /** Reads constants from SQL as a body does, but leaves an adapted one as SQL gave it. */
  private static final class Unadapted extends Body {
    private static final long serialVersionUID = 1L;
    private final Body body;
    boolean hasRead;

    Unadapted(Body body) {
      this.body = body;
    }

    @Override
    protected Signature describe() {
      return body.signature();
    }

    @Override
    public @Nullable Object @Nullable [] readConstants(In in) throws Throwable {
      hasRead = true;
      @Nullable Object[] values = body.readConstants(in);
      for (int i = 0; values != null && i < values.length; i++) {
        ValueType type = signature().constants().get(i).type();
        if (values[i] != null && hasAdapter(type)) {
          values[i] = new SqlSide(read(in, i, type));
        }
      }
      return values;
    }

    @Override
    public @Nullable Object readDefault(int constant, In in) throws Throwable {
      ValueType type = signature().constants().get(constant).type();
      return hasAdapter(type) ? new SqlSide(read(in, 0, type)) : body.readDefault(constant, in);
    }

    private static boolean hasAdapter(ValueType type) {
      return type.isAdapted() || type.members().stream().anyMatch(each -> hasAdapter(each.type()));
    }

    private static @Nullable Object read(In in, int index, ValueType type) {
      List<Member> members = type.members();
      if (in.isNull(index) || members.isEmpty()) {
        return in.isNull(index) ? null : in.get(index);
      }
      if (type.shape() == ValueType.Shape.MAP) {
        In keys = in.getKeys(index);
        In values = in.getValues(index);
        Map<@Nullable Object, @Nullable Object> map = new HashMap<>();
        for (int i = 0; i < keys.size(); i++) {
          map.put(read(keys, i, members.get(0).type()), read(values, i, members.get(1).type()));
        }
        return map;
      }
      boolean isStruct = type.shape() == ValueType.Shape.STRUCT;
      In inner = isStruct ? in.getStruct(index) : in.getArray(index);
      List<@Nullable Object> parts = new ArrayList<>();
      for (int i = 0; i < (isStruct ? members.size() : inner.size()); i++) {
        parts.add(read(inner, i, members.get(isStruct ? i : 0).type()));
      }
      return parts;
    }
  }
}
