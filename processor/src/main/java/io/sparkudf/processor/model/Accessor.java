package io.sparkudf.processor.model;

import com.palantir.javapoet.CodeBlock;

/** The member through which generated code reads or sets a property. */
public record Accessor(String name, Kind kind) {
  public enum Kind {
    FIELD,
    METHOD,
    /** A setter whose result is the object, or the builder, to go on with. */
    CHAINED_METHOD
  }

  public CodeBlock read(String target) {
    return CodeBlock.of(kind == Kind.FIELD ? "$L.$L" : "$L.$L()", target, name);
  }

  public CodeBlock assign(String target, CodeBlock value) {
    return CodeBlock.of(
        switch (kind) {
          case FIELD -> "$1L.$2L = $3L";
          case METHOD -> "$1L.$2L($3L)";
          case CHAINED_METHOD -> "$1L = $1L.$2L($3L)";
        },
        target,
        name,
        value);
  }
}
