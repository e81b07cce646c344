package io.sparkudf.internal.conversion;

import java.util.Arrays;
import java.util.Collections;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/**
 * A varargs parameter, which takes an array, or a struct of columns that are each converted from
 * their own type.
 */
public final class VarargsConversion extends Conversion {
  /** Starts the field names of a struct into which we, not the user, packed the columns. */
  public static final String PACKED_FIELD = "_sparkudf_";

  private final ArrayConversion array;

  VarargsConversion(ArrayConversion array) {
    super(array.sqlType());
    this.array = array;
  }

  public Conversion element() {
    return array.element.conversion();
  }

  @Override
  public String wanted() {
    return element().wanted() + "...";
  }

  /** Whether a lone column of this type stands for all the elements, not for one of them. */
  public boolean takesWhole(DataType given, Settings settings) {
    if (given instanceof ArrayType) {
      return array.accepts(given, settings) || !element().accepts(given, settings);
    }
    return given instanceof StructType && !(element().content().sqlType() instanceof StructType);
  }

  @Override
  int distanceOfTyped(DataType given, Settings settings) {
    if (!(given instanceof StructType)) {
      return array.distance(given, settings);
    }
    return Arrays.stream(((StructType) given).fields())
        .mapToInt(column -> array.element.distance(column.dataType(), settings, ""))
        .max()
        .orElse(Distance.EXACT);
  }

  @Override
  public boolean mayRefuseNullInside(DataType given, Settings settings) {
    if (!(given instanceof StructType)) {
      return array.mayRefuseNullInside(given, settings);
    }
    return Arrays.stream(((StructType) given).fields())
        .anyMatch(c -> array.element.mayRefuseNull(c.dataType(), c.nullable(), settings));
  }

  @Override
  public Reader reader(Source source, Settings settings) {
    return new StructShapeReader(
        source,
        columns -> columnsReader(columns.fields(), source, settings),
        array.reader(source, settings));
  }

  private Reader columnsReader(StructField[] columns, Source source, Settings settings) {
    boolean packedByUs = columns.length == 0 || columns[0].name().startsWith(PACKED_FIELD);
    if (packedByUs && columns.length == 1 && takesWhole(columns[0].dataType(), settings)) {
      Source whole = source.child(0);
      Reader reader = reader(whole, settings);
      return struct -> whole.isNull(struct, 0) ? null : reader.read(whole.get(struct, 0));
    }
    if (!packedByUs && element().content().sqlType() instanceof StructType) {
      throw ConversionException.wrongType(
          wanted(), new StructType(columns), "; put structs in array(...)");
    }
    ValuesReader reader =
        ValuesReader.byPosition(
            Collections.nCopies(columns.length, array.element), source, settings, "");
    return struct -> {
      Values values = reader.read(struct);
      return values == null ? null : toArray(values, columns.length);
    };
  }

  private Object toArray(Values values, int length) {
    Object elements = array.newArray(length);
    Primitive kind = element().primitive();
    if (kind == null) {
      System.arraycopy(values.references(), 0, elements, 0, length);
    } else {
      for (int i = 0; i < length; i++) {
        kind.store(elements, i, values.getLong(i));
      }
    }
    return elements;
  }

  @Override
  public Object write(Object value, Sink sink) throws Throwable {
    return array.write(value, sink);
  }
}
