package io.sparkudf.internal.catalyst.values;

import io.sparkudf.internal.exec.ResultCache;
import io.sparkudf.internal.types.SqlTypes;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeArrayData;
import org.apache.spark.sql.catalyst.expressions.UnsafeMapData;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Cache keys that are the arguments' own bytes, so a hit converts nothing. For one thread. */
public final class UnsafeKeys implements ResultCache.Keys<InternalRow> {
  private static final int OBJECT_BYTES = 24;

  private final UnsafeProjection toBytes;

  /** The usual case, in which the argument serves as the key without a copy. */
  private final boolean isOneText;

  /** Null where no caller could change a result. */
  private final @Nullable Copier results;

  private final boolean resultsHoldBytes;

  public UnsafeKeys(List<DataType> arguments, DataType result) {
    resultsHoldBytes = SqlTypes.holdsBytes(result);
    results =
        resultsHoldBytes || SqlTypes.contains(result, StringType.class::isInstance)
            ? Copier.ofResults(result)
            : null;
    isOneText = arguments.size() == 1 && arguments.get(0) instanceof StringType;
    toBytes = UnsafeProjection.create(SqlTypes.structOf(arguments).asNullable());
  }

  @Override
  public Object probe(InternalRow arguments) {
    return isOneText && !arguments.isNullAt(0)
        ? arguments.getUTF8String(0)
        : toBytes.apply(arguments);
  }

  @Override
  public Object keep(Object probe) {
    return InternalRow.copyValue(probe);
  }

  @Override
  public Object store(Object result) {
    return results == null ? result : results.copy(result);
  }

  @Override
  public Object handOut(Object stored) {
    return resultsHoldBytes ? store(stored) : stored;
  }

  @Override
  public long weigh(@Nullable Object value) {
    return sizeOf(value);
  }

  /** About how many bytes one of Catalyst's values takes. */
  public static long sizeOf(@Nullable Object value) {
    if (value instanceof UTF8String) {
      return (long) OBJECT_BYTES + ((UTF8String) value).numBytes();
    } else if (value instanceof UnsafeRow) {
      return ((UnsafeRow) value).getSizeInBytes();
    } else if (value instanceof UnsafeArrayData) {
      return ((UnsafeArrayData) value).getSizeInBytes();
    } else if (value instanceof UnsafeMapData) {
      return ((UnsafeMapData) value).getSizeInBytes();
    } else if (value instanceof GenericInternalRow) {
      return sizeOfAll(((GenericInternalRow) value).values());
    } else if (value instanceof PrimitiveArrayData) {
      return OBJECT_BYTES + (long) Long.BYTES * ((PrimitiveArrayData) value).numElements();
    } else if (value instanceof GenericArrayData) {
      return sizeOfAll(((GenericArrayData) value).array());
    } else if (value instanceof MapData) {
      return sizeOf(((MapData) value).keyArray()) + sizeOf(((MapData) value).valueArray());
    }
    return (long) OBJECT_BYTES + (value instanceof byte[] ? ((byte[]) value).length : 0);
  }

  private static long sizeOfAll(Object[] members) {
    return OBJECT_BYTES + Arrays.stream(members).mapToLong(UnsafeKeys::sizeOf).sum();
  }
}
