package io.sparkudf.internal.portable;

import io.sparkudf.internal.call.UdfMethod;
import java.io.Serializable;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/** What the {@code UDFn} wrappers of every arity share. */
public abstract class Wrapper implements Serializable {
  private static final long serialVersionUID = 1L;

  private final PortableCall call;

  @SuppressWarnings("unused")
  private transient Object @Nullable [] retained;

  Wrapper(PortableCall call) {
    this.call = call;
  }

  /** The {@code RETURN_TYPE} of a generated wrapper. */
  protected static DataType returnType(UdfMethod method) {
    return method.signature().result().sqlType();
  }

  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  final <R> @Nullable R apply(@Nullable Object... arguments) {
    return (R) call.apply(arguments);
  }

  /** What, beside the function, decides the wrapper's results. */
  final Object context() {
    return call.context();
  }

  /** Keeps objects from the garbage collector for as long as the wrapper is in use. */
  final void retain(Object... objects) {
    retained = objects;
  }
}
