package io.sparkudf.processor.write;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import io.sparkudf.processor.model.Accessor;
import io.sparkudf.processor.model.Construction;
import io.sparkudf.processor.model.Detail;
import io.sparkudf.processor.model.Form;
import io.sparkudf.processor.model.JavaNames;
import io.sparkudf.processor.model.Names;
import io.sparkudf.processor.model.SqlType;
import io.sparkudf.processor.model.Struct;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;

/** Writes the code that reads Java values from a cursor, once the {@link NullRule} has passed. */
final class Reads {
  private final SharedMethods methods;

  Reads(SharedMethods methods) {
    this.methods = methods;
  }

  /** Returns an expression of exactly the Java type, so that no overload of the user's steps in. */
  CodeBlock member(SqlType type, String cursor, Object index) {
    if (type.refusesNull()) {
      return present(type, cursor, index);
    }
    CodeBlock whenNull = type.isOptional() ? empty(type) : CodeBlock.of("null");
    return CodeBlock.of(
        "$L.isNull($L) ? $L : $L", cursor, index, whenNull, present(type, cursor, index));
  }

  private static CodeBlock empty(SqlType optional) {
    return optional.javaType() instanceof ClassName ofPrimitive
        ? CodeBlock.of("$T.empty()", ofPrimitive)
        : CodeBlock.of("$T.<$T>empty()", Optional.class, optional.part(0).javaType());
  }

  /** Returns an expression for a member that is not NULL. */
  private CodeBlock present(SqlType type, String cursor, Object index) {
    return switch (type.form()) {
      case SCALAR, VARIABLE, JAVA_ONLY -> CursorMethods.get(type.javaType(), cursor, index);
      case USER_DEFINED -> CursorMethods.getObject(type.javaType(), cursor, index);
      case ADAPTED -> CodeBlock.of("$L($L, $L)", method(type, this::adapted), cursor, index);
      case OPTIONAL ->
          type.javaType() instanceof ClassName ofPrimitive
              ? CodeBlock.of(
                  "$T.of($L)",
                  ofPrimitive,
                  CursorMethods.get(type.part(0).javaType().unbox(), cursor, index))
              : CodeBlock.of(
                  "$T.<$T>ofNullable($L)",
                  Optional.class,
                  type.part(0).javaType(),
                  present(type.part(0), cursor, index));
      case ARRAY ->
          type.isArrayOfPrimitives()
              ? CodeBlock.of("$L.getArray($L).<$T>toPrimitives()", cursor, index, type.javaType())
              : CodeBlock.of("$L($L.getArray($L))", method(type, this::array), cursor, index);
      case COLLECTION ->
          CodeBlock.of("$L($L.getArray($L))", method(type, this::collection), cursor, index);
      case MAP ->
          isTextMap(type)
              ? CodeBlock.of("$L.<$T>getTextMap($L)", cursor, type.part(1).javaType(), index)
              : CodeBlock.of(
                  "$1L($2L.getKeys($3L), $2L.getValues($3L))",
                  method(type, this::map),
                  cursor,
                  index);
      case STRUCT ->
          CodeBlock.of("$L($L.getStruct($L))", method(type, this::struct), cursor, index);
    };
  }

  private static boolean isTextMap(SqlType type) {
    return JavaNames.erased(type.javaType()).equals(ClassName.get(Map.class))
        && type.parts().stream().allMatch(part -> part.form() == Form.SCALAR)
        && type.part(0).javaType().equals(ClassName.get(String.class));
  }

  private String method(SqlType type, BiConsumer<SqlType, MethodSpec.Builder> writer) {

    return methods.nameOf(
        "read", type, method -> writer.accept(type, method.returns(type.exactType())));
  }

  private void adapted(SqlType type, MethodSpec.Builder method) {
    method
        .addParameter(Names.IN, "in")
        .addParameter(int.class, "index")
        .addStatement(
            "$T value = $L", type.part(0).javaType(), present(type.part(0), "in", "index"));
    if (type.part(0).form() == Form.ADAPTED) {
      method.beginControlFlow("if (value == null)").addStatement("return null").endControlFlow();
    }
    method
        .addStatement("$T place = in.place(index)", Names.PLACE)
        .beginControlFlow("try")
        .addStatement("return $L", type.adapter().call())
        .nextControlFlow("catch ($T e)", Throwable.class)
        .addStatement("throw place.threw(e)")
        .endControlFlow();
  }

  /** Fails the row before a class that cannot hold null throws. */
  private static CodeBlock refuseNulls(SqlType container, String cursor) {
    CodeBlock.Builder code = CodeBlock.builder();
    Detail.Implementation implementation = container.implementation();
    if (implementation.refusesNulls()) {
      code.beginControlFlow("if ($L.hasNull())", cursor)
          .addStatement("throw $L.place().holdsNull($S)", cursor, implementation.simpleName())
          .endControlFlow();
    }
    return code.build();
  }

  /** Returns an expression that makes an array, also one of arrays or of a generic type. */
  static CodeBlock newArray(TypeName element, String length) {
    TypeName innermost = JavaNames.erased(element);
    String dimensions = "";
    while (innermost instanceof ArrayTypeName nested) {
      innermost = nested.componentType();
      dimensions += "[]";
    }
    CodeBlock array = CodeBlock.of("new $T[$L]$L", innermost, length, dimensions);
    return JavaNames.variablesIn(element).isEmpty()
        ? array
        : CodeBlock.of("($T[]) $L", element, array);
  }

