package io.sparkudf.processor.write;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import io.sparkudf.processor.model.ClassAssumption;
import io.sparkudf.processor.model.Names;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import javax.lang.model.element.Modifier;

/** Writes a body's checks that the classes at run time are still those that the processor read. */
final class ClassCheckWriter {
  private ClassCheckWriter() {}

  /** Each class has a method of its own, which the functions that use it share. */
  static TypeSpec addTo(
      TypeSpec body, Set<ClassAssumption> assumptions, ClassName companion, SharedMethods methods) {
    if (assumptions.isEmpty()) {
      return body;
    }
    MethodSpec.Builder checks =
        Boilerplate.override("checkClasses", Modifier.PROTECTED, TypeName.VOID);
    assumptions.stream()
        .sorted(comparing(ClassAssumption::toString))
        .collect(groupingBy(ClassAssumption::className, TreeMap::new, toList()))
        .forEach(
            (name, facts) -> {
              String simpleName = name.substring(name.lastIndexOf('.') + 1).replace("$", "");
              CodeBlock check = check(name, facts, companion);
              checks.addStatement(
                  "$L()", methods.add("check" + simpleName, method -> method.addStatement(check)));
            });
    return body.toBuilder().addMethod(checks.build()).build();
  }

  private static CodeBlock check(
      String className, List<ClassAssumption> facts, ClassName companion) {
    CodeBlock.Builder check =
        CodeBlock.builder().add("$T.of($T.class, $S)", Names.CLASS_CHECK, companion, className);
    facts.forEach(fact -> check.add("\n.$L($L)", fact.check(), arguments(fact)));
    return check.build();
  }

  private static CodeBlock arguments(ClassAssumption assumption) {
    return assumption.arguments().stream()
        .map(argument -> CodeBlock.of(argument instanceof String ? "$S" : "$L", argument))
        .collect(CodeBlock.joining(",$W"));
  }
}
