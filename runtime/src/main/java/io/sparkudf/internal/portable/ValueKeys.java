package io.sparkudf.internal.portable;

import io.sparkudf.internal.exec.ResultCache;
import io.sparkudf.internal.types.SqlEquality;
import io.sparkudf.internal.types.SqlKind;
import io.sparkudf.internal.types.Variants;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.jspecify.annotations.Nullable;

/** Keys that are equal exactly where the values are. Scala's equality takes 0.0 for -0.0. */
final class ValueKeys implements ResultCache.Keys<@Nullable Object[]> {
  private static final int OBJECT_BYTES = 32;

  /** Tells a map's keys and values from an array of arrays, which can hold no text beside them. */
  private static final String MAP = "map";

  @Override
  public @Nullable Object probe(@Nullable Object[] arguments) {
    boolean[] hasKey = {true};
    Object key =
        keyOf(
            arguments,
            scalar -> {
              // Of any other class we know neither what its equality ignores nor if it can change.
              hasKey[0] &=
                  scalar instanceof String || SqlKind.ofClass(scalar.getClass()).isScalar();
              return scalar;
            });
    return hasKey[0] ? key : null;
  }

  /** Returns a map's key as SQL compares it. */
  static @Nullable Object mapKey(Object key) {
    return keyOf(key, SqlEquality::keyOf);
  }

  private static @Nullable Object keyOf(@Nullable Object value, UnaryOperator<Object> ofScalar) {
    if (value == null) {
      return null;
    }
    Object[] members = membersOf(value);
    if (members == null) {
      Object scalar = ofScalar.apply(SparkValues.standard(value));
      return scalar instanceof byte[] ? ByteBuffer.wrap((byte[]) scalar) : scalar;
    }
    List<@Nullable Object> key = new ArrayList<>(members.length + 1);
    for (Object member : members) {
      key.add(keyOf(member, ofScalar));
    }
    // One registered wrapper serves calls on any types, and a method may ask a row for its schema.
    if (value instanceof Row) {
      key.add(((Row) value).schema() != null ? ((Row) value).schema() : Row.class);
    }
    return key;
  }

  /** What a container holds, or null for a scalar. */
  private static Object @Nullable [] membersOf(Object value) {
    if (value instanceof String || value instanceof Number || value instanceof byte[]) {
      return null;
    }
    if (value instanceof Row) {
      return SparkValues.fields((Row) value);
    }
    if (value.getClass().isArray() && !(value instanceof Object[])) {
      return IntStream.range(0, Array.getLength(value))
          .mapToObj(i -> Array.get(value, i))
          .toArray();
    }
    Object[] keys = SparkValues.entries(value, 0);
    return keys != null
        ? new Object[] {keys, SparkValues.entries(value, 1), MAP}
        : SparkValues.elements(value);
  }

  @Override
  public Object keep(Object probe) {
    return probe;
  }

  /** Spark reads the rest of a result at once, but passes an array of bytes on as it is. */
  @Override
  @SuppressWarnings("deprecation") // Both versions of Scala have only this converter.
  public Object store(Object result) {
    if (result instanceof Row) {
      return RowFactory.create(storeAll(SparkValues.fields((Row) result)));
    }
    if (result instanceof Object[]) {
      return storeAll((Object[]) result);
    }
    if (result instanceof scala.collection.Map) {
      Map<Object, @Nullable Object> map = new LinkedHashMap<>();
      SparkValues.forEachEntry(
          result, (key, value) -> map.put(store(key), value == null ? null : store(value)));
      return scala.collection.JavaConverters.mapAsScalaMap(map);
    }
    return result instanceof byte[] ? ((byte[]) result).clone() : Variants.unshared(result);
  }

  private @Nullable Object[] storeAll(@Nullable Object[] members) {
    return Arrays.stream(members).map(member -> member == null ? null : store(member)).toArray();
  }

  @Override
  public Object handOut(Object stored) {
    return store(stored);
  }

  @Override
  public long weigh(@Nullable Object value) {
    if (value instanceof String) {
      return OBJECT_BYTES + 2L * ((String) value).length();
    }
    if (value instanceof ByteBuffer || value instanceof byte[]) {
      return (long) OBJECT_BYTES
          + (value instanceof byte[] ? ((byte[]) value).length : ((ByteBuffer) value).capacity());
    }
    Object[] members = value == null ? null : membersOf(value);
    long weight = OBJECT_BYTES;
    for (int i = 0; members != null && i < members.length; i++) {
      weight += weigh(members[i]);
    }
    return weight;
  }
}
