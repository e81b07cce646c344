package io.sparkudf.processor.write;

import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import io.sparkudf.processor.model.AggregateKind;
import io.sparkudf.processor.model.Format1Field;
import io.sparkudf.processor.model.JavaNames;
import io.sparkudf.processor.model.Names;
import io.sparkudf.processor.model.SqlType;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;
import java.util.List;
import javax.lang.model.element.Modifier;

/** Writes what the runtime cannot find out about an aggregate's state, or not fast enough. */
final class StateWriter {
  private static final ClassName ADAPTER = Names.PLACE.peerClass("StateAdapter");
  private static final ClassName FORMAT1_FIELDS = Names.PLACE.peerClass("Format1Fields");

  /** The class, with its type variables. */
  private final TypeName group;

  private final AggregateKind state;
  private final Conversions conversions;

  StateWriter(TypeName group, AggregateKind state, Conversions conversions) {
    this.group = group;
    this.state = state;
    this.conversions = conversions;
  }

  void addTo(TypeSpec.Builder body) {
    if (!state.primitives().isEmpty()) {
      addPrimitiveAccessors(body);
    }
    if (!state.adapters().isEmpty()) {
      body.addMethod(adapters());
    }
    if (!state.format1().isEmpty()) {
      body.addMethod(describeState())
          .addMethod(
              Boilerplate.override("fingerprint", Modifier.PUBLIC, TypeName.LONG)
                  .addStatement(
                      "return 0x$LL", Long.toHexString(Format1Field.fingerprint(state.format1())))
                  .build())
          .addMethod(readState());
    }
  }

  private MethodSpec adapters() {
    return Boilerplate.override(
            "adapters",
            Modifier.PUBLIC,
            ParameterizedTypeName.get(ClassName.get(List.class), ADAPTER))
        .addStatement(
            "return $T.asList($L)",
            Arrays.class,
            state.adapters().stream().map(StateWriter::adapter).collect(CodeBlock.joining(",")))
        .build();
  }

  private static CodeBlock adapter(AggregateKind.Adapter adapter) {
    TypeName erased = JavaNames.erased(adapter.type());
    if (adapter instanceof AggregateKind.Methods methods) {
      // With a box for a primitive, Java could pick an overload that is no adapter.
      CodeBlock fromStored =
          methods.storedAs().isPrimitive()
              ? CodeBlock.of(
                  "box -> { $T value = box; return $L; }", methods.storedAs(), methods.fromStored())
              : CodeBlock.of("value -> $L", methods.fromStored());
      TypeName stored = methods.storedAs().box();
      return CodeBlock.of(
          "\n$T.<$T, $T>of($T.class, $T.class,$Wvalue -> $L,$W$L)",
          ADAPTER,
          adapter.type(),
          stored,
          erased,
          JavaNames.erased(stored),
          methods.toStored(),
          fromStored);
    }
    return CodeBlock.of(
        "\n$T.userDefined($T.class, $L)",
        ADAPTER,
        erased,
        ((AggregateKind.UserDefined) adapter).expression());
  }

  private MethodSpec describeState() {
    CodeBlock members =
        state.format1().stream()
            .map(
                field ->
                    CodeBlock.of(
                        "\n$T.of($S, $L)",
                        Names.MEMBER,
                        field.name(),
                        conversions.descriptions().of(field.stored())))
            .collect(CodeBlock.joining(","));
    return Boilerplate.override("describeState", Modifier.PUBLIC, Names.VALUE_TYPE)
        .addStatement("return $T.structOf($L)", Names.VALUE_TYPE, members)
        .build();
  }

  private MethodSpec readState() {
    MethodSpec.Builder method =
        Boilerplate.override("readState", Modifier.PUBLIC, TypeName.VOID)
            .addParameter(Names.IN, "in")
            .addParameter(FORMAT1_FIELDS, "fields")
            .addException(Throwable.class);
    for (int i = 0; i < state.format1().size(); i++) {
      Format1Field field = state.format1().get(i);
      SqlType assigned = field.assigned();
      SqlType refilled = field.refilled();
      if (refilled != null) {
        method
            .beginControlFlow(
                "if (!in.isNull($L)$L)",
                i,
                assigned == null
                    ? ""
                    : CodeBlock.of(" && fields.keepsItsContainer($S)", field.name()))
            .addStatement(
                "fields.refill($S, $L)",
                field.name(),
                conversions.reads().member(refilled.nonNull(), "in", i))
            .nextControlFlow("else");
      }
      method.addStatement(
          "fields.assign($S, $L)",
          field.name(),
          assigned == null ? "null" : conversions.reads().member(assigned, "in", i));
      if (refilled != null) {
        method.endControlFlow();
      }
    }
    return method.build();
  }

