package io.sparkudf.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.NameAllocator;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import io.sparkudf.processor.check.HelperPlan;
import io.sparkudf.processor.model.Names;
import io.sparkudf.processor.model.Parameter;
import io.sparkudf.processor.model.Udf;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Modifier;

/** Writes a function's public {@code UDFn}. */
final class WrapperWriter {
  private WrapperWriter() {}

  static TypeSpec write(Udf udf, ClassName name, ClassName method) {
    List<TypeName> types = new ArrayList<>();
    if (udf.isWide()) {
      types.add(ClassName.OBJECT);
    } else {
      udf.columns().forEach(column -> types.add(column.type().family().wrapperParameter()));
    }
    int arity = types.size();
    types.add(udf.result().family().wrapperResult());
    TypeName[] typeArguments = types.toArray(TypeName[]::new);

    MethodSpec.Builder constructor = MethodSpec.constructorBuilder().addModifiers(Modifier.PUBLIC);
    CodeBlock.Builder function =
        CodeBlock.builder().add("$T.of($T.INSTANCE)", Names.FUNCTION_REF, method);
    NameAllocator variables = HelperPlan.parameterNames();
    for (Parameter constant : udf.constants()) {
      String variable = variables.newName(constant.name());
      constructor.addParameter(constant.type().javaType(), variable);
      function.add("$Z.constant($L)", variable);
    }
    return TypeSpec.classBuilder(name)
        .addJavadoc(
            "{@code $L} for {@code spark.udf().register(name, wrapper, RETURN_TYPE)}.\n",
            udf.options().name())
        .addJavadoc(packing(udf))
        .addModifiers(Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
        .superclass(
            ParameterizedTypeName.get(Names.WRAPPERS.nestedClass("Of" + arity), typeArguments))
        .addSuperinterface(ParameterizedTypeName.get(Names.udfInterface(arity), typeArguments))
        .addField(
            FieldSpec.builder(
                    Names.DATA_TYPE,
                    "RETURN_TYPE",
                    Modifier.PUBLIC,
                    Modifier.STATIC,
                    Modifier.FINAL)
                .initializer("returnType($T.INSTANCE)", method)
                .build())
        .addMethod(constructor.addStatement("super($L.forWrapper())", function.build()).build())
        .build();
  }

  private static String packing(Udf udf) {
    if (udf.isWide()) {
      return "It takes its "
          + udf.columns().size()
          + " arguments packed, in order, in one struct or array.\n";
    }
    return udf.varargs() ? "It takes its varargs packed in one struct or array.\n" : "";
  }
}
