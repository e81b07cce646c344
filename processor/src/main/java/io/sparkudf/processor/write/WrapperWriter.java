package io.sparkudf.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import com.palantir.javapoet.TypeVariableName;
import io.sparkudf.processor.check.HelperPlan;
import io.sparkudf.processor.model.Family;
import io.sparkudf.processor.model.Names;
import io.sparkudf.processor.model.Parameter;
import io.sparkudf.processor.model.Udf;
import io.sparkudf.processor.model.Variables;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;

/**
 * Writes a function's {@code UDFn}, and the public wrapper that gives it its type arguments. Were
 * the wrapper to declare {@code call} itself, a wrong value would fail in a bridge method's cast,
 * without our message.
 */
final class WrapperWriter {
  private final Udf udf;
  private final ClassName body;
  private final ClassName generic;
  private final ClassName wrapper;
  private final FunctionClasses functionClasses;
  private final int arity;

  WrapperWriter(
      Udf udf,
      ClassName body,
      ClassName generic,
      ClassName wrapper,
      FunctionClasses functionClasses) {
    this.udf = udf;
    this.body = body;
    this.generic = generic;
    this.wrapper = wrapper;
    this.functionClasses = functionClasses;
    this.arity = udf.isWide() ? 1 : udf.columns().size();
  }

  /** Returns the body's method that makes the {@code UDFn}. */
  MethodSpec newUdf() {
    return Boilerplate.override("newUdf", Modifier.PUBLIC, ClassName.OBJECT)
        .addParameter(Names.WRAPPER_CALL, "call")
        .addStatement("return new $T(call)", generic)
        .build();
  }

  /**
   * Returns a scalar function's body with its {@code newUdf}, its {@code UDFn}, and its wrapper if
   * it has one.
   */
  List<TypeSpec> typesWith(TypeSpec.Builder scalarBody) {
    TypeSpec complete = scalarBody.addMethod(newUdf()).build();
    // Registered by hand, a non-deterministic function would silently become deterministic.
    // A generic result has no type until analysis.
    return udf.options().deterministic() && !udf.result().contains(Family.VARIABLE)
        ? List.of(complete, genericUdf(), publicWrapper())
        : List.of(complete, genericUdf());
  }

  /** Returns the names of the {@code UDFn}'s parameters, which obscure nothing that it uses. */
  private List<String> parameterNames() {
    if (udf.isWide()) {
      return List.of("packedArguments");
    }
    Variables names = new Variables();
    names.take("call");
    names.take(body.simpleName());
    return udf.columns().stream().map(column -> names.take(column.name())).toList();
  }

  TypeSpec genericUdf() {
    List<TypeVariableName> variables =
        Stream.concat(IntStream.rangeClosed(1, arity).mapToObj(i -> "A" + i), Stream.of("R"))
            .map(TypeVariableName::get)
            .toList();
    MethodSpec.Builder call = Boilerplate.override("call", Modifier.PUBLIC, variables.get(arity));
    List<String> values = parameterNames();
    IntStream.range(0, arity).forEach(i -> call.addParameter(variables.get(i), values.get(i)));
    if (ScalarWriter.takesValuesItself(udf)) {
      call.addStatement(
          "return (R) $T.INSTANCE.call($L)",
          body,
          Boilerplate.list("$L", Stream.concat(Stream.of("call.steps()"), values.stream())));
    } else {
      call.addStatement("return (R) call.steps().apply($L)", Boilerplate.list(values));
    }
    return TypeSpec.classBuilder(generic)
        .addModifiers(Modifier.STATIC)
        .addTypeVariables(variables)
        .addSuperinterface(
            ParameterizedTypeName.get(
                Names.udfInterface(arity), variables.toArray(TypeName[]::new)))
        .addField(Names.WRAPPER_CALL, "call", Modifier.PRIVATE, Modifier.FINAL)
        .addMethod(
            MethodSpec.constructorBuilder()
                .addParameter(Names.WRAPPER_CALL, "call")
                .addStatement("this.call = call")
                .build())
        .addMethod(call.build())
        .build();
  }

  private TypeSpec publicWrapper() {
    Stream<TypeName> parameters =
        udf.isWide()
            ? Stream.of(ClassName.OBJECT)
            : udf.columns().stream().map(column -> column.type().family().wrapperParameter());
    TypeName[] typeArguments =
        Stream.concat(parameters, Stream.of(udf.result().family().wrapperResult()))
            .toArray(TypeName[]::new);
    MethodSpec.Builder constructor = MethodSpec.constructorBuilder().addModifiers(Modifier.PUBLIC);
    CodeBlock function = CodeBlock.of("$T.of($T.INSTANCE)", Names.FUNCTION_REF, body);
    CodeBlock.Builder withConstants = function.toBuilder();
    Variables variables = HelperPlan.parameterNames();
    variables.take(body.simpleName());
    for (Parameter constant : udf.constants()) {
      String variable = variables.take(constant.name());
      constructor.addParameter(constant.type().javaType(), variable);
      withConstants.add("$Z.constant($L)", variable);
    }
    CodeBlock setReturnType =
        CodeBlock.builder().addStatement("RETURN_TYPE = $L.returnType()", function).build();
    return functionClasses
        .start(udf.options().name(), wrapper, setReturnType)
        .addJavadoc(
            "{@code $L} for {@code spark.udf().register(name, wrapper, RETURN_TYPE)}.\n",
            udf.options().name())
        .addJavadoc(packing())
        .superclass(ParameterizedTypeName.get(generic, typeArguments))
        .addSuperinterface(ParameterizedTypeName.get(Names.udfInterface(arity), typeArguments))
        .addField(Names.DATA_TYPE, "RETURN_TYPE", Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
        .addMethod(
            constructor.addStatement("super($L.forWrapper())", withConstants.build()).build())
        .build();
  }

  private String packing() {
    if (udf.isWide()) {
      return "It takes its "
          + udf.columns().size()
          + " arguments packed, in order, in one struct or array.\n";
    }
    return udf.varargs() ? "It takes its varargs packed in one struct or array.\n" : "";
  }
}
