package io.sparkudf.processor.write;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.CodeBlock;
import io.sparkudf.processor.model.Names;
import io.sparkudf.processor.model.Parameter;
import io.sparkudf.processor.model.Udf;
import java.util.List;
import java.util.stream.IntStream;

/** Writes the expression that builds a function's {@code Signature} for the runtime. */
final class SignatureWriter {
  private final Udf udf;
  private final TypeDescriptions descriptions;

  SignatureWriter(Udf udf, TypeDescriptions descriptions) {
    this.udf = udf;
    this.descriptions = descriptions;
  }

  CodeBlock expression() {
    Udf.Options options = udf.options();
    CodeBlock.Builder code =
        CodeBlock.builder()
            .add(
                "$T.builder($T.class, $S,$W$L)",
                Names.SIGNATURE,
                udf.owner(),
                options.name(),
                descriptions.of(udf.result()));
    if (!options.aliases().isEmpty()) {
      code.add("\n.aliases($L)", Boilerplate.list("$S", options.aliases().stream()));
    }
    if (!udf.constants().isEmpty()) {
      code.add("\n.constants($L)", members(udf.constants()));
    }
    if (!udf.columns().isEmpty()) {
      code.add("\n.columns($L)", members(udf.columns()));
    }
    if (!IntStream.range(0, udf.constants().size()).allMatch(udf::isConstant)) {
      IntStream positions = IntStream.range(0, udf.parameters().size()).filter(udf::isConstant);
      code.add("\n.constantsAt($L)", Boilerplate.list("$L", positions.boxed()));
    }
    if (udf.varargs()) {
      code.add("\n.varargs()");
    }
    if (!udf.javadoc().description().isEmpty()) {
      code.add("\n.doc($L)", Literals.of(udf.javadoc().plainText()));
    }
    if (!options.deterministic()) {
      code.add("\n.nondeterministic()");
    }
    if (options.tryVariant()) {
      code.add("\n.tryVariant()");
    }
    if (options.badRows() != null) {
      code.add("\n.badRows($L)", Boilerplate.list("$T.class", options.badRows().stream()));
    }
    if (options.pure()) {
      code.add("\n.pure()");
    }
    if (options.cacheSize() > 0) {
      code.add("\n.cacheSize($L)", options.cacheSize());
    }
    if (options.shared()) {
      // The methods of one class share its instance.
      boolean isStaticFactory = requireNonNull(udf.setUp()).isStaticFactory();
      code.add(
          isStaticFactory
              ? CodeBlock.of("\n.shared(getClass())")
              : CodeBlock.of("\n.shared($T.class)", udf.owner()));
    }
    return code.add("\n.build()").build();
  }

  private CodeBlock members(List<Parameter> parameters) {
    CodeBlock members =
        parameters.stream().map(descriptions::parameter).collect(CodeBlock.joining(",\n"));
    return parameters.size() > 1 ? CodeBlock.of("$>$>\n$L$<$<", members) : members;
  }
}
