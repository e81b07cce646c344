package io.sparkudf.internal.direct;

import io.sparkudf.internal.call.ResultCache;
import io.sparkudf.internal.conversion.SqlTypes;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeArrayData;
import org.apache.spark.sql.catalyst.expressions.UnsafeMapData;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.unsafe.types.UTF8String;
import org.jspecify.annotations.Nullable;

/** Cache keys that are the arguments' own bytes, so a hit converts nothing. */
final class UnsafeKeys implements ResultCache.Keys {
  private final UnsafeProjection toBytes;
  private final boolean inArray;

  /** The usual case, in which the argument serves as the key without a copy. */
  private final boolean isOneText;

  UnsafeKeys(DataType arguments) {
    inArray = !(arguments instanceof StructType);
    List<DataType> types = SqlTypes.children(arguments);
    isOneText = !inArray && types.size() == 1 && Kind.of(types.get(0)) == Kind.STRING;
    toBytes =
        UnsafeProjection.create(
            inArray ? new StructType().add("all", arguments) : (StructType) arguments);
  }

  @Override
  public Object probe(Object arguments) {
    if (isOneText && !((InternalRow) arguments).isNullAt(0)) {
      return ((InternalRow) arguments).getUTF8String(0);
    }
    return toBytes.apply(
        inArray ? new GenericInternalRow(new Object[] {arguments}) : (InternalRow) arguments);
  }

  @Override
  public Object keep(Object probe) {
    return probe instanceof UTF8String ? ((UTF8String) probe).copy() : ((UnsafeRow) probe).copy();
  }

  @Override
  public long weigh(@Nullable Object value) {
    if (value instanceof UnsafeRow) {
      return ((UnsafeRow) value).getSizeInBytes();
    } else if (value instanceof UTF8String) {
      return ((UTF8String) value).numBytes();
    } else if (value instanceof UnsafeArrayData) {
      return ((UnsafeArrayData) value).getSizeInBytes();
    } else if (value instanceof UnsafeMapData) {
      return ((UnsafeMapData) value).getSizeInBytes();
    }
    return value instanceof byte[] ? ((byte[]) value).length : 0;
  }
}
