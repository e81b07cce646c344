package io.sparkudf.processor.write;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import io.sparkudf.processor.model.BatchKind;
import io.sparkudf.processor.model.Names;
import io.sparkudf.processor.model.Udf;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import javax.lang.model.element.Modifier;

/** Writes the classes of a function that has a {@code batchSize} or a {@code concurrency}. */
final class BatchWriter {
  private static final TypeName ROW = ArrayTypeName.of(Object.class);

  private final Udf udf;
  private final BatchKind kind;
  private final Conversions conversions;
  private final BodyWriter common;

  private BatchWriter(Udf udf, Conversions conversions) {
    this.udf = udf;
    this.kind = (BatchKind) udf.kind();
    this.conversions = conversions;
    this.common = new BodyWriter(udf, conversions);
  }

  static List<TypeSpec> types(
      Udf udf, Conversions conversions, ClassName body, WrapperWriter wrappers) {
    return wrappers.typesWith(new BatchWriter(udf, conversions).body(body));
  }

  private TypeSpec.Builder body(ClassName name) {
    TypeSpec.Builder type = common.start(name, Names.BATCH_BODY);
    if (kind.batchSize() > 0) {
      type.addMethod(getter("batchSize", TypeName.INT, kind.batchSize()));
    }
    if (kind.concurrency() > 0) {
      type.addMethod(getter("concurrency", TypeName.INT, kind.concurrency()));
    }
    if (kind.isAsynchronous()) {
      type.addMethod(getter("isAsynchronous", TypeName.BOOLEAN, true));
    }
    return type.addMethod(read()).addMethod(call()).addMethod(write());
  }

  private static MethodSpec getter(String name, TypeName type, Object value) {
    return Boilerplate.override(name, Modifier.PUBLIC, type)
        .addStatement("return $L", value)
        .build();
  }

  private MethodSpec read() {
    return Boilerplate.override("read", Modifier.PUBLIC, ROW)
        .addParameter(Names.IN, "in")
        .addException(Throwable.class)
        .addCode(common.readArguments("return null"))
        .addStatement("return new $T {$L}", ROW, common.arguments())
        .build();
  }

  private MethodSpec call() {
    MethodSpec.Builder method =
        Boilerplate.override("call", Modifier.PUBLIC, ClassName.OBJECT)
            .addParameter(Names.TARGET, "target")
            .addParameter(ParameterizedTypeName.get(ClassName.get(List.class), ROW), "rows")
            .addException(Throwable.class);
    CodeBlock arguments = kind.batchSize() > 0 ? gatherColumns(method) : takeOnlyRow(method);
    return method.addCode(common.call(arguments, call -> CodeBlock.of("return $L", call))).build();
  }

  private CodeBlock takeOnlyRow(MethodSpec.Builder method) {
    method.addStatement("$T row = rows.get(0)", ROW);
    return IntStream.range(0, udf.declaredColumns().size())
        .mapToObj(this::argument)
        .collect(CodeBlock.joining(",$W"));
  }

  private CodeBlock gatherColumns(MethodSpec.Builder method) {
    List<String> names = new ArrayList<>();
    CodeBlock.Builder fill = CodeBlock.builder();
    for (int i = 0; i < udf.declaredColumns().size(); i++) {
      TypeName element = udf.declaredColumns().get(i).type().javaType();
      String name = "column" + (i + 1);
      names.add(name);
      if (kind.columnLists().get(i) == BatchKind.Sequence.LIST) {
        method.addStatement(
            "$T<$T> $L = new $T<>(rows.size())", List.class, element, name, ArrayList.class);
        fill.addStatement("$L.add($L)", name, argument(i));
      } else {
        method.addStatement("$T[] $L = $L", element, name, Reads.newArray(element, "rows.size()"));
        fill.addStatement("$L[i] = $L", name, argument(i));
      }
    }
    method
        .beginControlFlow("for (int i = 0; i < rows.size(); i++)")
        .addStatement("$T row = rows.get(i)", ROW)
        .addCode(fill.build())
        .endControlFlow();
    return Boilerplate.list(names);
  }

  private CodeBlock argument(int index) {
    return CodeBlock.of("($T) row[$L]", udf.declaredColumns().get(index).type().javaType(), index);
  }

  private MethodSpec write() {
    TypeName type = udf.result().javaType();
    CodeBlock result =
        type.isPrimitive() && kind.batchSize() > 0
            ? CodeBlock.of("(($T[]) results)[index]", type)
            : CodeBlock.of("($T) (($T) results)[index]", type, ROW);
    return Boilerplate.override("write", Modifier.PUBLIC, TypeName.VOID)
        .addParameter(Names.OUT, "out")
        .addParameter(Object.class, "results")
        .addParameter(int.class, "index")
        .addException(Throwable.class)
        .addStatement("$T result = $L", type, result)
        .addStatement(conversions.writes().value(udf.result(), "out", CodeBlock.of("result")))
        .build();
  }
}
