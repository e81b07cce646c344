package io.sparkudf.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import io.sparkudf.processor.model.Names;
import io.sparkudf.processor.model.Parameter;
import io.sparkudf.processor.model.Udf;
import java.util.List;
import javax.lang.model.element.Modifier;

/** Writes the class that describes one annotated method to the runtime, and calls it. */
final class MethodWriter {
  private final Udf udf;
  private final ConversionWriter conversions;

  MethodWriter(Udf udf, ConversionWriter conversions) {
    this.udf = udf;
    this.conversions = conversions;
  }

  TypeSpec write(ClassName name) {
    TypeSpec.Builder type =
        TypeSpec.classBuilder(name)
            .addModifiers(Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
            .superclass(Names.METHOD)
            .addField(
                FieldSpec.builder(Names.METHOD, "INSTANCE", Modifier.STATIC, Modifier.FINAL)
                    .initializer("new $T()", name)
                    .build())
            .addMethod(
                Boilerplate.override("describe", Modifier.PROTECTED, Names.SIGNATURE)
                    .addStatement("return $L", signature())
                    .build());
    if (udf.setUp() != null) {
      type.addMethod(setUp(udf.setUp()));
    }
    return type.addMethod(call()).build();
  }

  private CodeBlock signature() {
    Udf.Options options = udf.options();
    CodeBlock.Builder code =
        CodeBlock.builder()
            .add(
                "new $T($T.class, $S,$W$L)",
                Names.SIGNATURE,
                udf.owner(),
                options.name(),
                conversions.conversion(udf.result()));
    if (!options.aliases().isEmpty()) {
      code.add(
          "\n.withAliases($L)",
          options.aliases().stream()
              .map(alias -> CodeBlock.of("$S", alias))
              .collect(CodeBlock.joining(",$W")));
    }
    if (udf.setUp() != null) {
      code.add("\n.withSetUp($L)", members(udf.constants()));
    }
    if (!udf.columns().isEmpty()) {
      code.add("\n.withColumns($L)", members(udf.columns()));
    }
    if (!udf.javadoc().description().isEmpty()) {
      code.add("\n.withDoc($S)", udf.javadoc().plainText());
    }
    if (!options.deterministic()) {
      code.add("\n.nondeterministic()");
    }
    if (options.tryVariant()) {
      code.add("\n.withTryVariant()");
    }
    if (options.cacheSize() > 0) {
      code.add("\n.withCacheSize($L)", options.cacheSize());
    }
    return code.build();
  }

  private CodeBlock members(List<Parameter> parameters) {
    CodeBlock members =
        parameters.stream()
            .map(p -> conversions.member(p.name(), p.type(), p.skipsNull()))
            .collect(CodeBlock.joining(",\n"));
    return parameters.size() > 1 ? CodeBlock.of("$>$>\n$L$<$<", members) : members;
  }

  private MethodSpec setUp(Udf.SetUp setUp) {
    CodeBlock arguments = arguments(setUp.constants());
    return Boilerplate.override("setUp", Modifier.PROTECTED, ClassName.OBJECT)
        .addParameter(Names.VALUES, "args")
        .addException(Throwable.class)
        .addStatement(
            setUp.curried()
                ? CodeBlock.of("return $T.$L($L)", udf.owner(), udf.methodName(), arguments)
                : CodeBlock.of("return new $T($L)", udf.owner(), arguments))
        .build();
  }

  private MethodSpec call() {
    Udf.SetUp setUp = udf.setUp();
    CodeBlock call =
        setUp == null
            ? CodeBlock.of("$T.$L($L)", udf.owner(), udf.methodName(), arguments(udf.columns()))
            : CodeBlock.of(
                "(($T) target).$L($L)", setUp.target(), setUp.call(), arguments(udf.columns()));
    return Boilerplate.override("call", Modifier.PUBLIC, ClassName.OBJECT)
        .addParameter(Object.class, "target")
        .addParameter(Names.VALUES, "args")
        .addException(Throwable.class)
        .addStatement(
            udf.result().javaType().isPrimitive() ? "return args.result($L)" : "return $L", call)
        .build();
  }

  private static CodeBlock arguments(List<Parameter> parameters) {
    return ConversionWriter.arguments(parameters.stream().map(Parameter::type).toList());
  }
}
