package io.sparkudf.internal.portable;

import static java.util.Objects.requireNonNull;

import io.sparkudf.internal.conversion.LegacyTimes;
import io.sparkudf.internal.conversion.Primitive;
import io.sparkudf.internal.conversion.Sink;
import io.sparkudf.internal.conversion.SqlTypes;
import java.lang.reflect.Array;
import java.time.Instant;
import java.time.LocalDate;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.UserDefinedType;
import org.jspecify.annotations.Nullable;

/** Values as Spark takes them from a {@code UDFn}. */
final class RowSink implements Sink {
  private final DataType type;
  private final boolean legacyTimes;
  private final Sink[] children;

  /** A Spark Connect server takes dates and timestamps only as {@code java.sql} types. */
  RowSink(DataType type, boolean legacyTimes) {
    this.type = type;
    this.legacyTimes = legacyTimes;
    this.children =
        SqlTypes.children(type).stream()
            .map(child -> new RowSink(child, legacyTimes))
            .toArray(Sink[]::new);
  }

  @Override
  public Object scalar(Object plain) {
    if (legacyTimes && plain instanceof LocalDate) {
      return LegacyTimes.toDate((LocalDate) plain);
    }
    return legacyTimes && plain instanceof Instant
        ? LegacyTimes.toTimestamp((Instant) plain)
        : plain;
  }

  @Override
  @SuppressWarnings("SuspiciousSystemArraycopy")
  public Object primitives(Primitive kind, Object array) {
    int length = Array.getLength(array);
    Object copy = Array.newInstance(array.getClass().getComponentType(), length);
    System.arraycopy(array, 0, copy, 0, length);
    return copy;
  }

  @Override
  @SuppressWarnings("unchecked") // The conversion has the same type.
  public Object userDefined(Object value) {
    // The only way to copy it that every user-defined type has.
    UserDefinedType<Object> udt = (UserDefinedType<Object>) type;
    return udt.deserialize(udt.serialize(value));
  }

  @Override
  public Sink child(int index) {
    return children[index];
  }

  @Override
  public Container open(int size) {
    @Nullable Object[] members = new Object[size];
    return new Container() {
      @Override
      public void set(int index, @Nullable Object sqlValue) {
        members[index] = sqlValue;
      }

      @Override
      public void setBits(int index, Primitive kind, long bits) {
        members[index] = kind.box(bits);
      }

      @Override
      public Object close() {
        if (type instanceof MapType) {
          return zip((Object[]) requireNonNull(members[0]), (Object[]) requireNonNull(members[1]));
        }
        return type instanceof StructType ? RowFactory.create(members) : members;
      }
    };
  }

  private static Object zip(Object[] keys, Object[] values) {
    scala.collection.mutable.LinkedHashMap<Object, Object> map =
        new scala.collection.mutable.LinkedHashMap<>();
    for (int i = 0; i < keys.length; i++) {
      map.put(keys[i], values[i]);
    }
    return map;
  }
}
