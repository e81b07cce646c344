package io.sparkudf.processor.write;

import com.palantir.javapoet.CodeBlock;
import io.sparkudf.processor.model.Names;
import io.sparkudf.processor.model.Udf;
import io.sparkudf.processor.model.Variables;

/** Writes the code by which a {@code try_} form tells its method's exceptions from Spark's. */
final class MethodFailures {
  private MethodFailures() {}

  /** The statements that call the method, with what they throw marked as the method's. */
  static CodeBlock marked(Udf udf, CodeBlock call) {
    if (!udf.options().tryVariant()) {
      return call;
    }
    Variables names = new Variables();
    udf.columns().forEach(column -> names.take(column.name()));
    String thrown = names.take("thrown");
    return CodeBlock.builder()
        .beginControlFlow("try")
        .add(call)
        .nextControlFlow("catch ($T $L)", Exception.class, thrown)
        .addStatement("throw new $T($L)", Names.BODY.peerClass("MethodFailure"), thrown)
        .endControlFlow()
        .build();
  }
}
