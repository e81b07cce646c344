package io.sparkudf.processor.write;

import com.google.common.collect.Lists;
import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import io.sparkudf.processor.model.Form;
import io.sparkudf.processor.model.JavaNames;
import io.sparkudf.processor.model.Names;
import io.sparkudf.processor.model.Parameter;
import io.sparkudf.processor.model.SqlType;
import io.sparkudf.processor.model.Udf;
import io.sparkudf.processor.model.Variables;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;

/** Writes what the bodies of all kinds of function have in common. */
final class BodyWriter {
  private final Udf udf;
  private final Conversions conversions;

  /** For each column, the local variable that holds its argument. */
  private final List<String> variables;

  private final Variables names = new Variables();

  BodyWriter(Udf udf, Conversions conversions) {
    this.udf = udf;
    this.conversions = conversions;
    // A variable would obscure a class or a package of its name.
    Stream.of(
            "in",
            "out",
            "target",
            "instance",
            "cursors",
            "java",
            "io",
            "org",
            udf.owner().canonicalName().split("\\.", -1)[0],
            udf.owner().topLevelClassName().simpleName())
        .distinct()
        .forEach(names::take);

    this.variables =
        udf.columns().stream()
            .map(
                column ->
                    names.take(
                        Character.isUpperCase(column.name().charAt(0))
                            ? "_" + column.name()
                            : column.name()))
            .toList();
  }

  /** Returns a name for a parameter that none of the arguments' variables has. */
  String freeName(String wanted) {
    return names.take(wanted);
  }