  private void array(SqlType type, MethodSpec.Builder method) {
    method
        .addParameter(Names.IN, "in")
        .addStatement(
            "$T elements = $L", type.javaType(), newArray(type.part(0).javaType(), "in.size()"))
        .beginControlFlow("for (int i = 0; i < elements.length; i++)")
        .addStatement("elements[i] = $L", member(type.part(0), "in", "i"))
        .endControlFlow()
        .addStatement("return elements");
  }

  private void collection(SqlType type, MethodSpec.Builder method) {
    method
        .addParameter(Names.IN, "in")
        .addCode(refuseNulls(type, "in"))
        .addStatement("int size = in.size()")
        .addStatement(
            "$1T<$2T> elements = $3L",
            JavaNames.erased(type.javaType()),
            type.part(0).javaType(),
            type.implementation().newInstance())
        .beginControlFlow("for (int i = 0; i < size; i++)")
        .addStatement("elements.add($L)", member(type.part(0), "in", "i"))
        .endControlFlow()
        .addStatement("return elements");
  }

  private void map(SqlType type, MethodSpec.Builder method) {
    method
        .addParameter(Names.IN, "keys")
        .addParameter(Names.IN, "values")
        .addCode(refuseNulls(type, "values"))
        .addStatement("int size = keys.size()")
        .addStatement(
            "$T<$T, $T> map = $L",
            JavaNames.erased(type.javaType()),
            type.part(0).javaType(),
            type.part(1).javaType(),
            type.implementation().newInstance())
        .beginControlFlow("for (int i = 0; i < size; i++)");
    // Unlike SQL's maps, one in an aggregate's state may have a null key.
    CodeBlock key = member(type.part(0), "keys", "i");
    if (type.part(0).form() == Form.ADAPTED) {
      method
          .addStatement("$T key = $L", type.part(0).javaType(), key)
          .beginControlFlow("if (key == null && !keys.isNull(i))")
          .addStatement("throw keys.place().holdsNull($S)", "map, as a key,")
          .endControlFlow();
      key = CodeBlock.of("key");
    }
    method
        .addStatement("map.put($L, $L)", key, member(type.part(1), "values", "i"))
        .endControlFlow()
        .beginControlFlow("if (map.size() < size)")
        .addStatement("throw keys.place().hasEqualKeys()")
        .endControlFlow()
        .addStatement("return map");
  }

  private void struct(SqlType type, MethodSpec.Builder method) {
    Construction construction = requireNonNull(type.struct()).construction();
    List<Struct.Field> fields = type.fields();
    CodeBlock start = construction.start(i -> member(fields.get(i).type(), "in", i));
    method
        .addParameter(Names.IN, "in")
        .addStatement("$T place = in.place()", Names.PLACE)
        .beginControlFlow("try");
    if (construction.finish() == null
        && fields.stream().allMatch(field -> field.writer() == null)) {
      method.addStatement("return $L", start);
    } else {
      method.addStatement("$T value = $L", construction.type(), start);
      List<List<Integer>> runs = SharedMethods.runsOf(fields.size());
      for (List<Integer> run : runs) {
        if (runs.size() == 1) {
          assign(fields, run, method);
        } else {
          method.addStatement(
              "value = $L(value, in)",
              methods.add("setSomeFields", part -> assignInParts(construction, fields, run, part)));
        }
      }
      CodeBlock built =
          construction.finish() == null
              ? CodeBlock.of("value")
              : CodeBlock.of("value.$L()", construction.finish());
      if (fields.stream().anyMatch(Struct.Field::isUnsetByNull)) {
        method.addStatement("$T built = $L", type.exactType(), built);
        refuseDefaults(fields, method);
        built = CodeBlock.of("built");
      }
      method.addStatement("return $L", built);
    }
    method
        .nextControlFlow("catch ($T e)", Throwable.class)
        .addStatement("throw place.threw(e)")
        .endControlFlow();
  }

  /** A property that was left unset may have a default, which must not stand in for a NULL. */
  private static void refuseDefaults(List<Struct.Field> fields, MethodSpec.Builder method) {
    for (int i = 0; i < fields.size(); i++) {
      Struct.Field field = fields.get(i);
      if (field.isUnsetByNull()) {
        method
            .beginControlFlow(
                "if (in.isNull($L) && $L.isPresent())", i, field.reader().read("built"))
            .addStatement("throw place.holdsNull($S)", "property " + field.sqlName())
            .endControlFlow();
      }
    }
  }

  private void assignInParts(
      Construction construction,
      List<Struct.Field> fields,
      List<Integer> run,
      MethodSpec.Builder method) {
    method
        .returns(construction.type())
        .addParameter(construction.type(), "value")
        .addParameter(Names.IN, "in")
        .addException(Throwable.class);
    assign(fields, run, method);
    method.addStatement("return value");
  }

  private void assign(List<Struct.Field> fields, List<Integer> run, MethodSpec.Builder method) {
    for (int i : run) {
      Struct.Field field = fields.get(i);
      Accessor writer = field.writer();
      if (writer != null && field.isUnsetByNull()) {
        method
            .beginControlFlow("if (!in.isNull($L))", i)
            .addStatement(writer.assign("value", present(field.type(), "in", i)))
            .endControlFlow();
      } else if (writer != null) {
        method.addStatement(writer.assign("value", member(field.type(), "in", i)));
      }
    }
  }
}
