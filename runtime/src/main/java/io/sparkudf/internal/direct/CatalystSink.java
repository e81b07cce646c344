package io.sparkudf.internal.direct;

import io.sparkudf.internal.conversion.Primitive;
import io.sparkudf.internal.conversion.Sink;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeArrayData;
import org.apache.spark.sql.catalyst.expressions.UnsafeProjection;
import org.apache.spark.sql.catalyst.expressions.codegen.UnsafeRowWriter;
import org.apache.spark.sql.catalyst.expressions.codegen.UnsafeWriter;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.UserDefinedType;
import org.jspecify.annotations.Nullable;

/** Makes the Catalyst values of one SQL type. For one thread. */
class CatalystSink implements Sink {
  private static final int INITIAL_BYTES = 256;

  final DataType type;
  final Kind kind;
  private @Nullable UnsafeProjection toUnsafe;

  CatalystSink(DataType type, Kind kind) {
    this.type = type;
    this.kind = kind;
  }

  static Sink of(DataType type) {
    return FlatRowSink.canWrite(type)
        ? new FlatRowSink((StructType) type)
        : of(type, new UnsafeRowWriter(0, INITIAL_BYTES), true);
  }

  static CatalystSink of(DataType type, UnsafeWriter buffer, boolean outermost) {
    Kind kind = Kind.of(type);
    switch (kind) {
      case STRUCT:
        return new UnsafeSink.OfStruct(type, buffer, outermost);
      case ARRAY:
        return new UnsafeSink.OfArray(type, buffer, outermost);
      case MAP:
        return new UnsafeSink.OfMap(type, buffer, outermost);
      case STRING:
        return new TextSink(type);
      default:
        return new CatalystSink(type, kind);
    }
  }

  @Override
  public Object scalar(Object plain) {
    return kind.toSql(plain, type);
  }

  @Override
  public final Object primitives(Primitive element, Object array) {
    switch (element) {
      case BOOLEAN:
        return UnsafeArrayData.fromPrimitiveArray((boolean[]) array);
      case BYTE:
        return UnsafeArrayData.fromPrimitiveArray((byte[]) array);
      case SHORT:
        return UnsafeArrayData.fromPrimitiveArray((short[]) array);
      case INT:
        return UnsafeArrayData.fromPrimitiveArray((int[]) array);
      case LONG:
        return UnsafeArrayData.fromPrimitiveArray((long[]) array);
      case FLOAT:
        return UnsafeArrayData.fromPrimitiveArray((float[]) array);
      default:
        return UnsafeArrayData.fromPrimitiveArray((double[]) array);
    }
  }

  @Override
  @SuppressWarnings("unchecked") // The conversion has the same type.
  public final Object userDefined(Object value) {
    UserDefinedType<Object> udt = (UserDefinedType<Object>) type;
    if (toUnsafe == null) {
      toUnsafe = UnsafeProjection.create((StructType) udt.sqlType());
    }
    return toUnsafe.apply((InternalRow) udt.serialize(value)).copy();
  }

  @Override
  public Container open(int size) {
    throw new UnsupportedOperationException(type + " is no container");
  }

  @Override
  public Sink child(int index) {
    throw new UnsupportedOperationException(type + " is no container");
  }
}
