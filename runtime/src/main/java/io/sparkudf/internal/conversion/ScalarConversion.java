package io.sparkudf.internal.conversion;

import java.util.function.Function;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/** A Java type whose SQL value is one plain value. */
public abstract class ScalarConversion extends Conversion {
  ScalarConversion(DataType sqlType) {
    super(sqlType);
  }

  /** Turns plain values into Java values; gives null for a plain value of the wrong type. */
  public abstract Function<Object, @Nullable Object> fromPlain(Settings settings);

  /** Exactly the value that SQL will hold: rounded, checked, and shared with no one. */
  public abstract Object toPlain(Object value);

  /** Whether different Java values are always different in SQL. */
  boolean keepsValuesApart() {
    return false;
  }

  @Override
  public Reader reader(Source source, Settings settings) {
    Function<Object, @Nullable Object> fromPlain = fromPlain(settings);
    return sqlValue -> {
      Object value = fromPlain.apply(source.plain(sqlValue));
      if (value == null) {
        throw wrongType(source.typeOf(sqlValue));
      }
      return value;
    };
  }

  @Override
  public final Object write(Object value, Sink sink) {
    return sink.scalar(toPlain(value));
  }
}
