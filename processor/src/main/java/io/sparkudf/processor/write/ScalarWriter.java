package io.sparkudf.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import io.sparkudf.processor.model.FunctionKind;
import io.sparkudf.processor.model.JavaNames;
import io.sparkudf.processor.model.Names;
import io.sparkudf.processor.model.Udf;
import java.util.List;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;

/** Writes the classes of a scalar function: its body, its {@code UDFn} and its public wrapper. */
final class ScalarWriter {
  private final Udf udf;
  private final Conversions conversions;
  private final BodyWriter common;

  private ScalarWriter(Udf udf, Conversions conversions) {
    this.udf = udf;
    this.conversions = conversions;
    this.common = new BodyWriter(udf, conversions);
  }

  static List<TypeSpec> types(
      Udf udf, Conversions conversions, ClassName body, WrapperWriter wrappers) {
    return wrappers.typesWith(new ScalarWriter(udf, conversions).body(body));
  }

  /**
   * Returns whether nothing, such as a cache or a pack, stands between a {@code UDFn} and its body.
   */
  static boolean takesValuesItself(Udf udf) {
    return udf.kind() instanceof FunctionKind.Scalar
        && !udf.isWide()
        && !udf.varargs()
        && udf.options().cacheSize() == 0;
  }

  private TypeSpec.Builder body(ClassName name) {
    TypeSpec.Builder type = common.start(name, Names.SCALAR_BODY);
    CodeBlock steps = steps();
    type.addMethod(invoke(steps));
    return takesValuesItself(udf) ? type.addMethod(call(steps)) : type;
  }

  private MethodSpec invoke(CodeBlock steps) {
    String first = common.freeName("first");
    String second = common.freeName("second");
    String rest = common.freeName("rest");
    return Boilerplate.override("invoke", Modifier.PUBLIC, ClassName.OBJECT)
        .addParameter(Names.CURSORS, "cursors")
        .addParameter(Object.class, first)
        .addParameter(Object.class, second)
        .addParameter(Object[].class, rest)
        .addException(Throwable.class)
        .addStatement("$T in = cursors.arguments($L, $L, $L)", Names.IN, first, second, rest)
        .addCode(steps)
        .build();
  }

  /**
   * Writes the same steps for a {@code UDFn}. Escape analysis removes a cursor only where the JIT
   * has seen one class of cursor, so each path has a method of its own.
   */
  private MethodSpec call(CodeBlock steps) {
    List<String> values =
        udf.columns().stream()
            .map(column -> common.freeName(JavaNames.lowerCamel("raw_" + column.name())))
            .toList();
    MethodSpec.Builder method =
        MethodSpec.methodBuilder("call")
            .returns(Object.class)
            .addParameter(Names.WRAPPER_CALL.nestedClass("Steps"), "cursors");
    values.forEach(value -> method.addParameter(Object.class, value));
    return method
        .beginControlFlow("try")
        .addStatement("$T in = cursors.cursorOver($L)", Names.IN, Boilerplate.list(values))
        .addCode(steps)
        .nextControlFlow("catch ($T e)", Throwable.class)
        .addStatement(
            "return cursors.failed($L)",
            Boilerplate.list("$L", Stream.concat(Stream.of("e"), values.stream())))
        .endControlFlow()
        .build();
  }

  /** Reads the arguments from {@code in}, calls the method and writes its result. */
  private CodeBlock steps() {
    CodeBlock.Builder code =
        CodeBlock.builder()
            .add(common.readArguments("return null"))
            .addStatement("$T out = cursors.newResult()", Names.OUT);
    if (udf.setUp() != null) {
      code.addStatement("$T target = cursors.target()", Names.TARGET);
    }
    return code.add(
            common.callMarkingFailures(
                call -> conversions.writes().value(udf.result(), "out", call)))
        .addStatement("return cursors.valueOf(out)")
        .build();
  }
}