  /** Returns a body with its instance, its signature and its set-up. */
  TypeSpec.Builder start(ClassName name, ClassName superclass) {
    TypeSpec.Builder type =
        TypeSpec.classBuilder(name)
            .addModifiers(Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
            .addTypeVariables(udf.variables())
            .superclass(superclass)
            .addField(
                FieldSpec.builder(name, "INSTANCE", Modifier.STATIC, Modifier.FINAL)
                    .initializer("new $T()", name)
                    .build())
            .addMethod(
                Boilerplate.override("describe", Modifier.PROTECTED, Names.SIGNATURE)
                    .addStatement(
                        "return $L",
                        new SignatureWriter(udf, conversions.descriptions()).expression())
                    .build());
    List<SqlType> constants = typesOf(udf.constants());
    if (!constants.isEmpty()
        && constants.stream().noneMatch(constant -> constant.form() == Form.JAVA_ONLY)) {
      type.addMethod(readConstants(constants));
    }
    long required = IntStream.range(0, udf.fewestArguments()).filter(udf::isConstant).count();
    if (required < constants.size()) {
      type.addMethod(readDefault(constants, (int) required));
    }
    new RecipeWriter(conversions.methods()).method(constants).ifPresent(type::addMethod);
    return udf.setUp() == null ? type : type.addMethod(setUp(udf.setUp()));
  }

  /**
   * Declares a variable for each argument in {@code in}, or runs a statement if NULL skips the
   * call.
   */
  CodeBlock readArguments(String whenSkipped) {
    CodeBlock.Builder code = CodeBlock.builder();
    List<SqlType> columns = typesOf(udf.columns());
    conversions.nullRule().prevents(columns).ifPresent(test -> code.add(test.then(whenSkipped)));
    for (int i = 0; i < columns.size(); i++) {
      code.addStatement(
          "$T $L = $L",
          columns.get(i).javaType(),
          variables.get(i),
          conversions.reads().member(columns.get(i), "in", i));
    }
    NullRule.preventsOnceRead(columns, variables::get)
        .ifPresent(test -> code.add(test.then(whenSkipped)));
    return code.build();
  }

  /**
   * Returns the variables that {@link #readArguments} declares, in the order of the method's
   * parameters.
   */
  CodeBlock arguments() {
    return Boilerplate.list(
        "$L",
        udf.declaredColumns().stream()
            .map(column -> variables.get(indexOf(column, udf.columns()))));
  }

  private static int indexOf(Parameter parameter, List<Parameter> parameters) {
    return Lists.transform(parameters, Parameter::name).indexOf(parameter.name());
  }

  /**
   * Returns a statement that is made of the user's call, with the set-up's instance held meanwhile.
   */
  CodeBlock call(CodeBlock arguments, UnaryOperator<CodeBlock> statement) {
    Udf.SetUp setUp = udf.setUp();
    CodeBlock.Builder code = CodeBlock.builder();
    if (setUp == null) {
      return code.addStatement(
              statement.apply(CodeBlock.of("$T.$L($L)", udf.owner(), udf.methodName(), arguments)))
          .build();
    }
    return code.addStatement("$1T instance = ($1T) target.acquire()", setUp.target())
        .beginControlFlow("try")
        .addStatement(statement.apply(CodeBlock.of("instance.$L($L)", setUp.call(), arguments)))
        .nextControlFlow("finally")
        .addStatement("target.release()")
        .endControlFlow()
        .build();
  }

  /**
   * Calls the method with {@link #arguments}. A {@code try_} form also marks what the method
   * throws, to tell it from Spark's failures.
   */
  CodeBlock callMarkingFailures(UnaryOperator<CodeBlock> statement) {
    CodeBlock call = call(arguments(), statement);
    if (!udf.options().tryVariant()) {
      return call;
    }
    String thrown = freeName("thrown");
    return CodeBlock.builder()
        .beginControlFlow("try")
        .add(call)
        .nextControlFlow("catch ($T $L)", Exception.class, thrown)
        .addStatement("throw new $T($L)", Names.BODY.peerClass("MethodFailure"), thrown)
        .endControlFlow()
        .build();
  }

  private MethodSpec readConstants(List<SqlType> constants) {
    MethodSpec.Builder method =
        Boilerplate.override("readConstants", Modifier.PUBLIC, ArrayTypeName.of(Object.class))
            .addParameter(Names.IN, "in");
    conversions
        .nullRule()
        .prevents(constants)
        .ifPresent(test -> method.addCode(test.then("return null")));
    CodeBlock values =
        IntStream.range(0, constants.size())
            .mapToObj(i -> conversions.reads().member(constants.get(i), "in", i))
            .collect(CodeBlock.joining(",$W"));
    CodeBlock array = CodeBlock.of("new $T[] {$L}", Object.class, values);
    NullRule.preventsOnceRead(constants, i -> "values[" + i + "]")
        .ifPresentOrElse(
            test ->
                method
                    .addStatement("$T[] values = $L", Object.class, array)
                    .addStatement("return $L ? null : values", test.code()),
            () -> method.addStatement("return $L", array));
    return method.build();
  }

  private MethodSpec readDefault(List<SqlType> constants, int first) {
    MethodSpec.Builder method =
        Boilerplate.override("readDefault", Modifier.PUBLIC, ClassName.OBJECT)
            .addParameter(int.class, "constant")
            .addParameter(Names.IN, "in")
            .addException(Throwable.class);
    for (int i = first; i < constants.size(); i++) {
      method
          .beginControlFlow("if (constant == $L)", i)
          .addStatement("return $L", conversions.reads().member(constants.get(i), "in", 0))
          .endControlFlow();
    }
    return method.addStatement("return super.readDefault(constant, in)").build();
  }

  private MethodSpec setUp(Udf.SetUp setUp) {
    CodeBlock arguments =
        setUp.constants().stream()
            .map(each -> constant(each.type(), indexOf(each, udf.constants())))
            .collect(CodeBlock.joining(",$W"));
    return Boilerplate.override("setUp", Modifier.PUBLIC, ClassName.OBJECT)
        .addParameter(Object[].class, "constants")
        .addException(Throwable.class)
        .addStatement(
            setUp.isStaticFactory()
                ? CodeBlock.of("return $T.$L($L)", udf.owner(), udf.methodName(), arguments)
                : CodeBlock.of("return new $T($L)", udf.owner(), arguments))
        .build();
  }

  /** A null from Java is an empty optional, as a NULL from SQL is. */
  private static CodeBlock constant(SqlType type, int index) {
    return type.isOptional()
        ? CodeBlock.of(
            "($1T) (constants[$2L] != null ? constants[$2L] : (Object) $3T.empty())",
            type.javaType(),
            index,
            JavaNames.erased(type.javaType()))
        : CodeBlock.of("($T) constants[$L]", type.javaType(), index);
  }

  private static List<SqlType> typesOf(List<Parameter> parameters) {
    return parameters.stream().map(Parameter::type).toList();
  }
}
