package io.sparkudf.internal.spi;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.WrongMethodTypeException;
import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/**
 * The body of an aggregate whose state is a few primitives. Each also fits a word: an integer as
 * its value, a boolean as 0 or 1, and floating point as its raw bits.
 */
public abstract class PrimitiveAggregateBody extends AggregateBody {
  /** Spark compiles code for each field, and the JIT skips a method of over 8 KB. */
  public static final int MAX_FIELDS = 16;

  private static final long serialVersionUID = 1L;

  /** The fields that the class had when this was compiled, as in {@code count:long,sum:double}. */
  public abstract String fields();

  /** A field as a word. They are numbered in the order of their names. */
  public abstract long get(Object group, int field);

  public abstract void set(Object group, int field, long word);

  /** Reads a field that generated code cannot name. Null if the class no longer has it. */
  protected static @Nullable MethodHandle getter(Class<?> owner, String name, Class<?> type) {
    return handle(owner, name, MethodType.methodType(type, Object.class));
  }

  protected static @Nullable MethodHandle setter(Class<?> owner, String name, Class<?> type) {
    return handle(owner, name, MethodType.methodType(void.class, Object.class, type));
  }

  private static @Nullable MethodHandle handle(
      @Nullable Class<?> owner, String name, MethodType type) {
    if (owner == null) {
      return null;
    }
    try {
      Field field = owner.getDeclaredField(name);
      field.setAccessible(true);
      MethodHandles.Lookup lookup = MethodHandles.lookup();
      return (type.parameterCount() == 1
              ? lookup.unreflectGetter(field)
              : lookup.unreflectSetter(field))
          .asType(type);
    } catch (NoSuchFieldException inherited) {
      return handle(owner.getSuperclass(), name, type);
    } catch (IllegalAccessException | WrongMethodTypeException changed) {
      // The runtime then finds that fields() is out of date, and stores the state as objects.
      return null;
    }
  }
}
