package io.sparkudf.internal.conversion;

import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.UserDefinedType;

/** A class that has a user-defined type in Spark, such as the ML vector. */
final class UserDefinedConversion extends Conversion {
  private final Class<?> type;

  UserDefinedConversion(UserDefinedType<?> sqlType) {
    super(sqlType);
    this.type = sqlType.userClass();
  }

  @Override
  public String wanted() {
    return type.getName();
  }

  @Override
  int distanceOfTyped(DataType given, Settings settings) {
    if (!sqlType().equals(given)) {
      throw wrongType(given);
    }
    return Distance.EXACT;
  }

  @Override
  public Reader reader(Source source, Settings settings) {
    return sqlValue -> {
      Object value = source.userDefined(sqlValue);
      if (!type.isInstance(value)) {
        throw wrongType(source.typeOf(sqlValue));
      }
      return value;
    };
  }

  @Override
  public Object write(Object value, Sink sink) {
    return sink.userDefined(value);
  }
}
