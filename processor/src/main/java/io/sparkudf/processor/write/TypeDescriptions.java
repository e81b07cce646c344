package io.sparkudf.processor.write;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import io.sparkudf.processor.model.Default;
import io.sparkudf.processor.model.Detail;
import io.sparkudf.processor.model.JavaNames;
import io.sparkudf.processor.model.Names;
import io.sparkudf.processor.model.Parameter;
import io.sparkudf.processor.model.SqlType;
import org.jspecify.annotations.Nullable;

/** Writes the expressions that tell the runtime what SQL must know of a type. */
final class TypeDescriptions {
  private final SharedMethods methods;

  TypeDescriptions(SharedMethods methods) {
    this.methods = methods;
  }

  CodeBlock parameter(Parameter parameter) {
    return CodeBlock.of(
        "$T.$L($S, $L)$L",
        Names.MEMBER,
        parameter.type().isOptional() ? "optional" : "of",
        parameter.name(),
        of(parameter.type()),
        orElse(parameter.whenAbsent()));
  }

  CodeBlock of(SqlType type) {
    CodeBlock description =
        switch (type.form()) {
          case SCALAR ->
              type.detail() instanceof Detail.Decimal decimal
                  ? factory("decimal", CodeBlock.of("$L, $L", decimal.precision(), decimal.scale()))
                  : factory("of", CodeBlock.of("$T.class", JavaNames.erased(type.javaType())));
          case USER_DEFINED -> factory("userDefined", type.userDefined().newInstance());
          case JAVA_ONLY ->
              factory("javaOnly", CodeBlock.of("$S", JavaNames.word(type.javaType())));
          case VARIABLE ->
              factory(
                  "variable",
                  CodeBlock.of(
                      "$S, $T.class",
                      type.javaType().toString(),
                      JavaNames.erased(type.javaType())));
          case OPTIONAL -> of(type.part(0));
          case ADAPTED -> CodeBlock.of("$L.adapted()", of(type.part(0)));
          case ARRAY, COLLECTION -> factory("arrayOf", of(type.part(0)));
          case MAP -> factory("mapOf", CodeBlock.of("$L, $L", of(type.part(0)), of(type.part(1))));
          case STRUCT ->
              CodeBlock.of(
                  "$L()", methods.nameOf("describe", type, method -> struct(type, method)));
        };
    return type.refusesNull() && !type.javaType().isPrimitive()
        ? CodeBlock.of("$L.nonNull()", description)
        : description;
  }

  private static CodeBlock orElse(@Nullable Default value) {
    return value == null
        ? CodeBlock.of("")
        : CodeBlock.of(".orElse($L)", Literals.of(value.text()));
  }

  private static CodeBlock factory(String name, CodeBlock arguments) {
    return CodeBlock.of("$T.$L($L)", Names.VALUE_TYPE, name, arguments);
  }

  private void struct(SqlType type, MethodSpec.Builder method) {
    CodeBlock fields =
        type.fields().stream()
            .map(
                field ->
                    CodeBlock.of(
                        "\n$T.of($L, $L)$L",
                        Names.MEMBER,
                        Literals.of(field.sqlName()),
                        of(field.type()),
                        orElse(field.whenAbsent())))
            .collect(CodeBlock.joining(","));

    method.returns(Names.VALUE_TYPE).addStatement("return $L", factory("structOf", fields));
  }
}
