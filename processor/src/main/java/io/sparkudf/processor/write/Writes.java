package io.sparkudf.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.WildcardTypeName;
import io.sparkudf.processor.model.Form;
import io.sparkudf.processor.model.JavaNames;
import io.sparkudf.processor.model.Names;
import io.sparkudf.processor.model.SqlType;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** Writes the code that writes Java values to a cursor. */
final class Writes {
  private final SharedMethods methods;

  Writes(SharedMethods methods) {
    this.methods = methods;
  }

  /**
   * Returns a statement that evaluates an expression once and writes its value, which may be null.
   */
  CodeBlock value(SqlType type, String cursor, CodeBlock value) {
    return switch (type.form()) {
      case SCALAR, VARIABLE, JAVA_ONLY -> CursorMethods.put(type.javaType(), cursor, value);
      case USER_DEFINED -> CodeBlock.of("$L.put($L)", cursor, value);
      case OPTIONAL -> call(type, cursor, value, this::optional);
      case ADAPTED -> call(type, cursor, value, this::adapted);
      case ARRAY ->
          type.isArrayOfPrimitives()
              ? CodeBlock.of("$L.putPrimitives($L)", cursor, value)
              : call(type, cursor, value, this::elements);
      case COLLECTION -> call(type, cursor, value, this::elements);
      case MAP -> call(type, cursor, value, this::map);
      case STRUCT -> call(type, cursor, value, this::struct);
    };
  }

  private CodeBlock call(
      SqlType type,
      String cursor,
      CodeBlock value,
      BiConsumer<SqlType, MethodSpec.Builder> writer) {
    TypeName declared = type.exactType();
    String name =
        methods.nameOf(
            "write",
            type,
            method -> {
              declare(method, declared)
                  .beginControlFlow("if (value == null)")
                  .addStatement("out.putNull()")
                  .addStatement("return")
                  .endControlFlow();
              writer.accept(type, method);
            });
    return declared.equals(type.javaType())
        ? CodeBlock.of("$L($L, $L)", name, cursor, value)
        : CodeBlock.of("$L($L, ($T) $L)", name, cursor, declared, value);
  }

  private static MethodSpec.Builder declare(MethodSpec.Builder method, TypeName value) {
    return method
        .addParameter(Names.OUT, "out")
        .addParameter(value, "value")
        .addException(Throwable.class);
  }

  private void optional(SqlType type, MethodSpec.Builder method) {
    CodeBlock content =
        type.javaType() instanceof ClassName
            ? CodeBlock.of(
                "value.isPresent() ? value.getAs$L() : null",
                JavaNames.word(type.part(0).javaType().unbox()))
            : CodeBlock.of("value.orElse(null)");
    method.addStatement(value(type.part(0), "out", content));
  }

  private void adapted(SqlType type, MethodSpec.Builder method) {
    method
        .addStatement("$T converted", type.part(0).javaType())
        .addStatement("$T place = out.place()", Names.PLACE)
        .beginControlFlow("try")
        .addStatement("converted = $L", type.adapter().call())
        .nextControlFlow("catch ($T e)", Throwable.class)
        .addStatement("throw place.threw(e)")
        .endControlFlow()
        .addStatement(value(type.part(0), "out", CodeBlock.of("converted")));
  }

  private void elements(SqlType type, MethodSpec.Builder method) {
    boolean hasSize = !JavaNames.erased(type.javaType()).equals(ClassName.get(Iterable.class));
    String size = type.form() == Form.ARRAY ? "value.length" : hasSize ? "value.size()" : "0";
    method
        .addStatement("$T elements = out.startArray($L)", Names.OUT, size)
        .beginControlFlow("for ($T element : value)", type.part(0).javaType())
        .addStatement(value(type.part(0), "elements", CodeBlock.of("element")))
        .endControlFlow()
        .addStatement("out.end(elements)");
  }

  private void map(SqlType type, MethodSpec.Builder method) {
    TypeName entry =
        ParameterizedTypeName.get(
            ClassName.get(Map.Entry.class),
            WildcardTypeName.subtypeOf(type.part(0).javaType()),
            WildcardTypeName.subtypeOf(type.part(1).javaType()));
    method
        .addStatement("$T entries = out.startMap(value)", Names.OUT)
        .beginControlFlow("for ($T entry : value.entrySet())", entry)
        .addStatement(value(type.part(0), "entries", CodeBlock.of("entry.getKey()")))
        .addStatement(value(type.part(1), "entries", CodeBlock.of("entry.getValue()")))
        .endControlFlow()
        .addStatement("out.end(entries)");
  }

  private void struct(SqlType type, MethodSpec.Builder method) {
    method.addStatement("$T fields = out.startStruct()", Names.OUT);
    List<List<Integer>> runs = SharedMethods.runsOf(type.fields().size());
    for (List<Integer> run : runs) {
      if (runs.size() == 1) {
        fields(type, run, "fields", method);
      } else {

        method.addStatement(
            "$L(fields, value)",
            methods.add(
                "writeSomeFields",
                part -> fields(type, run, "out", declare(part, type.exactType()))));
      }
    }
    method.addStatement("out.end(fields)");
  }

  private void fields(SqlType type, List<Integer> run, String cursor, MethodSpec.Builder method) {
    run.stream()
        .map(type.fields()::get)
        .forEach(
            field ->
                method.addStatement(value(field.type(), cursor, field.reader().read("value"))));
  }
}
