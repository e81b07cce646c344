package io.sparkudf.internal;

import io.sparkudf.SqlDecimal;
import io.sparkudf.SqlIgnore;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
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
  private static final int DEFAULT_SCALE = 18;

  private final Map<String, FieldNode> fields = new HashMap<>();
  private final Map<String, FieldNode> fieldsByKey = new HashMap<>();
  private final List<MethodNode> methods;

  /** An obfuscator may have dropped them all, and then a missing one shows no change. */
  private final boolean keepsAnnotations;

  private ClassOutline(ClassNode type, boolean keepsAnnotations) {
    this.keepsAnnotations = keepsAnnotations;
    for (FieldNode field : type.fields) {
      if ((field.access & (Opcodes.ACC_STATIC | Opcodes.ACC_SYNTHETIC)) == 0) {

        fields.put(field.name, field);
        fieldsByKey.put(key(field.name), field);
      }
    }
    methods = type.methods;
  }

  /** Returns null if the class file is out of reach. */
  static @Nullable ClassOutline of(String name, Class<?> companion) {
    ClassNode type = read(name, companion);
    ClassNode generated = read(companion.getName(), companion);
    boolean keepsAnnotations =
        generated != null
            && orEmpty(generated.invisibleAnnotations).stream()
                .anyMatch(annotation -> annotation.desc.endsWith("/Generated;"));
    return type == null ? null : new ClassOutline(type, keepsAnnotations);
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

  /** Whether the field is known to have no mark that leaves it out of structs. */
  boolean isUnmarked(String field) {
    return keepsAnnotations && fields.containsKey(field) && !isIgnored(field);
  }

  /** Whether a field of this name, in any spelling, is marked to be left out of structs. */
  boolean isIgnored(String name) {
    FieldNode field = fields.getOrDefault(name, fieldsByKey.get(key(name)));
    return field != null
        && ((field.access & Opcodes.ACC_TRANSIENT) != 0 || markOf(field, SqlIgnore.class) != null);
  }

  /** Zero if the field is gone, or if a shrinker has removed its annotation or the values in it. */
  int scaleOf(String name) {
    FieldNode field = fields.get(name);
    AnnotationNode mark = field == null ? null : markOf(field, SqlDecimal.class);
    if (mark == null) {
      return field != null && keepsAnnotations ? DEFAULT_SCALE : 0;
    }
    int key = orEmpty(mark.values).indexOf("scale");
    return key < 0 ? 0 : (Integer) mark.values.get(key + 1);
  }

  private static @Nullable AnnotationNode markOf(FieldNode field, Class<?> type) {
    return orEmpty(field.invisibleAnnotations).stream()
        .filter(annotation -> annotation.desc.equals(Type.getDescriptor(type)))
        .findFirst()
        .orElse(null);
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

  /** The names come from {@code -parameters}, or else from {@code -g}. */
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

  private static String key(String name) {
    return name.replace("_", "").toLowerCase(Locale.ROOT);
  }

  private static <T> List<T> orEmpty(@Nullable List<T> list) {
    return list == null ? Collections.emptyList() : list;
  }
}
