package io.sparkudf.processor.write;

import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeVariableName;
import io.sparkudf.processor.model.Form;
import io.sparkudf.processor.model.Helper;
import io.sparkudf.processor.model.JavaNames;
import io.sparkudf.processor.model.SqlType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;

/** The private methods of a companion, each of which does one job for one type. */
final class SharedMethods {
  /** These are few enough that the JIT, which skips a method of over 8 KB, compiles each part. */
  static final int FIELDS_IN_A_METHOD = 128;

  private record Key(String job, Object subject, List<List<TypeName>> bounds) {}

  private final Map<Key, String> names = new HashMap<>();
  private final Map<List<Object>, String> byContent = new HashMap<>();
  private final List<MethodSpec> methods = new ArrayList<>();

  /** A body's own methods would hide any of the same name. */
  private final Set<String> taken =
      new HashSet<>(
          Set.of(
              "checkClasses",
              "readConstants",
              "readDefault",
              "readArguments",
              "describeState",
              "readState",
              "writeState",
              "writeResult",
              "writeRow",
              "readObject",
              "writeObject",
              "readResolve",
              "writeReplace"));

  /** Only a helper without parameters could have the signature of one of these methods. */
  SharedMethods(List<Helper> helpers) {
    helpers.stream()
        .filter(each -> each.arguments().isEmpty())
        .map(Helper::name)
        .forEach(taken::add);
  }

  List<MethodSpec> all() {
    return methods;
  }

  /** Returns the name of a method, which is written when it is first asked for. */
  String nameOf(String job, SqlType type, Consumer<MethodSpec.Builder> writer) {
    Key key =
        new Key(
            job,
            type.struct() != null ? type.struct() : type,
            boundsOf(JavaNames.variablesIn(type.javaType())));
    String known = names.get(key);
    if (known == null) {
      known = add(job + wordFor(type), writer);
      names.put(key, known);
    }
    return known;
  }

  /** Writes a method that only one caller needs, and gives its name. */
  String add(String wanted, Consumer<MethodSpec.Builder> writer) {
    String name = wanted;
    for (int i = 2; !taken.add(name); i++) {
      name = wanted + i;
    }
    MethodSpec.Builder method =
        MethodSpec.methodBuilder(name).addModifiers(Modifier.PRIVATE, Modifier.STATIC);
    writer.accept(method);
    MethodSpec written = method.build();
    List<TypeVariableName> variables =
        Stream.concat(
                Stream.of(written.returnType()),
                written.parameters().stream().map(ParameterSpec::type))
            .flatMap(type -> JavaNames.variablesIn(type).stream())
            .distinct()
            .toList();
    // A class often has the same fields as an argument and as a result.
    String same =
        byContent.putIfAbsent(
            List.of(
                wanted,
                written.parameters(),
                written.returnType(),
                boundsOf(variables),
                written.code()),
            name);
    if (same != null) {
      taken.remove(name);
      return same;
    }

    methods.add(variables.isEmpty() ? written : method.addTypeVariables(variables).build());
    return name;
  }

  /** Two type variables of one name are equal, whatever their bounds. */
  private static List<List<TypeName>> boundsOf(List<TypeVariableName> variables) {
    return variables.stream().map(TypeVariableName::bounds).toList();
  }

  /** Returns a word such as {@code Point}, {@code PointList} or {@code StringLongMap}. */
  private static String wordFor(SqlType type) {
    String own = type.form() == Form.ARRAY ? "Array" : JavaNames.word(type.javaType());
    return type.parts().stream().map(SharedMethods::wordFor).collect(joining()) + own;
  }

  /** Returns the positions of a struct's fields, in runs that each fit a method. */
  static List<List<Integer>> runsOf(int fields) {
    return IntStream.iterate(0, start -> start < fields, start -> start + FIELDS_IN_A_METHOD)
        .mapToObj(
            start ->
                IntStream.range(start, Math.min(fields, start + FIELDS_IN_A_METHOD))
                    .boxed()
                    .toList())
        .toList();
  }
}
