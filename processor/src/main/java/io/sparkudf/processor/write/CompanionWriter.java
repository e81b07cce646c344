package io.sparkudf.processor.write;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeSpec;
import io.sparkudf.processor.check.HelperPlan;
import io.sparkudf.processor.model.ClassAssumption;
import io.sparkudf.processor.model.Companion;
import io.sparkudf.processor.model.Helper;
import io.sparkudf.processor.model.JavaNames;
import io.sparkudf.processor.model.Names;
import io.sparkudf.processor.model.Udf;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import javax.lang.model.element.Modifier;

/** Writes the self-contained companion class of an annotated class. */
public final class CompanionWriter {
  private final Companion companion;
  private final List<Udf> udfs;
  private final List<HelperPlan> plans;
  private final Predicate<ClassName> exists;
  private final NestedNames names;
  private final FunctionClasses functionClasses;
  private final IdentityHashMap<Udf, ClassName> bodies = new IdentityHashMap<>();

  /** {@code exists} tells the classes that the compilation can see. */
  public CompanionWriter(
      Companion companion, List<Udf> udfs, List<HelperPlan> plans, Predicate<ClassName> exists) {
    this.companion = companion;
    this.udfs = udfs;
    this.plans = plans;
    this.exists = exists;
    this.names = new NestedNames(companion.name(), exists);
    this.functionClasses = new FunctionClasses(companion, names);
  }

  public String source(Function<Udf, Set<ClassAssumption>> assumptions) {
    String javadoc = "The Spark functions of {@code " + companion.owner().simpleName() + "}.";
    TypeSpec.Builder type = Boilerplate.holder(companion.name(), javadoc, List.of(companion));
    Map<String, Long> overloads =
        udfs.stream().collect(groupingBy(udf -> udf.options().name(), Collectors.counting()));
    // The wrappers are public, so they choose their names before the bodies.
    List<ClassName> wrappers = new ArrayList<>();
    for (Udf udf : udfs) {
      String wanted = className(udf, overloads);
      wrappers.add(
          functionClasses
              .find(udf.options().name(), wanted)
              .filter(name -> !wrappers.contains(name))
              .orElseGet(() -> names.take(wanted)));
    }
    Set<String> variables =
        plans.stream()
            .flatMap(plan -> plan.helper().arguments().stream())
            .map(Helper.Argument::name)
            .collect(toSet());
    Conversions conversions = Conversions.create(companion.helpers());
    for (int i = 0; i < udfs.size(); i++) {
      Udf udf = udfs.get(i);
      String stem = wrappers.get(i).simpleName();
      ClassName body = names.take(stem + "Body", variables);
      bodies.put(udf, body);
      WrapperWriter wrapper =
          new WrapperWriter(udf, body, names.take(stem + "Udf"), wrappers.get(i), functionClasses);
      List<TypeSpec> types = FunctionWriters.types(udf, conversions, body, wrapper);
      type.addType(
              ClassCheckWriter.addTo(
                  types.get(0), assumptions.apply(udf), companion.name(), conversions.methods()))
          .addTypes(types.subList(1, types.size()));
    }
    plans.forEach(plan -> type.addMethod(helper(plan)));
    functionClasses.addRestTo(type);

    type.addMethods(conversions.methods().all()).addType(provider());
    return Boilerplate.source(companion.name(), type.build(), exists);
  }

  /** Returns a name such as {@code Describe}, or among overloads {@code DescribeLong}. */
  private static String className(Udf udf, Map<String, Long> overloads) {
    String name = JavaNames.upperCamel(udf.options().name());
    if (overloads.getOrDefault(udf.options().name(), 1L) > 1) {
      name +=
          udf.parameters().stream()
              .map(p -> JavaNames.word(p.type().javaType()))
              .collect(joining());
    }
    // File systems allow 255 bytes for the name of a class file.
    return name.codePoints().limit(48).mapToObj(Character::toString).collect(joining());
  }

  private MethodSpec helper(HelperPlan plan) {
    Helper helper = plan.helper();
    List<String> arguments = helper.arguments().stream().map(Helper.Argument::name).toList();
    CodeBlock.Builder code =
        CodeBlock.builder().add("$T.of($L)", Names.FUNCTION_REF, instances(plan.overloads()));
    if (plan.nullOnFailure()) {
      code.add(".nullOnFailure()");
    }
    List<String> columns = new ArrayList<>();
    for (int i = 0; i < arguments.size(); i++) {
      if (plan.constants().contains(i)) {
        code.add("$Z.constant($L)", arguments.get(i));
      } else {
        columns.add(arguments.get(i));
      }
    }
    MethodSpec.Builder method = Boilerplate.declare(helper, name -> name);
    if (helper.registers()) {
      return method
          .addStatement("$L$Z.register($L, $L)", code.build(), arguments.get(0), arguments.get(1))
          .build();
    }
    int firstInCall = helper.varargs() ? columns.size() - 1 : 0;
    columns.subList(0, firstInCall).forEach(name -> code.add("$Z.column($L)", name));
    return method
        .addStatement(
            "return $L$Z.call($L)",
            code.build(),
            Boilerplate.list(columns.subList(firstInCall, columns.size())))
        .build();
  }

  private TypeSpec provider() {
    return TypeSpec.classBuilder(companion.provider())
        .addJavadoc("Lists the functions for the registry and the extension. Not for users.\n")
        .addModifiers(Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
        .addSuperinterface(Names.PROVIDER)
        .addMethod(MethodSpec.constructorBuilder().addModifiers(Modifier.PUBLIC).build())
        .addMethod(
            Boilerplate.override(
                    "bodies",
                    Modifier.PUBLIC,
                    ParameterizedTypeName.get(ClassName.get(List.class), Names.BODY))
                .addStatement("return $T.asList($L)", Arrays.class, instances(udfs))
                .build())
        .build();
  }

  private CodeBlock instances(List<Udf> methods) {
    return Boilerplate.list("$T.INSTANCE", methods.stream().map(bodies::get));
  }
}
