package io.sparkudf.internal.portable;

import java.lang.reflect.Method;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.UDFRegistration;
import org.apache.spark.sql.expressions.UserDefinedFunction;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataType;

/** Hands a wrapper to Spark, whose methods have an overload for each {@code UDFn}. */
final class UdfOverloads {
  private UdfOverloads() {}

  static UserDefinedFunction udf(Wrapper wrapper, DataType type) {
    try {
      Method udf = functions.class.getMethod("udf", interfaceOf(wrapper), DataType.class);
      return (UserDefinedFunction) udf.invoke(null, wrapper, type);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Spark could not make a UDF", e);
    }
  }

  static void register(SparkSession spark, String name, Wrapper wrapper, DataType type) {
    try {
      UDFRegistration.class
          .getMethod("register", String.class, interfaceOf(wrapper), DataType.class)
          .invoke(spark.udf(), name, wrapper, type);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("Spark could not register " + name, e);
    }
  }

  private static Class<?> interfaceOf(Wrapper wrapper) {
    return wrapper.getClass().getInterfaces()[0];
  }
}
