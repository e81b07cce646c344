package io.sparkudf.processor.write;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import io.sparkudf.processor.model.AggregateKind;
import io.sparkudf.processor.model.Names;
import io.sparkudf.processor.model.Udf;
import java.util.List;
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
                name,
                state.primitives().isEmpty()
                    ? Names.AGGREGATE_BODY
                    : Names.PRIMITIVE_AGGREGATE_BODY)
            .addMethod(
                step("add")
                    .addParameter(Names.IN, "in")
                    .addCode(common.readArguments("return"))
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
                    .build());
    new StateWriter(group, state, conversions).addTo(type);
    return type.build();
  }

  private static MethodSpec.Builder step(String name) {
    return Boilerplate.override(name, Modifier.PUBLIC, TypeName.VOID)
        .addParameter(Object.class, "instance")
        .addException(Throwable.class);
  }
}
