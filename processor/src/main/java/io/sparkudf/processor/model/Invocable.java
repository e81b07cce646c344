package io.sparkudf.processor.model;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;

/** A user's constructor or method that generated code calls to convert a value. */
public record Invocable(Kind kind, TypeName owner, String name) {
  public enum Kind {
    CONSTRUCTOR,
    STATIC_METHOD,
    /** The method has no parameters, and the one argument is its receiver. */
    INSTANCE_METHOD
  }

  public CodeBlock call(CodeBlock arguments) {
    return switch (kind) {
      case CONSTRUCTOR -> CodeBlock.of("new $T($L)", owner, arguments);
      case STATIC_METHOD -> CodeBlock.of("$T.$L($L)", JavaNames.erased(owner), name, arguments);
      case INSTANCE_METHOD -> CodeBlock.of("$L.$L()", arguments, name);
    };
  }
}
