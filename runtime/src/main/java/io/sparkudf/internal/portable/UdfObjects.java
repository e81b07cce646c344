package io.sparkudf.internal.portable;

import java.io.Serializable;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.UDFRegistration;
import org.apache.spark.sql.api.java.UDF0;
import org.apache.spark.sql.expressions.UserDefinedFunction;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/** Makes {@code UDFn} objects of any arity, and hands them to Spark's overload for that arity. */
final class UdfObjects {
  /** What a UDF does with its arguments. */
  interface Handler extends Serializable {
    @Nullable Object apply(@Nullable Object[] values);
  }

  private UdfObjects() {}

  /** This serves the calls whose arity is not that of the function's own generated {@code UDFn}. */
  static Object ofArity(int arity, Handler handler) {
    try {
      Class<?> udf = Class.forName(UDF0.class.getName().replace("UDF0", "UDF" + arity));
      return Proxy.newProxyInstance(
          udf.getClassLoader(), new Class<?>[] {udf}, new Forwarder(handler));
    } catch (ClassNotFoundException e) {
      throw new LinkageError("Spark has no UDF" + arity, e);
    }
  }

  static UserDefinedFunction udf(Object udf, DataType type) {
    try {
      return (UserDefinedFunction)
          functions
              .class
              .getMethod("udf", interfaceOf(udf), DataType.class)
              .invoke(null, udf, type);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Spark could not make a UDF", e);
    }
  }

  static void register(SparkSession spark, String name, Object udf, DataType type) {
    try {
      UDFRegistration.class
          .getMethod("register", String.class, interfaceOf(udf), DataType.class)
          .invoke(spark.udf(), name, udf, type);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("Spark could not register " + name, e);
    }
  }

  private static Class<?> interfaceOf(Object udf) {
    return udf.getClass().getInterfaces()[0];
  }

  private static final class Forwarder implements InvocationHandler, Serializable {
    private static final long serialVersionUID = 1L;

    private final Handler handler;

    Forwarder(Handler handler) {
      this.handler = handler;
    }

    @Override
    public @Nullable Object invoke(
        Object proxy, Method method, @Nullable Object @Nullable [] values)
        throws ReflectiveOperationException {
      if (method.getDeclaringClass() != Object.class) {
        return handler.apply(values == null ? new Object[0] : values);
      }
      return values == null ? method.invoke(this) : (Object) (proxy == values[0]);
    }
  }
}
