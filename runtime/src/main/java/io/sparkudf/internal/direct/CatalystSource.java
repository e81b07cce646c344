package io.sparkudf.internal.direct;

import io.sparkudf.internal.conversion.EncodedStrings;
import io.sparkudf.internal.conversion.Primitive;
import io.sparkudf.internal.conversion.Source;
import java.util.function.IntPredicate;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.CatalystTypeConverters;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.UserDefinedType;
import org.jspecify.annotations.Nullable;
import scala.Function1;

/** Values of one SQL type as Catalyst holds them, in buffers that it will reuse. For one thread. */
final class CatalystSource implements Source {
  private final DataType type;
  private final Kind kind;
  private final @Nullable Primitive primitive;
  private final IntPredicate childIsPlain;
  private @Nullable Function1<Object, Object> toRow;

  CatalystSource(DataType type) {
    this(type, Kind.of(type), index -> false);
  }

  /** The source of a call's arguments, some of which a nested call hands on as plain values. */
  CatalystSource(StructType arguments, IntPredicate isPlain) {
    this(arguments, Kind.STRUCT, isPlain);
  }

  private CatalystSource(DataType type, Kind kind, IntPredicate childIsPlain) {
    this.type = type;
    this.kind = kind;
    this.primitive = Primitive.ofType(type);
    this.childIsPlain = childIsPlain;
  }

  @Override
  public boolean isNull(Object container, int index) {
    return ((SpecializedGetters) container).isNullAt(index);
  }

  @Override
  public Object get(Object container, int index) {
    SpecializedGetters getters = (SpecializedGetters) container;
    switch (kind) {
      case STRING:
        return getters.getUTF8String(index);
      case INT:
      case DATE:
      case PERIOD:
        return getters.getInt(index);
      case LONG:
      case TIMESTAMP:
      case TIMESTAMP_NTZ:
      case DURATION:
        return getters.getLong(index);
      case DOUBLE:
        return getters.getDouble(index);
      case ARRAY:
        return getters.getArray(index);
      case STRUCT:
        return getters.getStruct(index, ((StructType) type).fields().length);
      default:
        // A column vector's row knows a user-defined type only by the type that stores it.
        return getters.get(
            index, type instanceof UserDefinedType ? ((UserDefinedType<?>) type).sqlType() : type);
    }
  }

  @Override
  public @Nullable Primitive primitive() {
    return primitive;
  }

  @Override
  public long getBits(Object container, int index) {
    SpecializedGetters getters = (SpecializedGetters) container;
    if (kind == Kind.DOUBLE) {
      return Double.doubleToRawLongBits(getters.getDouble(index));
    } else if (kind == Kind.LONG) {
      return getters.getLong(index);
    } else if (kind == Kind.INT) {
      return getters.getInt(index);
    } else if (kind == Kind.BOOLEAN) {
      return getters.getBoolean(index) ? 1 : 0;
    } else if (kind == Kind.FLOAT) {
      return Double.doubleToRawLongBits(getters.getFloat(index));
    }
    return kind == Kind.SHORT ? getters.getShort(index) : getters.getByte(index);
  }

  @Override
  public DataType typeOf(Object sqlValue) {
    return type;
  }

  @Override
  public Object plain(Object sqlValue) {
    return kind.toPlain(sqlValue);
  }

  @Override
  public @Nullable Object elements(Object sqlValue) {
    return kind == Kind.ARRAY ? sqlValue : null;
  }

  @Override
  public Object[] entries(Object sqlValue) {
    MapData map = (MapData) sqlValue;
    return new Object[] {map.keyArray(), map.valueArray()};
  }

  @Override
  public @Nullable StructType schema(Object sqlValue) {
    return kind == Kind.STRUCT ? (StructType) type : null;
  }

  @Override
  public int size(Object container) {
    return kind == Kind.STRUCT
        ? ((StructType) type).fields().length
        : ((ArrayData) container).numElements();
  }

  @Override
  public Source child(int index) {
    DataType child = childType(index);
    return new CatalystSource(
        child, childIsPlain.test(index) ? Kind.OTHER : Kind.of(child), i -> false);
  }

  private DataType childType(int index) {
    switch (kind) {
      case ARRAY:
        return ((ArrayType) type).elementType();
      case MAP:
        return index == 0 ? ((MapType) type).keyType() : ((MapType) type).valueType();
      case STRUCT:
        StructField[] fields = ((StructType) type).fields();
        return index < fields.length ? fields[index].dataType() : DataTypes.NullType;
      default:
        // An untyped NULL stands for any container.
        return DataTypes.NullType;
    }
  }

  @Override
  public Row row(Object struct) {
    if (toRow == null) {
      toRow = CatalystTypeConverters.createToScalaConverter(type);
    }
    return (Row) toRow.apply(struct);
  }

  @Override
  public Object userDefined(Object sqlValue) {
    return ((UserDefinedType<?>) type).deserialize(sqlValue);
  }

  @Override
  public @Nullable Object copyPrimitives(Object container) {
    return BulkCopies.primitives((ArrayData) container, kind);
  }

  @Override
  public EncodedStrings copyStrings(Object container) {
    return BulkCopies.strings((ArrayData) container);
  }
}
