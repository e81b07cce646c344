package io.sparkudf.processor.model;

import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.TypeName;
import java.util.List;

/**
 * A static method of a companion that the registry forwards: a {@code Column} helper, or a {@code
 * register} method.
 *
 * @param sqlName the function that it stands for
 * @param isPublic whether code in any package can name its parameters' types
 */
public record Helper(
    String name,
    String sqlName,
    boolean registers,
    List<Argument> arguments,
    boolean varargs,
    String javadoc,
    boolean isPublic) {

  public record Argument(TypeName type, String name) {}

  /** Returns what Java tells overloads apart by. */
  public String erasure() {
    return erasure(name, arguments.stream().map(Argument::type).toList());
  }

  public static String erasure(String name, List<TypeName> types) {
    return types.stream()
        .map(type -> JavaNames.erased(type).toString())
        .collect(joining(",", name + "(", ")"));
  }
}
