package io.sparkudf.internal.types;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/** Spark 4's {@code VariantVal}, by reflection, since the runtime also links against Spark 3.5. */
public final class Variants {
  static final String CLASS = "org.apache.spark.unsafe.types.VariantVal";

  /**
   * This is set at its first use. A {@link ClassValue} would hang it on Spark's class, which would
   * then keep the runtime's class loader for ever. Threads may race, since it is immutable.
   */
  private static @Nullable Variants members;

  private final Constructor<?> constructor;
  private final Method value;
  private final Method metadata;

  private Variants(Class<?> variant) {
    try {
      constructor = variant.getConstructor(byte[].class, byte[].class);
      value = variant.getMethod("getValue");
      metadata = variant.getMethod("getMetadata");
    } catch (NoSuchMethodException e) {
      throw new LinkageError(CLASS, e);
    }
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
        ? membersOf(value.getClass()).copy(value)
        : value;
  }

  private static Variants membersOf(Class<?> variant) {
    Variants known = members;
    if (known == null) {
      known = new Variants(variant);
      members = known;
    }
    return known;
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
