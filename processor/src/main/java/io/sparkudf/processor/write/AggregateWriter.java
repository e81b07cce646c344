package io.sparkudf.processor.write;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import io.sparkudf.processor.model.AggregateKind;
import io.sparkudf.processor.model.JavaNames;
import io.sparkudf.processor.model.Names;
import io.sparkudf.processor.model.SqlType;
import io.sparkudf.processor.model.Udf;
import java.util.List;
import java.util.function.BiFunction;
import javax.lang.model.element.Modifier;

/** Writes the body of an aggregate function. */
final class AggregateWriter {
  private final Udf udf;

  /** The class, with its type variables. */
  private final TypeName group;

  private final AggregateKind state;
  private final Conversions conversions;

  private AggregateWriter(Udf udf, Conversions conversions) {
    this.udf = udf;
    this.group = requireNonNull(udf.setUp()).target();
    this.state = (AggregateKind) udf.kind();
    this.conversions = conversions;
  }

  /** An aggregate has no {@code UDFn}. */
  static List<TypeSpec> types(
      Udf udf, Conversions conversions, ClassName body, WrapperWriter unused) {
    return List.of(new AggregateWriter(udf, conversions).body(body));
  }

  private TypeSpec body(ClassName name) {
    BodyWriter common = new BodyWriter(udf, conversions);
    TypeSpec.Builder type =
        common
            .start(
                name, state.isPrimitive() ? Names.PRIMITIVE_AGGREGATE_BODY : Names.AGGREGATE_BODY)
            .addMethod(
                step("add")
                    .addParameter(Names.IN, "in")
                    .addCode(common.readArguments(CodeBlock.of("return;\n")))
                    .addStatement("(($T) instance).add($L)", group, common.arguments())
                    .build())
            .addMethod(
                step("merge")
                    .addParameter(Object.class, "other")
                    .addStatement("(($1T) instance).merge(($1T) other)", group)
                    .build())
            .addMethod(
                step("result")
                    .addParameter(Names.OUT, "out")
                    .addStatement(
                        conversions
                            .writes()
                            .value(
                                udf.result(),
                                "out",
                                CodeBlock.of("(($T) instance).result()", group)))
                    .build())
            .addMethod(describeState())
            .addMethod(
                Boilerplate.override("fingerprint", Modifier.PUBLIC, TypeName.LONG)
                    .addStatement("return 0x$LL", Long.toHexString(state.fingerprint()))
                    .build())
            .addMethod(
                forEachField(
                    step("writeState")
                        .addParameter(Object.class, "empty")
                        .addParameter(Names.OUT, "out"),
                    this::write))
            .addMethod(
                forEachField(
                    step("readState")
                        .addParameter(Object.class, "empty")
                        .addParameter(Names.IN, "in")
                        .addParameter(Names.REFILLS, "refills"),
                    this::read));
    return (state.isPrimitive() ? type.addMethods(wordMethods()) : type).build();
  }

  private static MethodSpec.Builder onInstance(String name) {
    return Boilerplate.override(name, Modifier.PUBLIC, TypeName.VOID)
        .addParameter(Object.class, "instance");
  }

  private static MethodSpec.Builder step(String name) {
    return onInstance(name).addException(Throwable.class);
  }

  private MethodSpec describeState() {
    CodeBlock members =
        state.fields().stream()
            .map(
                field ->
                    CodeBlock.of(
                        "\n$T.of($S, $L)",
                        Names.MEMBER,
                        field.name(),
                        conversions.descriptions().of(field.read())))
            .collect(CodeBlock.joining(","));
    return Boilerplate.override("describeState", Modifier.PUBLIC, Names.VALUE_TYPE)
        .addStatement("return $T.structOf($L)", Names.VALUE_TYPE, members)
        .build();
  }

  /** A method with some code for each field, in which the instance is {@code group}. */
  private MethodSpec forEachField(
      MethodSpec.Builder method, BiFunction<AggregateKind.Field, Integer, CodeBlock> code) {
    method.addStatement("$1T group = ($1T) instance", group);
    for (int i = 0; i < state.fields().size(); i++) {
      method.addCode(code.apply(state.fields().get(i), i));
    }
    return method.build();
  }

