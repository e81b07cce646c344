package io.sparkudf.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import io.sparkudf.processor.model.JavaNames;
import io.sparkudf.processor.model.Names;
import io.sparkudf.processor.model.SqlType;
import io.sparkudf.processor.model.Struct;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;

/** Writes the expressions that name conversions, and one class for each struct that they need. */
final class ConversionWriter {
  private final NestedNames names;
  private final Map<Struct, ClassName> structNames = new HashMap<>();
  private final List<TypeSpec> structClasses = new ArrayList<>();

  ConversionWriter(NestedNames names) {
    this.names = names;
  }

  List<TypeSpec> structClasses() {
    return structClasses;
  }

  CodeBlock conversion(SqlType type) {
    if (type.struct() != null) {
      return CodeBlock.of("$T.INSTANCE", classOf(type.struct()));
    }
    List<CodeBlock> arguments =
        Stream.concat(type.parts().stream().map(this::conversion), type.details().stream())
            .toList();
    return arguments.isEmpty()
        ? CodeBlock.of("$T.$L", Names.CONVERSIONS, type.conversion())
        : CodeBlock.of(
            "$T.$L($L)", Names.CONVERSIONS, type.conversion(), CodeBlock.join(arguments, ", "));
  }

  CodeBlock member(String name, SqlType type, boolean skipsNull) {
    boolean nonNull = skipsNull && !type.javaType().isPrimitive();
    return CodeBlock.of(
        "$T.$L($S, $L)", Names.MEMBER, nonNull ? "nonNull" : "of", name, conversion(type));
  }

  /**
   * Arguments from {@code args}, each of exactly its parameter's type, so that no overload steps
   * in.
   */
  static CodeBlock arguments(List<SqlType> types) {
    return IntStream.range(0, types.size())
        .mapToObj(i -> argument(types.get(i), i))
        .collect(CodeBlock.joining(",$W"));
  }

  private static CodeBlock argument(SqlType type, int index) {
    TypeName javaType = type.javaType();
    return javaType.isPrimitive()
        ? CodeBlock.of("args.get$L($L)", JavaNames.word(javaType), index)
        : CodeBlock.of("args.<$T>get($L)", javaType, index);
  }

  private ClassName classOf(Struct struct) {
    ClassName name = structNames.get(struct);
    if (name == null) {
      name =
          names.take(
              JavaNames.word(struct.javaType()) + (struct.isArgument() ? "Argument" : "Result"));
      structNames.put(struct, name);
      structClasses.add(structClass(struct, name));
    }
    return name;
  }

  private TypeSpec structClass(Struct struct, ClassName name) {
    CodeBlock fields =
        struct.fields().stream()
            .map(field -> member(field.sqlName(), field.type(), false))
            .collect(CodeBlock.joining(",\n"));
    return TypeSpec.classBuilder(name)
        .addModifiers(Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
        .superclass(ParameterizedTypeName.get(Names.STRUCT_CONVERSION, struct.javaType()))
        .addField(
            FieldSpec.builder(Names.CONVERSION, "INSTANCE", Modifier.STATIC, Modifier.FINAL)
                .initializer("new $T()", name)
                .build())
        .addMethod(MethodSpec.constructorBuilder().addStatement("super(\n$L)", fields).build())
        .addMethod(
            (struct.isArgument() ? build(struct) : takeApart(struct))
                .addException(Throwable.class)
                .build())
        .build();
  }

  private static MethodSpec.Builder build(Struct struct) {
    MethodSpec.Builder method =
        Boilerplate.override("build", Modifier.PROTECTED, struct.javaType())
            .addParameter(Names.VALUES, "args");
    List<Struct.Field> fields = struct.fields();
    if (struct.isRecord()) {
      return method.addStatement(
          "return new $T($L)",
          struct.javaType(),
          arguments(fields.stream().map(Struct.Field::type).toList()));
    }
    method.addStatement("$1T bean = new $1T()", struct.javaType());
    for (int i = 0; i < fields.size(); i++) {
      method.addStatement("bean.$L($L)", fields.get(i).setter(), argument(fields.get(i).type(), i));
    }
    return method.addStatement("return bean");
  }

  private static MethodSpec.Builder takeApart(Struct struct) {
    MethodSpec.Builder method =
        Boilerplate.override("takeApart", Modifier.PROTECTED, TypeName.VOID)
            .addParameter(struct.javaType(), "value")
            .addParameter(Names.FIELD_WRITER, "fields");
    for (int i = 0; i < struct.fields().size(); i++) {
      method.addStatement("fields.put($L, value.$L())", i, struct.fields().get(i).getter());
    }
    return method;
  }
}
