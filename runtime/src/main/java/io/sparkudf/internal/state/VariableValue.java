package io.sparkudf.internal.state;

import org.apache.spark.sql.types.DataType;

/** Marks a value of a type variable, which only that variable's {@link Codec} can store. */
public interface VariableValue {
  /** Whether the value is of the SQL type. */
  boolean isOf(DataType type);
}
