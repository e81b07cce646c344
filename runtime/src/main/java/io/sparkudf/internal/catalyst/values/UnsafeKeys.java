package io.sparkudf.internal.catalyst.values;

import io.sparkudf.internal.catalyst.compat.Nodes;
import io.sparkudf.internal.exec.ResultCache;
import io.sparkudf.internal.types.SqlTypes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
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

  private static final int NONE = -1;
  private static final String NULL_TEXT = "NULL";

  private final ByteKey probe = new ByteKey();
  private final UnsafeProjection toBytes;

  /** In the usual case the only argument that varies is a text, and serves without a copy. */
  private final int onlyText;

  /** This is null where no caller could change a result. */
  private final @Nullable Copier results;

  private final boolean resultsHoldBytes;

  /** An argument that is the same on every row has null for its type. */
  public UnsafeKeys(List<@Nullable DataType> arguments, DataType result) {
    resultsHoldBytes = SqlTypes.holdsBytes(result);
    results =
        resultsHoldBytes || SqlTypes.contains(result, StringType.class::isInstance)
            ? Copier.ofResults(result)
            : null;
    List<BoundReference> varying = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      DataType type = arguments.get(i);
      if (type != null) {
        varying.add(new BoundReference(i, type.asNullable(), true));
      }
    }
    onlyText =
        varying.size() == 1 && varying.get(0).dataType() instanceof StringType
            ? varying.get(0).ordinal()
            : NONE;
    toBytes = Nodes.unsafeProjection(varying);
  }

  @Override
  public Object probe(InternalRow arguments) {
    if (onlyText == NONE) {
      UnsafeRow row = toBytes.apply(arguments);
      return probe.pointTo(row.getBaseObject(), row.getBaseOffset(), row.getSizeInBytes());
    }
    if (arguments.isNullAt(onlyText)) {
      return NULL_TEXT;
    }
    UTF8String text = arguments.getUTF8String(onlyText);
    return probe.pointTo(text.getBaseObject(), text.getBaseOffset(), text.numBytes());
  }

  @Override
  public Object keep(Object key) {
    return key instanceof ByteKey ? ((ByteKey) key).copy() : key;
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
    return value instanceof ByteKey ? OBJECT_BYTES + ((ByteKey) value).length() : sizeOf(value);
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
