package io.sparkudf.internal.catalyst.compat;

import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.apache.spark.unsafe.Platform;
import org.jspecify.annotations.Nullable;

/**
 * Reaches a member of Spark whose signature differs between the versions that we serve, mostly by
 * the package of Scala's {@code Seq}. Look it up in a static field, where the probe will try it.
 */
public final class Reflection {
  private Reflection() {}

  public static Constructor<?> constructor(Class<?> type, int arity) {
    return first(type.getConstructors(), type.getName(), c -> c.getParameterCount() == arity);
  }

  public static Method method(Class<?> type, String name, int arity) {
    return first(
        type.getMethods(),
        type.getName() + "." + name,
        m -> m.getName().equals(name) && m.getParameterCount() == arity);
  }

  public static <T extends Executable> T first(T[] members, String name, Predicate<T> wanted) {
    return Arrays.stream(members)
        .filter(wanted)
        .findFirst()
        .orElseThrow(() -> new NoSuchMethodError(name));
  }

  /** A class that only some versions of Spark have. */
  public static @Nullable Class<?> optionalClass(String name) {
    try {
      return Class.forName(name);
    } catch (ClassNotFoundException e) {
      return null;
    }
  }

  /** Calls a method that gives a Scala sequence. */
  public static <T> List<T> list(Method method, Object target, Object... arguments) {
    return Seqs.toJava(invoke(method, target, arguments));
  }

  /** Calls a method or a constructor, and lets through what that throws. */
  @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
  public static <T> T invoke(
      Executable member, @Nullable Object target, @Nullable Object... arguments) {
    try {
      return (T)
          (member instanceof Method
              ? ((Method) member).invoke(target, arguments)
              : ((Constructor<?>) member).newInstance(arguments));
    } catch (InvocationTargetException e) {
      Platform.throwException(e.getCause());
      throw new AssertionError(e);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError(member.toString(), e);
    }
  }
}