  private void addPrimitiveAccessors(TypeSpec.Builder body) {
    MethodSpec.Builder get =
        Boilerplate.override("get", Modifier.PUBLIC, TypeName.LONG)
            .addParameter(Object.class, "instance")
            .addParameter(int.class, "field");
    MethodSpec.Builder set =
        Boilerplate.override("set", Modifier.PUBLIC, TypeName.VOID)
            .addParameter(Object.class, "instance")
            .addParameter(int.class, "field")
            .addParameter(long.class, "word");
    // A method handle declares that it throws Throwable.
    boolean hasHandles = !state.primitives().stream().allMatch(AggregateKind.Primitive::isVisible);
    List<MethodSpec.Builder> catching = hasHandles ? List.of(get, set) : List.of();
    catching.forEach(method -> method.beginControlFlow("try"));
    for (int i = 0; i < state.primitives().size(); i++) {
      AggregateKind.Primitive field = state.primitives().get(i);
      CodeBlock value = fromBits(field.type());
      CodeBlock read = CodeBlock.of("(($T) instance).$L", group, field.name());
      CodeBlock write = CodeBlock.of("$L = $L", read, value);
      if (!field.isVisible()) {
        // The JIT turns a constant handle into an access to the field.
        body.addField(handle("GETTER_" + i, "getter", field))
            .addField(handle("SETTER_" + i, "setter", field));
        read = CodeBlock.of("($T) GETTER_$L.invokeExact(instance)", field.type(), i);
        write = CodeBlock.of("SETTER_$L.invokeExact(instance, $L)", i, value);
      }
      // Spark's generated code passes a constant, so the JIT removes the tests.
      get.beginControlFlow("if (field == $L)", i)
          .addStatement("return $L", toBits(field.type(), read))
          .endControlFlow();
      set.beginControlFlow("if (field == $L)", i).addStatement(write).endControlFlow();
    }
    for (MethodSpec.Builder method : catching) {
      method
          .nextControlFlow("catch ($T e)", Throwable.class)
          .addStatement("throw new $T(e)", AssertionError.class)
          .endControlFlow();
    }
    String fields =
        state.primitives().stream()
            .map(field -> field.name() + ":" + field.type())
            .collect(joining(","));
    body.addMethod(
            Boilerplate.override("fields", Modifier.PUBLIC, ClassName.get(String.class))
                .addStatement("return $S", fields)
                .build())
        .addMethod(get.addStatement("throw new $T()", IndexOutOfBoundsException.class).build())
        .addMethod(set.build());
  }

  private FieldSpec handle(String name, String factory, AggregateKind.Primitive field) {
    return FieldSpec.builder(
            MethodHandle.class, name, Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
        .initializer(
            "$L($T.class, $S, $T.class)",
            factory,
            JavaNames.erased(group),
            field.name(),
            field.type())
        .build();
  }

  private static CodeBlock fromBits(TypeName type) {
    return switch (type.toString()) {
      case "long" -> CodeBlock.of("word");
      case "boolean" -> CodeBlock.of("word != 0");
      case "double" -> CodeBlock.of("$T.longBitsToDouble(word)", Double.class);
      case "float" -> CodeBlock.of("$T.intBitsToFloat((int) word)", Float.class);
      default -> CodeBlock.of("($T) word", type);
    };
  }

  private static CodeBlock toBits(TypeName type, CodeBlock value) {
    return switch (type.toString()) {
      case "boolean" -> CodeBlock.of("$L ? 1 : 0", value);
      case "double" -> CodeBlock.of("$T.doubleToRawLongBits($L)", Double.class, value);
      case "float" -> CodeBlock.of("$T.floatToRawIntBits($L)", Float.class, value);
      default -> value;
    };
  }
}
