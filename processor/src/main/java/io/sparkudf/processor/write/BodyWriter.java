package io.sparkudf.processor.write;

import static java.util.Objects.requireNonNull;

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

  BodyWriter(Udf udf, Conversions conversions) {
    this.udf = udf;
    this.conversions = conversions;
    // A variable would obscure a class or a package of its name.
    Variables names = new Variables();
    Stream.of(
            "in",
            "out",
            "target",
            "instance",
            "cursors",
            "others",
            "java",
            "io",
            "org",
            udf.owner().canonicalName().split("\\.", -1)[0],
            udf.owner().topLevelClassName().simpleName())
        .distinct()
        .forEach(names::take);
    WrapperWriter.values(Math.max(2, udf.columns().size())).forEach(names::take);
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

  /** A body with its instance, its signature and its set-up. */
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
                    .addStatement("return $L", signature())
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
    new Recipes(conversions.methods()).method(constants).ifPresent(type::addMethod);
    return udf.setUp() == null ? type : type.addMethod(setUp(udf.setUp()));
  }

  /** Declares a variable for each argument in {@code in}; or runs statements, if NULL says so. */
  CodeBlock readArguments(CodeBlock whenSkipped) {
    CodeBlock.Builder code = CodeBlock.builder();
    List<SqlType> columns = typesOf(udf.columns());
    conversions
        .nullRule()
        .prevents(columns)
        .ifPresent(
            test -> code.beginControlFlow("if ($L)", test).add(whenSkipped).endControlFlow());
    for (int i = 0; i < columns.size(); i++) {
      code.addStatement(
          "$T $L = $L",
          columns.get(i).javaType(),
          variables.get(i),
          conversions.reads().member(columns.get(i), "in", i));
    }
    NullRule.preventsOnceRead(columns, variables::get)
        .ifPresent(
            test -> code.beginControlFlow("if ($L)", test).add(whenSkipped).endControlFlow());
    return code.build();
  }

  /**
   * The variables that {@link #readArguments} declares, in the order of the method's parameters.
   */
  CodeBlock arguments() {
    return RegistryWriter.list(
        udf.declaredColumns().stream()
            .map(column -> variables.get(indexOf(column, udf.columns())))
            .toList());
  }

  private static int indexOf(Parameter parameter, List<Parameter> parameters) {
    return Lists.transform(parameters, Parameter::name).indexOf(parameter.name());
  }

  /** A statement that is made of the user's call, with the set-up's instance held meanwhile. */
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

  private CodeBlock signature() {
    Udf.Options options = udf.options();
    CodeBlock.Builder code =
        CodeBlock.builder()
            .add(
                "$T.builder($T.class, $S,$W$L)",
                Names.SIGNATURE,
                udf.owner(),
                options.name(),
                conversions.descriptions().of(udf.result()));
    if (!options.aliases().isEmpty()) {
      code.add(
          "\n.aliases($L)",
          options.aliases().stream()
              .map(alias -> CodeBlock.of("$S", alias))
              .collect(CodeBlock.joining(",$W")));
    }
    if (!udf.constants().isEmpty()) {
      code.add("\n.constants($L)", members(udf.constants()));
    }
    if (!udf.columns().isEmpty()) {
      code.add("\n.columns($L)", members(udf.columns()));
    }
    if (!IntStream.range(0, udf.constants().size()).allMatch(udf::isConstant)) {
      code.add(
          "\n.constantsAt($L)",
          RegistryWriter.list(
              IntStream.range(0, udf.parameters().size())
                  .filter(udf::isConstant)
                  .mapToObj(String::valueOf)
                  .toList()));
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
      code.add(
          "\n.badRows($L)",
          options.badRows().stream()
              .map(exception -> CodeBlock.of("$T.class", exception))
              .collect(CodeBlock.joining(",$W")));
    }
    if (options.pure()) {
      code.add("\n.pure()");
    }
    if (options.cacheSize() > 0) {
      code.add("\n.cacheSize($L)", options.cacheSize());
    }
    if (options.shared()) {
      // The methods of one class share its instance.
      boolean curried = requireNonNull(udf.setUp()).curried();
      code.add(
          curried
              ? CodeBlock.of("\n.shared(getClass())")
              : CodeBlock.of("\n.shared($T.class)", udf.owner()));
    }
    return code.add("\n.build()").build();
  }

  private CodeBlock members(List<Parameter> parameters) {
    CodeBlock members =
        parameters.stream()
            .map(conversions.descriptions()::parameter)
            .collect(CodeBlock.joining(",\n"));
    return parameters.size() > 1 ? CodeBlock.of("$>$>\n$L$<$<", members) : members;
  }

  private MethodSpec readConstants(List<SqlType> constants) {
    MethodSpec.Builder method =
        Boilerplate.override("readConstants", Modifier.PUBLIC, ArrayTypeName.of(Object.class))
            .addParameter(Names.IN, "in");
    conversions
        .nullRule()
        .prevents(constants)
        .ifPresent(
            test ->
                method
                    .beginControlFlow("if ($L)", test)
                    .addStatement("return null")
                    .endControlFlow());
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
                    .addStatement("return $L ? null : values", test),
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
            setUp.curried()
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
