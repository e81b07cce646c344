package io.sparkudf.internal.catalyst.tables;

import static java.util.stream.Collectors.toList;

import io.sparkudf.internal.catalyst.values.CatalystFormat;
import io.sparkudf.internal.cursors.Writer;
import io.sparkudf.internal.spi.Out;
import io.sparkudf.internal.types.Slot;
import io.sparkudf.internal.types.SqlTypes;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecificInternalRow;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.UserDefinedType;
import org.jspecify.annotations.Nullable;

/**
 * Writes each element of a table function into one reused row, without boxing its primitives. For
 * an element that is a struct, it is also the cursor of the fields.
 */
final class ColumnWriter extends Writer {
  private final Slot element;
  private final boolean isStruct;

  /** The container whose members are the columns. */
  private final Slot columns;

  private final InternalRow row;
  private final InternalRow rowOfNulls;

  /** A struct that came whole, and so takes the place of the reused row. */
  private @Nullable InternalRow whole;

  private boolean awaitsStruct;
  private int column;

  /** {@code array} is the slot of all the rows of a call. */
  ColumnWriter(Slot array, StructType schema) {
    super(CatalystFormat.SHARED);
    element = array.child(0);
    isStruct = element.sqlType() instanceof StructType;
    columns = isStruct ? element : array;
    row = new SpecificInternalRow(SqlTypes.structOf(storageOf(schema)));
    rowOfNulls = new GenericInternalRow(schema.length());
  }

  /** Spark reads a user-defined type with the getter of the type that stores it. */
  private static List<DataType> storageOf(StructType schema) {
    return Arrays.stream(schema.fields())
        .map(StructField::dataType)
        .map(type -> type instanceof UserDefinedType ? ((UserDefinedType<?>) type).sqlType() : type)
        .collect(toList());
  }

  /** Readies this cursor for one element. */
  ColumnWriter startRow() {
    whole = null;
    awaitsStruct = isStruct;
    column = 0;
    return this;
  }

  /** The element that was written last. It is valid until the next is started. */
  InternalRow row() {
    return whole != null ? whole : row;
  }

  InternalRow rowOfNulls() {
    return rowOfNulls;
  }

  @Override
  protected void add(@Nullable Object sqlValue) {
    if (awaitsStruct) {
      whole = sqlValue != null ? (InternalRow) sqlValue : rowOfNulls;
    } else {
      row.update(column++, sqlValue);
    }
  }

  @Override
  public Slot place() {
    return awaitsStruct ? element : columns.child(column);
  }

  @Override
  public Out startStruct() {
    if (!awaitsStruct) {
      return super.startStruct();
    }
    awaitsStruct = false;
    return this;
  }

  @Override
  @SuppressWarnings("ReferenceEquality")
  public void end(Out members) {
    if (members != this) {
      super.end(members);
    }
  }

  @Override
  public void putInt(int value) {
    row.setInt(column++, value);
  }

  @Override
  public void putLong(long value) {
    row.setLong(column++, value);
  }

  @Override
  public void putDouble(double value) {
    row.setDouble(column++, value);
  }
}
