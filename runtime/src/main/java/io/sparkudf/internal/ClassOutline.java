package io.sparkudf.internal;

import static java.util.stream.Collectors.joining;

import io.sparkudf.SqlDecimal;
import io.sparkudf.SqlDefault;
import io.sparkudf.SqlIgnore;
import io.sparkudf.SqlName;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.xbean.asm9.ClassReader;
import org.apache.xbean.asm9.Opcodes;
import org.apache.xbean.asm9.Type;
import org.apache.xbean.asm9.tree.AnnotationNode;
import org.apache.xbean.asm9.tree.ClassNode;
import org.apache.xbean.asm9.tree.FieldNode;
import org.apache.xbean.asm9.tree.MethodNode;
import org.jspecify.annotations.Nullable;

/**
 * The members of a class, from its class file. Reflection would show neither our annotations nor
 * the names of parameters, and would show the fields that agents add.
 */
final class ClassOutline {
  private final Map<String, Integer> positions = new HashMap<>();
  private final Map<String, FieldNode> fields = new HashMap<>();
  private final Map<String, FieldNode> fieldsByKey = new HashMap<>();
  private final List<MethodNode> methods;

  private ClassOutline(ClassNode type) {
    for (FieldNode field : type.fields) {
      if ((field.access & (Opcodes.ACC_STATIC | Opcodes.ACC_SYNTHETIC)) == 0) {
        positions.put(field.name, positions.size());
        fields.put(field.name, field);
        fieldsByKey.put(key(field.name), field);
      }
    }
    methods = type.methods;
    for (MethodNode method : methods) {
      if ((method.access & Opcodes.ACC_ABSTRACT) != 0 && method.desc.startsWith("()")) {
        positions.put(method.name + "()", positions.size());
      }
    }
  }

  /**
   * Null if the class file is out of reach, or is no longer as a Java compiler wrote it: an
   * obfuscator drops or renames annotations, and the name of the source file.
   */
  static @Nullable ClassOutline asCompiled(String name, Class<?> companion) {
    ClassNode type = read(name, companion);
    ClassNode generated = read(companion.getName(), companion);
    return type != null
            && marksKeepTheirValues()
            && String.valueOf(type.sourceFile).endsWith(".java")
            && generated != null
            && orEmpty(generated.invisibleAnnotations).stream()
                .anyMatch(annotation -> annotation.desc.endsWith("/Generated;"))
        ? new ClassOutline(type)
        : null;
  }

  /** A shrinker removes the elements of an annotation that no code calls, and their values. */
  private static boolean marksKeepTheirValues() {
    return Stream.of(SqlDecimal.class, SqlDefault.class, SqlName.class)
        .flatMap(mark -> Stream.of(mark.getDeclaredMethods()))
        .map(Method::getName)
        .sorted()
        .collect(joining(" "))
        .equals("precision scale value value");
  }

  private static @Nullable ClassNode read(String name, Class<?> user) {
    try (InputStream file = user.getResourceAsStream("/" + name.replace('.', '/') + ".class")) {
      ClassNode type = new ClassNode();
      new ClassReader(file).accept(type, ClassReader.SKIP_FRAMES);
      return type;
    } catch (IOException | IllegalArgumentException absentOrTooNew) {
      return null;
    }
  }

  /** Of a field, or of an abstract accessor as in {@code "size()"}; -1 if there is none. */
  int positionOf(String member) {
    return positions.getOrDefault(member, -1);
  }

  /** Each with a space before it; null if no field has the name, in any spelling. */
  @Nullable String marksOf(String name) {
    FieldNode field = fields.getOrDefault(name, fieldsByKey.get(key(name)));
    if (field == null) {
      return null;
    }
    // The names are spelt out, since an obfuscator may rename the classes.
    return (isTransient(field) ? " transient" : "")
        + mark(field, SqlDecimal.class, "SqlDecimal")
        + mark(field, SqlDefault.class, "SqlDefault")
        + mark(field, SqlIgnore.class, "SqlIgnore")
        + mark(field, SqlName.class, "SqlName");
  }

  private static String mark(FieldNode field, Class<?> type, String name) {
    return orEmpty(field.invisibleAnnotations).stream()
        .filter(annotation -> annotation.desc.equals(Type.getDescriptor(type)))
        .map(annotation -> " @" + name + valuesOf(annotation))
        .collect(joining());
  }

  private static String valuesOf(AnnotationNode annotation) {
    Map<Object, Object> values = new TreeMap<>();
    List<Object> pairs = orEmpty(annotation.values);
    for (int i = 0; i < pairs.size(); i += 2) {
      values.put(pairs.get(i), pairs.get(i + 1));
    }
    return values.isEmpty() ? "" : values.toString();
  }

  /** Empty if the class file does not keep them, or has not exactly one such method. */
  List<String> parametersOf(String signature) {
    MethodNode[] matches =
        methods.stream()
            .filter(method -> (method.access & Opcodes.ACC_BRIDGE) == 0)
            .filter(
                each -> (each.name + each.desc.replaceAll("L[^;]*/", "L")).startsWith(signature))
            .toArray(MethodNode[]::new);
    return matches.length == 1 ? parametersOf(matches[0]) : Collections.emptyList();
  }

  /** From {@code -parameters}, or else from {@code -g}. */
  private static List<String> parametersOf(MethodNode method) {
    List<String> names = new ArrayList<>();
    orEmpty(method.parameters).forEach(parameter -> names.add(parameter.name));
    if (!names.isEmpty() && !names.contains(null)) {
      return names;
    }
    names.clear();
    int first = (method.access & Opcodes.ACC_STATIC) == 0 ? 1 : 0;
    int end = first + (Type.getArgumentsAndReturnSizes(method.desc) >> 2) - 1;
    orEmpty(method.localVariables).stream()
        .filter(local -> local.index >= first && local.index < end)
        .sorted((one, other) -> one.index - other.index)
        .forEach(local -> names.add(local.name));
    return names;
  }

  /** Weavers put a {@code $} in the names of the fields that they add. */
  long fieldsOfState() {
    return fields.values().stream()
        .filter(field -> !isTransient(field) && field.value == null && !field.name.contains("$"))
        .count();
  }

  private static boolean isTransient(FieldNode field) {
    return (field.access & Opcodes.ACC_TRANSIENT) != 0;
  }

  private static String key(String name) {
    return name.replace("_", "").toLowerCase(Locale.ROOT);
  }

  private static <T> List<T> orEmpty(@Nullable List<T> list) {
    return list == null ? Collections.emptyList() : list;
  }
}
