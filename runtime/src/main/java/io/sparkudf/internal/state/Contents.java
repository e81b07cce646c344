package io.sparkudf.internal.state;

import io.sparkudf.internal.spi.StateAdapter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Field;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Queue;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.apache.commons.lang3.ClassUtils;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.UserDefinedType;
import org.jspecify.annotations.Nullable;

/**
 * Tells a {@link Digest} what an object is made of, in terms that are the same in any JVM and for
 * any container of the same values. An object for which no such terms are known is skipped.
 */
final class Contents {
  private final DeclaredClasses declared;
  private final ClassNames names;
  private final boolean isFromSql;
  private final Predicate<Object> isToBeSkipped;
  private boolean hasSkipped;

  Contents(
      DeclaredClasses declared,
      ClassNames names,
      boolean isFromSql,
      Predicate<Object> isToBeSkipped) {
    this.declared = declared;
    this.names = names;
    this.isFromSql = isFromSql;
    this.isToBeSkipped = isToBeSkipped;
  }

  boolean hasSkipped() {
    return hasSkipped;
  }

  /** Writes what the object holds itself and lists its parts. Tells whether their order counts. */
  boolean describe(@Nullable Object value, Sink label, List<@Nullable Object> parts)
      throws Throwable {
    label.fixed(value == null ? 0 : 1, 1);
    if (value == null || Parts.isSharedByDesign(value)) {
      return true;
    }
    boolean isScalar = JdkForms.isImmutableScalar(value);
    StateAdapter adapter = isScalar ? null : declared.adapterOf(value.getClass());
    if (!isScalar && isToBeSkipped.test(value)) {
      hasSkipped = true;
    } else if (adapter != null && adapter.userDefinedType() != null) {
      SparkValueCodec.of((UserDefinedType<?>) adapter.userDefinedType()).write(value, label);
    } else if (adapter != null) {
      // This comes at once, since the adapter may use its result again.
      return describe(adapter.toStored(value), label, parts);
    } else if (value instanceof Map) {
      ((Map<?, ?>) value).forEach((key, each) -> parts.add(new Object[] {key, each}));
      return false;
    } else if (value instanceof Collection) {
      parts.addAll((Collection<?>) value);
      return value instanceof List || value instanceof Queue;
    } else if (value instanceof scala.collection.Iterable) {
      for (scala.collection.Iterator<?> each = ((scala.collection.Iterable<?>) value).iterator();
          each.hasNext(); ) {
        parts.add(each.next());
      }
      return value instanceof scala.collection.Seq;
    } else if (!describeScalar(value, label) && !describeHolder(value, parts)) {
      describeObject(value, label, parts);
    }
    return true;
  }

  private boolean describeScalar(Object value, Sink label) {
    Class<?> element = value.getClass().getComponentType();
    if (element != null && element.isPrimitive()) {
      new PrimitiveArrayCodec(ClassUtils.primitiveToWrapper(element)).write(value, label);
    } else if (value instanceof java.sql.Date && isFromSql) {
      // Its instant depends on the JVM's time zone.
      label.text(value.toString());
    } else if (value instanceof Date) {
      ScalarCodecs.of(Date.class).write(value, label);
    } else if (value instanceof Double || value instanceof Float) {
      // The text of some differs between JDKs.
      label.signed(Double.doubleToLongBits(((Number) value).doubleValue()));
    } else if (value instanceof ByteBuffer) {
      byte[] bytes = new byte[((ByteBuffer) value).remaining()];
      ((ByteBuffer) value).duplicate().get(bytes);
      label.bytes(bytes);
    } else if (value instanceof Enum) {
      label.text(((Enum<?>) value).name());
    } else if (value instanceof BigDecimal) {
      label.text(((BigDecimal) value).stripTrailingZeros().toString());
    } else if (value instanceof Pattern) {
      label.text(value + "/" + ((Pattern) value).flags());
    } else if (value instanceof Class) {
      label.text(names.nameOf((Class<?>) value));
    } else if (JdkForms.isImmutableScalar(value)
        || value instanceof CharSequence
        || value instanceof OptionalInt
        || value instanceof OptionalLong
        || (value instanceof TemporalAccessor && Classes.isOfTheJdk(value.getClass()))) {
      label.text(value.toString());
    } else {
      return false;
    }
    return true;
  }

