package io.sparkudf.processor.write;

import com.palantir.javapoet.CodeBlock;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A boolean expression, which gets parentheses only as the operand of another operator.
 *
 * @param operator its outermost operator, or empty if it is a single test
 */
record Condition(CodeBlock code, String operator) {
  static Condition of(String format, Object... arguments) {
    return new Condition(CodeBlock.of(format, arguments), "");
  }

  /** Joins the tests that are present, and is empty if none is. */
  static Optional<Condition> anyOf(Stream<Optional<Condition>> tests) {
    List<Condition> present = tests.flatMap(Optional::stream).toList();
    if (present.size() < 2) {
      return present.stream().findFirst();
    }
    CodeBlock code =
        present.stream().map(test -> test.asOperandOf("||")).collect(CodeBlock.joining("$W|| "));
    return Optional.of(new Condition(code, "||"));
  }

  Condition and(Condition other) {
    return new Condition(
        CodeBlock.of("$L && $L", asOperandOf("&&"), other.asOperandOf("&&")), "&&");
  }

  private CodeBlock asOperandOf(String outer) {
    return operator.isEmpty() || operator.equals(outer) ? code : CodeBlock.of("($L)", code);
  }

  /** Returns an {@code if} that runs a statement when this holds. */
  CodeBlock then(String statement) {
    return CodeBlock.builder()
        .beginControlFlow("if ($L)", code)
        .addStatement(statement)
        .endControlFlow()
        .build();
  }
}
