package io.sparkudf.internal.conversion;

import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/** A type that SQL holds as ARRAY. */
abstract class SequenceConversion extends Conversion {
  static final String STEP = "[]";

  final Member element;

  SequenceConversion(Member element) {
    super(DataTypes.createArrayType(element.conversion().sqlType(), element.acceptsNull()));
    this.element = element;
  }

  /** Reads containers of elements that {@code source} holds. */
  abstract Reader elementsReader(Source parent, Source source, Settings settings);

  @Override
  public String wanted() {
    return "ARRAY<" + element.conversion().wanted() + ">";
  }

  @Override
  int distanceOfTyped(DataType given, Settings settings) {
    if (!(given instanceof ArrayType)) {
      throw wrongType(given);
    }
    return element.distance(((ArrayType) given).elementType(), settings, "");
  }

  @Override
  public boolean mayRefuseNullInside(DataType given, Settings settings) {
    return given instanceof ArrayType
        && element.mayRefuseNull(
            ((ArrayType) given).elementType(), ((ArrayType) given).containsNull(), settings);
  }

  @Override
  public Reader reader(Source source, Settings settings) {
    Reader reader = elementsReader(source, source.child(0), settings);
    return sqlValue -> {
      Object elements = source.elements(sqlValue);
      if (elements == null) {
        throw wrongType(source.typeOf(sqlValue));
      }
      return reader.read(elements);
    };
  }

  /** Fills an array from a container, unless an element is or holds a NULL that it cannot take. */
  static boolean readAll(MemberReader element, Object container, @Nullable Object[] into)
      throws Throwable {
    for (int i = 0; i < into.length; i++) {
      if (!element.readReference(container, i, into, i)) {
        return false;
      }
    }
    return true;
  }

  static Object writeAll(Member element, @Nullable Object[] values, Sink sink) throws Throwable {
    Conversion conversion = element.conversion();
    Sink elementSink = sink.child(0);
    Sink.Container array = sink.open(values.length);
    try {
      for (int i = 0; i < values.length; i++) {
        Object value = values[i];
        array.set(i, value == null ? null : conversion.write(value, elementSink));
      }
    } catch (ConversionException e) {
      throw e.within(element.name());
    }
    return array.close();
  }
}
