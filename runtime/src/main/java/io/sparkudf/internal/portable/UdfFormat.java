package io.sparkudf.internal.portable;

import io.sparkudf.internal.cursors.Format;
import io.sparkudf.internal.types.LegacyTimes;
import io.sparkudf.internal.types.Slot;
import io.sparkudf.internal.types.Texts;
import java.lang.reflect.Array;
import java.time.Instant;
import java.time.LocalDate;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.UserDefinedType;
import org.jspecify.annotations.Nullable;

/** The objects that Spark takes from a {@code UDFn}. */
final class UdfFormat implements Format {
  private final boolean legacyTimes;

  /** A Spark Connect server takes dates and timestamps only as {@code java.sql} types. */
  UdfFormat(boolean legacyTimes) {
    this.legacyTimes = legacyTimes;
  }

  @Override
  @SuppressWarnings("unchecked") // The slot's Java type is the user-defined type's class.
  public Object scalar(Object standard, Slot slot) {
    if (slot.sqlType() instanceof UserDefinedType) {
      // Every user-defined type can be copied in this way, and in no other.
      UserDefinedType<Object> udt = (UserDefinedType<Object>) slot.sqlType();
      return udt.deserialize(udt.serialize(standard));
    }
    if (legacyTimes && standard instanceof LocalDate) {
      return LegacyTimes.toDate((LocalDate) standard);
    }
    return legacyTimes && standard instanceof Instant
        ? LegacyTimes.toTimestamp((Instant) standard)
        : standard;
  }

  @Override
  public Object text(String text, Slot slot) {
    return Texts.requireWhole(text, slot);
  }

  @Override
  @SuppressWarnings("SuspiciousSystemArraycopy")
  public Object primitives(Object array) {
    int length = Array.getLength(array);
    Object copy = Array.newInstance(array.getClass().getComponentType(), length);
    System.arraycopy(array, 0, copy, 0, length);
    return copy;
  }

  @Override
  public Object struct(@Nullable Object[] fields) {
    return RowFactory.create(fields);
  }

  @Override
  public Object array(@Nullable Object[] elements) {
    return elements;
  }

  /** Spark's encoders take only a Scala map, and Scala's own are slow to fill. */
  @Override
  @SuppressWarnings("deprecation") // Both versions of Scala have only this converter.
  public Object map(Object[] keys, @Nullable Object[] values) {
    Map<Object, @Nullable Object> map = new LinkedHashMap<>(2 * keys.length);
    for (int i = 0; i < keys.length; i++) {
      map.put(keys[i], values[i]);
    }
    return scala.collection.JavaConverters.mapAsScalaMap(map);
  }

  @Override
  public Predicate<Object> newKeyTest(Slot key) {
    Set<@Nullable Object> seen = new HashSet<>();
    return each -> seen.add(ValueKeys.mapKey(each));
  }
}