  private static boolean describeHolder(Object value, List<@Nullable Object> parts)
      throws ReflectiveOperationException {
    if (value instanceof Object[]) {
      parts.addAll(Arrays.asList((Object[]) value));
    } else if (value instanceof Optional) {
      parts.add(((Optional<?>) value).orElse(null));
    } else if (value instanceof OptionalDouble) {
      ((OptionalDouble) value).ifPresent(parts::add);
    } else if (value instanceof Map.Entry) {
      parts.add(((Map.Entry<?, ?>) value).getKey());
      parts.add(((Map.Entry<?, ?>) value).getValue());
    } else if (value instanceof Row) {
      for (int i = 0; i < ((Row) value).size(); i++) {
        parts.add(((Row) value).get(i));
      }
    } else {
      // The serial forms of Guava's multimaps and tables have the order of a hash table.
      for (Class<?> type : ClassUtils.getAllInterfaces(value.getClass())) {
        boolean isTable = type.getName().endsWith(".collect.Table");
        if (isTable || type.getName().endsWith(".collect.Multimap")) {
          return parts.add(type.getMethod(isTable ? "rowMap" : "asMap").invoke(value));
        }
      }
      return false;
    }
    return true;
  }

  private void describeObject(Object value, Sink label, List<@Nullable Object> parts)
      throws IllegalAccessException {
    Class<?> type = value.getClass();
    boolean isSerializable = value instanceof Serializable;
    if (isFromSql && !Classes.isRecord(type)) {
      // Its constructor has run in this task, and may have read a clock.
      hasSkipped = true;
    } else if (isSerializable && (Classes.isLambda(type) || SerialForms.isDeclaredIn(type))) {
      describeSerialForm(value, label, parts);
    } else if (Classes.statefulJdkClassOf(type) != null) {
      hasSkipped = true;
    } else {
      // A declared class may be renamed, and a lambda's has another name in each JVM.
      int position = declared.classes().indexOf(type);
      label.text(position >= 0 || Classes.isLambda(type) ? "#" + position : names.nameOf(type));
      for (Field field : Classes.storedFieldsOf(type)) {
        if (!isSerializable || Serializable.class.isAssignableFrom(field.getDeclaringClass())) {
          parts.add(field.get(value));
        }
      }
    }
  }

  private void describeSerialForm(Object value, Sink label, List<@Nullable Object> parts) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    List<Object> objects = new ArrayList<>();
    try (ObjectOutputStream out = new Shallow(bytes, objects)) {
      out.writeObject(value);
    } catch (IOException | RuntimeException needsItsParts) {
      objects.clear();
    }
    if (!objects.isEmpty() && objects.get(0) instanceof SerializedLambda) {
      SerializedLambda lambda = (SerializedLambda) objects.get(0);
      label.text(names.nameOf(lambda.getImplClass().replace('/', '.')));
      label.text(lambda.getImplMethodName());
      for (int i = 0; i < lambda.getCapturedArgCount(); i++) {
        parts.add(lambda.getCapturedArg(i));
      }
    } else if (objects.size() == 1 && !SerialForms.isSwapped(value.getClass())) {
      label.bytes(bytes.toByteArray());
    } else {
      // It may be a singleton that is in use, or write its objects in the order of their addresses.
      hasSkipped = true;
    }
  }

  /** Writes one object with its scalars and primitive arrays. It lists that one and all others. */
  private static final class Shallow extends ObjectOutputStream {
    private final List<Object> objects;

    Shallow(ByteArrayOutputStream bytes, List<Object> objects) throws IOException {
      super(bytes);
      this.objects = objects;
      enableReplaceObject(true);
    }

    @Override
    protected @Nullable Object replaceObject(Object part) {
      Class<?> element = part.getClass().getComponentType();
      if (element != null
          ? element.isPrimitive()
          : JdkForms.isImmutableScalar(part) && !(part instanceof Enum)) {
        return part;
      }
      objects.add(part);
      return objects.size() == 1 ? part : null;
    }
  }
}
