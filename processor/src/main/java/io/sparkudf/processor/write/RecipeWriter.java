package io.sparkudf.processor.write;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.MethodSpec;
import io.sparkudf.processor.model.Form;
import io.sparkudf.processor.model.JavaNames;
import io.sparkudf.processor.model.Names;
import io.sparkudf.processor.model.SqlType;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import javax.lang.model.element.Modifier;

/** Writes the code by which a constant from Java travels as the SQL side of its adapters. */
final class RecipeWriter {
  private static final ClassName RECIPE = Names.PLACE.peerClass("Recipe");

  private final SharedMethods methods;

  RecipeWriter(SharedMethods methods) {
    this.methods = methods;
  }

  /** Returns the body's {@code recipeFor}, if the constants hold a type with adapters both ways. */
  Optional<MethodSpec> method(List<SqlType> constants) {
    // At run time, two uses of one generic class cannot be told apart.
    List<SqlType> adapted =
        constants.stream()
            .flatMap(SqlType::withInnerTypes)
            .filter(RecipeWriter::hasAdaptersBothWays)
            .collect(
                groupingBy(type -> JavaNames.erased(type.javaType()), LinkedHashMap::new, toList()))
            .values()
            .stream()
            .filter(uses -> uses.stream().map(SqlType::javaType).distinct().count() == 1)
            .map(uses -> uses.get(0))
            .toList();
    if (adapted.isEmpty()) {
      return Optional.empty();
    }
    MethodSpec.Builder method =
        Boilerplate.override("recipeFor", Modifier.PUBLIC, RECIPE)
            .addParameter(Object.class, "object")
            .addException(Throwable.class);
    method.addStatement(
        "$T<?> type = $T.narrowestOf(object, $L)",
        Class.class,
        RECIPE,
        Boilerplate.list(
            "$T.class", adapted.stream().map(type -> JavaNames.erased(type.javaType()))));
    for (SqlType type : adapted) {
      method
          .beginControlFlow("if (type == $T.class)", JavaNames.erased(type.javaType()))
          .addStatement("$1T value = ($1T) object", type.javaType())
          .addStatement(
              "return $L($L)", recipeOf(type), requireNonNull(type.adapter().reverseCall()))
          .endControlFlow();
    }
    return Optional.of(method.addStatement("return null").build());
  }

  private static boolean hasAdaptersBothWays(SqlType type) {
    return type.form() == Form.ADAPTED && type.adapter().reverseCall() != null;
  }

  private String recipeOf(SqlType type) {
    boolean nullable = !type.part(0).javaType().isPrimitive();
    return methods.nameOf(
        "recipeOf",
        type,
        method ->
            method
                .returns(RECIPE)
                .addParameter(type.part(0).javaType(), "value")
                .addStatement(
                    "return () -> $L$L",
                    nullable ? "value == null ? null : " : "",
                    type.adapter().call()));
  }
}
