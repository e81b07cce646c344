package io.sparkudf.internal.direct;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.types.DataTypes;
import org.jspecify.annotations.Nullable;

/**
 * Checks, before any of it runs, that the direct path fits this Spark. The JVM links a member only
 * at its first use, which might be in the middle of a job.
 */
public final class Probe {
  /** Every member of Spark and Scala that this package links to; a test keeps it complete. */
  static final String MEMBERS = "members.txt";

  private Probe() {}

  /** What is not as we know it, if anything. */
  public static @Nullable String findMismatch() {
    try {
      checkLinkedMembers();
      checkImplementedMethods();
      checkReflectedMembers();
      return null;
    } catch (IOException | ReflectiveOperationException | LinkageError | RuntimeException e) {
      return e.toString();
    }
  }

  private static void checkLinkedMembers() throws IOException, ReflectiveOperationException {
    ClassLoader loader = Probe.class.getClassLoader();

    try (BufferedReader lines =
        new BufferedReader(
            new InputStreamReader(Probe.class.getResourceAsStream(MEMBERS), UTF_8))) {
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        String[] words = line.split(" ", -1);
        Class<?> owner = Class.forName(words[1], false, loader);
        if (!has(owner, words[0], words[2], words[3])) {
          throw new NoSuchMethodException(line);
        }
      }
    }
  }

  private static boolean has(Class<?> owner, String kind, String name, String descriptor)
      throws NoSuchFieldException {
    if (kind.equals("Field")) {
      return Modifier.isPublic(owner.getField(name).getModifiers());
    }
    if (owner.isInterface() != kind.equals("InterfaceMethod")) {
      return false;
    }
    MethodType type =
        MethodType.fromMethodDescriptorString(descriptor, Probe.class.getClassLoader());
    if (name.equals("<init>")) {
      return Arrays.stream(owner.getConstructors())
          .anyMatch(c -> Arrays.equals(c.getParameterTypes(), type.parameterArray()));
    }
    return Arrays.stream(owner.getMethods())
        .anyMatch(m -> m.getName().equals(name) && typeOf(m).equals(type));
  }

  /** A method that Spark has made abstract since would fail only when Spark calls it. */
  private static void checkImplementedMethods() throws NoSuchMethodException {
    for (Class<?> type :
        Arrays.asList(UdfCall.class, MethodCall.class, Pack.class, Pinned.class, LateRule.class)) {
      for (Method method : type.getMethods()) {
        // Names with a dollar are Scala's links from a trait to a class, which only Scala code
        // uses.
        if (Modifier.isAbstract(method.getModifiers()) && !method.getName().contains("$")) {
          throw new NoSuchMethodException(type.getName() + " does not implement " + method);
        }
      }
    }
  }

  private static void checkReflectedMembers() {
    Reflected.block("");
    Reflected.column(Reflected.alias(new Literal(1, DataTypes.IntegerType), "probe"));
  }

  private static MethodType typeOf(Method method) {
    return MethodType.methodType(method.getReturnType(), method.getParameterTypes());
  }
}
