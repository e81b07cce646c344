package io.sparkudf.internal.portable;

import io.sparkudf.internal.call.ResultCache;
import io.sparkudf.internal.conversion.Source;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Cache keys of plain values in lists. Scala's own equality would take 0.0 and -0.0 for one. */
final class RowKeys implements ResultCache.Keys {
  private static final int OBJECT_BYTES = 32;
  private static final Source SOURCE = RowSource.INSTANCE;
  private static final Object NO_KEY = new Object();

  @Override
  @SuppressWarnings("ReferenceEquality")
  public @Nullable Object probe(Object arguments) {
    Object key = listOf(arguments, null);
    return key == NO_KEY ? null : key;
  }

  @SuppressWarnings("ReferenceEquality")
  private static Object listOf(Object container, @Nullable Object shape) {
    int size = SOURCE.size(container);
    Object[] members = new Object[size + 1];
    for (int i = 0; i < size; i++) {
      members[i] = SOURCE.isNull(container, i) ? null : keyOf(SOURCE.get(container, i));
      if (members[i] == NO_KEY) {
        return NO_KEY;
      }
    }
    members[size] = shape;
    return Arrays.asList(members);
  }

  private static Object keyOf(Object value) {
    if (value instanceof String || value instanceof Number || value instanceof Boolean) {
      return value;
    }
    // One registered wrapper serves calls on structs of any fields, in any order.
    StructType schema = SOURCE.schema(value);
    if (schema != null) {
      return listOf(value, Arrays.asList(schema.fieldNames()));
    }
    Object elements = SOURCE.elements(value);
    Object members = elements != null ? elements : SOURCE.entries(value);
    if (members != null) {
      return listOf(members, elements != null);
    }
    Object plain = SOURCE.plain(value);
    if (plain instanceof byte[]) {
      return ByteBuffer.wrap((byte[]) plain);
    }
    // Of any other class we know neither what its equality ignores nor whether it can change.
    return plain.getClass().getName().startsWith("java.time.") ? plain : NO_KEY;
  }

  @Override
  public Object keep(Object probe) {
    return probe;
  }

  @Override
  public long weigh(@Nullable Object value) {
    if (value == null || value instanceof Number) {
      return OBJECT_BYTES;
    }
    if (value instanceof String) {
      return OBJECT_BYTES + 2L * ((String) value).length();
    }
    if (value instanceof ByteBuffer) {
      return OBJECT_BYTES + (long) ((ByteBuffer) value).capacity();
    }
    Object members = value instanceof Row ? value : SOURCE.elements(value);
    members = members != null ? members : SOURCE.entries(value);
    if (members == null) {
      return OBJECT_BYTES + (value.getClass().isArray() ? 8L * Array.getLength(value) : 0);
    }
    long weight = OBJECT_BYTES;
    for (int i = 0; i < SOURCE.size(members); i++) {
      weight += weigh(SOURCE.isNull(members, i) ? null : SOURCE.get(members, i));
    }
    return weight;
  }
}
