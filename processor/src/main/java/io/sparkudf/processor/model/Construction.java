package io.sparkudf.processor.model;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * How an argument is built: one call, then the setters of the struct's fields, if they have any,
 * then a builder's last method.
 *
 * @param type what the first call gives: the class itself, or its builder
 * @param finish the builder's last method, or null if there is no builder
 */
public record Construction(
    Invocable start, List<Argument> arguments, TypeName type, @Nullable String finish) {

  /**
   * An argument of the first call: a field by its position, or null for an ignored property. It
   * {@code needsCast} if its value has a narrower type, which could pick another overload.
   */
  public record Argument(TypeName type, @Nullable Integer field, boolean needsCast) {
    CodeBlock value(IntFunction<CodeBlock> fields) {
      if (field != null) {
        return needsCast
            ? CodeBlock.of("($T) ($L)", type, fields.apply(field))
            : fields.apply(field);
      }
      // The cast picks the overload.
      return type.equals(TypeName.BOOLEAN)
          ? CodeBlock.of("false")
          : type.equals(TypeName.INT)
              ? CodeBlock.of("0")
              : CodeBlock.of("($T) $L", type, type.isPrimitive() ? "0" : "null");
    }
  }

  /** Returns the first call, given the expression for the value of each field. */
  public CodeBlock start(IntFunction<CodeBlock> fields) {
    return start.call(
        arguments.stream().map(each -> each.value(fields)).collect(CodeBlock.joining(",$W")));
  }
}
