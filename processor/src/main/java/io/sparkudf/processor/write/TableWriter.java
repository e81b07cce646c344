package io.sparkudf.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import io.sparkudf.processor.model.Names;
import io.sparkudf.processor.model.SqlType;
import io.sparkudf.processor.model.Udf;
import java.util.List;
import javax.lang.model.element.Modifier;

/**
 * Writes the classes of a table function: its body, and the {@code UDFn} of its portable helper.
 */
final class TableWriter {
  private TableWriter() {}

  static List<TypeSpec> types(
      Udf udf, Conversions conversions, ClassName body, WrapperWriter wrappers) {
    BodyWriter common = new BodyWriter(udf, conversions);
    MethodSpec open =
        Boilerplate.override("open", Modifier.PUBLIC, ClassName.OBJECT)
            .addParameter(Names.TARGET, "target")
            .addParameter(Names.IN, "in")
            .addException(Throwable.class)
            .addCode(common.readArguments("return null"))
            .addCode(common.callMarkingFailures(call -> CodeBlock.of("return $L", call)))
            .build();
    SqlType row = udf.result().part(0);
    MethodSpec writeRow =
        Boilerplate.override("writeRow", Modifier.PUBLIC, TypeName.VOID)
            .addParameter(Object.class, "row")
            .addParameter(Names.OUT, "out")
            .addException(Throwable.class)
            .addStatement(
                conversions.writes().value(row, "out", CodeBlock.of("($T) row", row.javaType())))
            .build();
    return List.of(
        common
            .start(body, Names.TABLE_BODY)
            .addMethod(open)
            .addMethod(writeRow)
            .addMethod(wrappers.newUdf())
            .build(),
        wrappers.genericUdf());
  }
}