  private CodeBlock write(AggregateKind.Field field, int index) {
    CodeBlock value = CodeBlock.of("group.$L", field.name());
    SqlType refilled = field.refilled();
    if (refilled != null && field.assigned() != null) {
      value =
          CodeBlock.of(
              "$T.restorable($L, $L, $L)", Names.STORABLE, value, initial(field), classOf(field));
    } else if (refilled != null && !(refilled.javaType() instanceof ArrayTypeName)) {
      value = CodeBlock.of("$T.refillable($L, $L)", Names.STORABLE, value, initial(field));
    }
    return statement(conversions.writes().value(field.written(), "out", value));
  }

  private CodeBlock initial(AggregateKind.Field field) {
    return CodeBlock.of("(($T) empty).$L", group, field.name());
  }

  private static CodeBlock classOf(AggregateKind.Field field) {
    return CodeBlock.of("$T.class", JavaNames.erased(field.written().javaType()));
  }

  private CodeBlock read(AggregateKind.Field field, int index) {
    SqlType assigned = field.assigned();
    CodeBlock assign =
        statement(
            CodeBlock.of(
                "group.$L = $L",
                field.name(),
                assigned == null ? "null" : conversions.reads().member(assigned, "in", index)));
    SqlType refilled = field.refilled();
    if (refilled == null) {
      return assign;
    }
    CodeBlock.Builder code =
        CodeBlock.builder()
            .beginControlFlow(
                "if (!in.isNull($L)$L)",
                index,
                assigned == null
                    ? ""
                    : CodeBlock.of(
                        " && !$T.isReplaceable(group.$L, $L)",
                        Names.STORABLE,
                        field.name(),
                        classOf(field)))
            .addStatement(
                "refills.add($1S, $2L, group.$1L, $3L, $4L)",
                field.name(),
                field.isFinal(),
                initial(field),
                conversions.reads().member(refilled.nonNull(), "in", index));
    return (field.isFinal() ? code : code.nextControlFlow("else").add(assign))
        .endControlFlow()
        .build();
  }

  private List<MethodSpec> wordMethods() {
    MethodSpec.Builder get =
        Boilerplate.override("get", Modifier.PUBLIC, TypeName.LONG)
            .addParameter(Object.class, "instance")
            .addParameter(int.class, "field");
    MethodSpec.Builder set =
        onInstance("set").addParameter(int.class, "field").addParameter(long.class, "word");
    return List.of(
        Boilerplate.override("isReusable", Modifier.PUBLIC, TypeName.BOOLEAN)
            .addStatement("return $L", !state.hasTransientFields())
            .build(),
        forEachField(
                get,
                (field, index) ->
                    ifField(
                        index,
                        CodeBlock.of(
                            "return $L",
                            toWord(field.written().javaType(), "group." + field.name()))))
            .toBuilder()
            .addStatement("throw new $T()", IndexOutOfBoundsException.class)
            .build(),
        forEachField(
            set,
            (field, index) ->
                ifField(
                    index,
                    CodeBlock.of(
                        "group.$L = $L",
                        field.name(),
                        fromWord(field.written().javaType(), "word")))));
  }

  /** Spark's generated code passes a constant, so the JIT removes the tests. */
  private static CodeBlock ifField(int index, CodeBlock statement) {
    return CodeBlock.builder()
        .beginControlFlow("if (field == $L)", index)
        .addStatement(statement)
        .endControlFlow()
        .build();
  }

  private static CodeBlock fromWord(TypeName type, String word) {
    return switch (type.toString()) {
      case "long" -> CodeBlock.of("$L", word);
      case "boolean" -> CodeBlock.of("$L != 0", word);
      case "double" -> CodeBlock.of("$T.longBitsToDouble($L)", Double.class, word);
      case "float" -> CodeBlock.of("$T.intBitsToFloat((int) $L)", Float.class, word);
      default -> CodeBlock.of("($T) $L", type, word);
    };
  }

  private static CodeBlock toWord(TypeName type, String value) {
    return switch (type.toString()) {
      case "boolean" -> CodeBlock.of("$L ? 1 : 0", value);
      case "double" -> CodeBlock.of("$T.doubleToRawLongBits($L)", Double.class, value);
      case "float" -> CodeBlock.of("$T.floatToRawIntBits($L)", Float.class, value);
      default -> CodeBlock.of("$L", value);
    };
  }

  private static CodeBlock statement(CodeBlock code) {
    return CodeBlock.builder().addStatement(code).build();
  }
}
