package io.sparkudf.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import io.sparkudf.processor.model.Names;
import io.sparkudf.processor.model.Premise;
import java.util.Map;
import java.util.Set;

/** Writes the checks that the classes at run time are still those that the processor read. */
final class ClassChecks {
  private ClassChecks() {}

  /** The statements of a static initialiser. Each class has a method, as they may be wide. */
  static CodeBlock of(
      Map<String, Set<Premise>> premises, ClassName companion, SharedMethods methods) {
    CodeBlock.Builder calls = CodeBlock.builder();
    premises.forEach(
        (name, facts) -> {
          CodeBlock.Builder check =
              CodeBlock.builder().add("$T.of($T.class, $S)", Names.CLASS_CHECK, companion, name);
          facts.forEach(fact -> check.add("\n.$L($L)", fact.check(), arguments(fact)));
          String simpleName = name.substring(name.lastIndexOf('.') + 1).replace("$", "");
          calls.addStatement(
              "$L()",
              methods.add("check" + simpleName, method -> method.addStatement(check.build())));
        });
    return calls.build();
  }

  private static CodeBlock arguments(Premise premise) {
    return premise.arguments().stream()
        .map(argument -> CodeBlock.of(argument instanceof String ? "$S" : "$L", argument))
        .collect(CodeBlock.joining(",$W"));
  }
}
