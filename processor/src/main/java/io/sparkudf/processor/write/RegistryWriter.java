package io.sparkudf.processor.write;

import static java.util.stream.Collectors.groupingBy;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeSpec;
import io.sparkudf.processor.model.Companion;
import io.sparkudf.processor.model.Helper;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** Writes {@code Udfs}, which only forwards to the companions. */
public final class RegistryWriter {
  private RegistryWriter() {}

  public static String source(
      ClassName name, List<Companion> companions, Predicate<ClassName> exists) {
    TypeSpec.Builder type =
        Boilerplate.holder(name, "Every Spark function of this module.", companions);
    Map<String, Long> namesakes =
        companions.stream().collect(groupingBy(c -> c.name().simpleName(), Collectors.counting()));
    for (Companion companion : companions) {
      // A parameter would obscure the first word of the name by which we call the companion.
      boolean qualified = namesakes.getOrDefault(companion.name().simpleName(), 1L) > 1;
      String firstWord =
          qualified
              ? companion.name().canonicalName().split("\\.", -1)[0]
              : companion.name().simpleName();
      UnaryOperator<String> rename =
          parameter -> parameter.equals(firstWord) ? parameter + "$" : parameter;
      for (Helper helper : companion.helpers()) {
        CodeBlock arguments =
            Boilerplate.list(
                helper.arguments().stream().map(Helper.Argument::name).map(rename).toList());
        type.addMethod(
            Boilerplate.declare(helper, rename)
                .addStatement(
                    "$L$T.$L($L)",
                    helper.registers() ? "" : "return ",
                    companion.name(),
                    helper.name(),
                    arguments)
                .build());
      }
    }
    return Boilerplate.source(name, type.build(), exists);
  }
}
