package io.sparkudf.internal.types;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import org.apache.spark.sql.types.DataType;

/** Spark 4's {@code VariantVal}, by reflection, since the runtime also links against Spark 3.5. */
public final class Variants {
  static final String CLASS = "org.apache.spark.unsafe.types.VariantVal";

  private static final ClassValue<Variants> MEMBERS =
      new ClassValue<Variants>() {
        @Override
        protected Variants computeValue(Class<?> variant) {
          try {
            return new Variants(variant);
          } catch (NoSuchMethodException e) {
            throw new LinkageError(CLASS, e);
          }
        }
      };

  private final Constructor<?> constructor;
  private final Method value;
  private final Method metadata;

  private Variants(Class<?> variant) throws NoSuchMethodException {
    constructor = variant.getConstructor(byte[].class, byte[].class);
    value = variant.getMethod("getValue");
    metadata = variant.getMethod("getMetadata");
  }

  static Scalar scalar(Class<?> variant) {
    DataType type = DataType.fromJson("\"variant\"");
    Scalar.Conversion<Object, Object> copy =
        (value, slot) -> variant.isInstance(value) ? unshared(value) : null;
    return new Scalar(
        type, given -> type.equals(given) ? Distance.EXACT : Distance.NONE, copy, copy, false);
  }

  /** A copy of a variant, which hands out the very arrays that it holds; any other value itself. */
  public static Object unshared(Object value) {
    return value.getClass().getName().equals(CLASS)
        ? MEMBERS.get(value.getClass()).copy(value)
        : value;
  }

  private Object copy(Object variant) {
    try {
      return constructor.newInstance(
          ((byte[]) value.invoke(variant)).clone(), ((byte[]) metadata.invoke(variant)).clone());
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(CLASS, e);
    }
  }
}
