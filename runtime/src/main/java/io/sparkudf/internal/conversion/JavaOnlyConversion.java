package io.sparkudf.internal.conversion;

import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;

/** The type of a constant that SQL cannot express. */
public final class JavaOnlyConversion extends Conversion {
  private final String javaType;

  JavaOnlyConversion(String javaType) {
    super(DataTypes.NullType);
    this.javaType = javaType;
  }

  @Override
  public String wanted() {
    return javaType;
  }

  @Override
  int distanceOfTyped(DataType given, Settings settings) {
    throw wrongType(given);
  }

  @Override
  public Reader reader(Source source, Settings settings) {
    throw new UnsupportedOperationException(javaType + " has no SQL type");
  }

  @Override
  public Object write(Object value, Sink sink) {
    throw new UnsupportedOperationException(javaType + " has no SQL type");
  }
}
