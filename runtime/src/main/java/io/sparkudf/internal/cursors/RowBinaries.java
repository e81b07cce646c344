package io.sparkudf.internal.cursors;

import java.util.Arrays;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.expressions.GenericRowWithSchema;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Byte arrays are the one thing that Spark does not copy when it makes a {@code Row}. */
public final class RowBinaries {
  private RowBinaries() {}

  public static Row unshare(Row row) {
    Object[] fields = new Object[row.length()];
    Arrays.setAll(fields, i -> unshare(row.get(i)));
    return new GenericRowWithSchema(fields, row.schema());
  }

  /** Returns the same value with a copy of each byte array. */
  @SuppressWarnings("unchecked")
  private static @Nullable Object unshare(@Nullable Object value) {
    if (value instanceof Row) {
      return unshare((Row) value);
    }
    if (value instanceof scala.collection.mutable.Seq) {
      // Spark made the sequence for this call, so it is ours to change.
      scala.collection.mutable.Seq<Object> elements = (scala.collection.mutable.Seq<Object>) value;
      for (int i = 0; i < elements.length(); i++) {
        elements.update(i, unshare(elements.apply(i)));
      }
    }
    if (value instanceof scala.collection.Map) {
      scala.collection.mutable.LinkedHashMap<Object, Object> copy =
          new scala.collection.mutable.LinkedHashMap<>();
      scala.collection.Iterator<?> entries = ((scala.collection.Iterable<?>) value).iterator();
      while (entries.hasNext()) {
        Tuple2<?, ?> entry = (Tuple2<?, ?>) entries.next();
        copy.put(unshare(entry._1()), unshare(entry._2()));
      }
      return copy;
    }
    return value instanceof byte[] ? ((byte[]) value).clone() : value;
  }
}
