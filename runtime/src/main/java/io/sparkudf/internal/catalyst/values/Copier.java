package io.sparkudf.internal.catalyst.values;

import io.sparkudf.internal.types.SqlKind;
import io.sparkudf.internal.types.SqlTypes;
import io.sparkudf.internal.types.Variants;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.UnsafeArrayData;
import org.apache.spark.sql.catalyst.expressions.UnsafeRow;
import org.apache.spark.sql.catalyst.util.ArrayBasedMapData;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.types.DecimalType;
import org.apache.spark.sql.types.UserDefinedType;
import org.apache.spark.unsafe.types.UTF8String;

/**
 * Makes deep copies of Catalyst's values, widened if need be. Spark's own copy shares byte arrays,
 * and fails on some types in a column vector.
 */
final class Copier {
  private final DataType from;
  private final DataType to;
  private final SqlKind kind;
  private final boolean widens;
  private final boolean keepsUnsafeForm;
  private final Copier[] members;

  /** {@code to} holds every value of {@code from} exactly. */
  Copier(DataType from, DataType to) {
    this(from, to, false);
  }

  /** Gives the generic rows and arrays of a hand-written UDF, since no unsafe one equals those. */
  static Copier ofResults(DataType type) {
    return new Copier(type, type, true);
  }

  private Copier(DataType from, DataType to, boolean forResults) {
    // A user-defined type chooses its own form.
    boolean generic = forResults && !(from instanceof UserDefinedType);
    this.from = CatalystValues.storedAs(from);
    this.to = CatalystValues.storedAs(to);
    this.kind = SqlKind.of(this.from);
    List<DataType> sources = SqlTypes.children(this.from);
    List<DataType> targets = SqlTypes.children(this.to);
    this.members =
        IntStream.range(0, sources.size())
            .mapToObj(i -> new Copier(sources.get(i), targets.get(i), generic))
            .toArray(Copier[]::new);
    this.widens =
        kind != SqlKind.of(this.to)
            || (kind == SqlKind.DECIMAL && !this.from.equals(this.to))
            || Arrays.stream(members).anyMatch(member -> member.widens);
    this.keepsUnsafeForm = !generic && !widens;
  }

  Object copy(Object value) {
    switch (kind) {
      case STRING:
        return Utf8.shareable((UTF8String) value);
      case BINARY:
        return ((byte[]) value).clone();
      case STRUCT:
        return value instanceof UnsafeRow && keepsUnsafeForm
            ? ((UnsafeRow) value).copy()
            : copyFields((InternalRow) value);
      case ARRAY:
        return copyElements((ArrayData) value, members[0]);
      case MAP:
        return new ArrayBasedMapData(
            copyElements(((MapData) value).keyArray(), members[0]),
            copyElements(((MapData) value).valueArray(), members[1]));
      default:
        return widens ? widen(value) : kind == SqlKind.OTHER ? Variants.unshared(value) : value;
    }
  }

  private InternalRow copyFields(InternalRow row) {
    Object[] fields = new Object[members.length];
    for (int i = 0; i < fields.length; i++) {
      if (!row.isNullAt(i)) {
        fields[i] = members[i].copy(CatalystValues.read(row, i, members[i].kind, members[i].from));
      }
    }
    return new GenericInternalRow(fields);
  }

  private ArrayData copyElements(ArrayData array, Copier element) {
    if (array instanceof PrimitiveArrayData && !widens) {
      return array; // It is immutable.
    }
    if (array instanceof UnsafeArrayData && keepsUnsafeForm) {
      return array.copy();
    }
    Object[] elements = new Object[array.numElements()];
    for (int i = 0; i < elements.length; i++) {
      if (!array.isNullAt(i)) {
        elements[i] = element.copy(CatalystValues.read(array, i, element.kind, element.from));
      }
    }
    return new GenericArrayData(elements);
  }

  private Object widen(Object value) {
    if (to instanceof DecimalType) {
      BigDecimal exact =
          value instanceof Decimal
              ? ((Decimal) value).toJavaBigDecimal()
              : BigDecimal.valueOf(((Number) value).longValue());
      return CatalystValues.decimal(exact, (DecimalType) to);
    }
    Number number = (Number) value;
    switch (SqlKind.of(to)) {
      case SHORT:
        return number.shortValue();
      case INT:
        return number.intValue();
      case LONG:
        return number.longValue();
      case FLOAT:
        return number.floatValue();
      default:
        return number.doubleValue();
    }
  }
}
