package io.sparkudf.internal.portable;

import static java.util.Objects.requireNonNull;

import io.sparkudf.internal.conversion.LegacyTimes;
import io.sparkudf.internal.conversion.Primitive;
import io.sparkudf.internal.conversion.Source;
import java.sql.Timestamp;
import java.util.Collection;
import java.util.Map;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;
import scala.reflect.ClassTag$;

/**
 * Values as Spark gives them to a {@code UDFn}. They carry no SQL types, so one source serves all.
 */
final class RowSource implements Source {
  static final RowSource INSTANCE = new RowSource();

  private RowSource() {}

  @Override
  public boolean isNull(Object container, int index) {
    return at(container, index) == null;
  }

  @Override
  public Object get(Object container, int index) {
    return requireNonNull(at(container, index));
  }

  private static @Nullable Object at(Object container, int index) {
    return container instanceof Object[]
        ? ((Object[]) container)[index]
        : ((Row) container).get(index);
  }

  @Override
  public int size(Object container) {
    return container instanceof Object[]
        ? ((Object[]) container).length
        : ((Row) container).length();
  }

  @Override
  public @Nullable Primitive primitive() {
    return null;
  }

  @Override
  public long getBits(Object container, int index) {
    throw new UnsupportedOperationException("Every value is boxed already");
  }

  @Override
  public DataType typeOf(Object sqlValue) {
    return ValueTypes.of(sqlValue);
  }

  @Override
  public Object plain(Object sqlValue) {
    if (sqlValue instanceof java.util.Date) {
      return plainTime(sqlValue);
    }
    // Spark may hand over the very array that the row's other columns read.
    return sqlValue instanceof byte[] ? ((byte[]) sqlValue).clone() : sqlValue;
  }

  private static Object plainTime(Object time) {
    if (time instanceof java.sql.Date) {
      return LegacyTimes.toLocalDate((java.sql.Date) time);
    }
    return time instanceof Timestamp ? LegacyTimes.toInstant((Timestamp) time) : time;
  }

  @Override
  public @Nullable Object elements(Object sqlValue) {
    if (sqlValue instanceof scala.collection.Seq) {
      // Spark's sequences give their own array, without a copy.
      return ((scala.collection.Seq<?>) sqlValue).toArray(ClassTag$.MODULE$.AnyRef());
    }
    if (sqlValue instanceof Object[]) {
      return sqlValue;
    }
    return sqlValue instanceof Collection ? ((Collection<?>) sqlValue).toArray() : null;
  }

  @Override
  public Object @Nullable [] entries(Object sqlValue) {
    if (!(sqlValue instanceof scala.collection.Map)) {
      Map<?, ?> map = sqlValue instanceof Map ? (Map<?, ?>) sqlValue : null;
      return map == null ? null : new Object[] {map.keySet().toArray(), map.values().toArray()};
    }
    scala.collection.Map<?, ?> map = (scala.collection.Map<?, ?>) sqlValue;
    Object[] keys = new Object[map.size()];
    Object[] values = new Object[keys.length];
    scala.collection.Iterator<?> each = map.iterator();
    for (int i = 0; i < keys.length; i++) {
      Tuple2<?, ?> entry = (Tuple2<?, ?>) each.next();
      keys[i] = entry._1();
      values[i] = entry._2();
    }
    return new Object[] {keys, values};
  }

  @Override
  public @Nullable StructType schema(Object sqlValue) {
    return sqlValue instanceof Row ? ValueTypes.schemaOf((Row) sqlValue) : null;
  }

  @Override
  public Source child(int index) {
    return this;
  }

  @Override
  public Row row(Object struct) {
    return (Row) struct;
  }

  @Override
  public Object userDefined(Object sqlValue) {
    return sqlValue;
  }
}
