package io.sparkudf.processor.write;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import io.sparkudf.internal.UdfRuntime;
import io.sparkudf.processor.model.Companion;
import io.sparkudf.processor.model.Helper;
import io.sparkudf.processor.model.Names;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;

/**
 * Writes what a companion and the registry have in common, and the pieces that every writer needs.
 */
final class Boilerplate {
  /** What the user's own types and methods could make the compiler warn of in our code. */
  private static final List<String> SUPPRESSED =
      List.of(
          "all",
          "auxiliaryclass",
          "cast",
          "deprecation",
          "rawtypes",
          "removal",
          "serial",
          "unchecked");

  private static final Pattern JAVA_LANG_IMPORT =
      Pattern.compile("\nimport java\\.lang\\.(\\w+);(?=\n)");

  private Boilerplate() {}

  /** Returns a final class with {@code registerAll} for the given companions. */
  static TypeSpec.Builder holder(ClassName name, String javadoc, List<Companion> companions) {
    CodeBlock providers = list("new $T()", companions.stream().map(Companion::provider));
    AnnotationSpec.Builder suppressed = AnnotationSpec.builder(SuppressWarnings.class);
    suppressed.addMember(
        "value",
        SUPPRESSED.stream()
            .map(key -> CodeBlock.of("$S", key))
            .collect(CodeBlock.joining(", ", "{", "}")));
    return TypeSpec.classBuilder(name)
        .addJavadoc("$L\n", javadoc)
        .addAnnotation(Names.GENERATED)
        .addAnnotation(suppressed.build())
        .addModifiers(Modifier.PUBLIC, Modifier.FINAL)
        .addStaticBlock(runtimeCheck(name))
        .addMethod(MethodSpec.constructorBuilder().addModifiers(Modifier.PRIVATE).build())
        .addMethod(
            registerAll("Makes every function callable by name in this session.")
                .addStatement("registerAll(spark, $S)", "")
                .build())
        .addMethod(
            registerAll(
                    "Makes every function callable in this session, with a prefix before its name.")
                .addParameter(String.class, "prefix")
                .addStatement(
                    "$T.registerAll(spark, prefix, () -> $T.asList($Z$L))",
                    Names.RUNTIME,
                    Arrays.class,
                    providers)
                .build());
  }

  private static MethodSpec.Builder registerAll(String javadoc) {
    return MethodSpec.methodBuilder("registerAll")
        .addJavadoc("$L\n", javadoc)
        .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
        .addParameter(Names.SESSION, "spark");
  }

  /** Only generated code can report that the runtime is missing. */
  private static CodeBlock runtimeCheck(ClassName name) {
    return CodeBlock.builder()
        .beginControlFlow("try")
        .addStatement(
            "$T.requireVersion($S, $T.class)", Names.RUNTIME, UdfRuntime.INTERFACE_VERSION, name)
        .nextControlFlow("catch ($T e)", NoClassDefFoundError.class)
        .addStatement(
            "throw new $T($Z$S, e)",
            LinkageError.class,
            "sparkudf-runtime is not on the class path. Add it to your jar, or to --jars.")
        .endControlFlow()
        .build();
  }

  /** Returns a helper's declaration, without a body. */
  static MethodSpec.Builder declare(Helper helper, UnaryOperator<String> parameterName) {
    MethodSpec.Builder method =
        MethodSpec.methodBuilder(helper.name())
            .addJavadoc("$L\n", commentText(helper.javadoc()))
            .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
            .returns(helper.registers() ? TypeName.VOID : Names.COLUMN);
    helper
        .arguments()
        .forEach(
            argument -> method.addParameter(argument.type(), parameterName.apply(argument.name())));
    if (helper.javadoc().lines().anyMatch(line -> line.startsWith("@deprecated"))) {
      method.addAnnotation(Deprecated.class);
    }
    return method.varargs(helper.varargs());
  }

  /** Returns text that can neither end its comment nor start a Unicode escape. */
  private static String commentText(String text) {
    return text.replace("*/", "*&#47;")
        .replaceAll("(?m)^/", "&#47;")
        .replaceAll("\\\\(?=u|[^\\x00-\\x7f])", "&#92;");
  }

  /**
   * Returns the source of a class, in ASCII, which any encoding of the user's build can hold. It
   * imports a class of {@code java.lang} only where one in its own package would hide it.
   */
  static String source(ClassName name, TypeSpec type, Predicate<ClassName> exists) {
    JavaFile file =
        JavaFile.builder(name.packageName(), type)
            .addFileComment("Generated by sparkudf. Do not edit.")
            .build();
    String source =
        JAVA_LANG_IMPORT
            .matcher(file.toString())
            .replaceAll(line -> exists.test(name.peerClass(line.group(1))) ? "$0" : "");
    StringBuilder ascii = new StringBuilder(source.length());
    for (int i = 0; i < source.length(); i++) {
      char c = source.charAt(i);
      if (c < 0x7f) {
        ascii.append(c);
      } else {
        ascii.append(String.format("\\u%04x", (int) c));
      }
    }
    return ascii.toString();
  }

  /** Joins names with commas, after which a long line may break. */
  static CodeBlock list(List<String> names) {
    return list("$L", names.stream());
  }

  /** Writes each item with a format, and joins them in the same way. */
  static CodeBlock list(String format, Stream<?> items) {
    return items.map(item -> CodeBlock.of(format, item)).collect(CodeBlock.joining(",$W"));
  }

  static MethodSpec.Builder override(String name, Modifier access, TypeName result) {
    return MethodSpec.methodBuilder(name)
        .addAnnotation(Override.class)
        .addModifiers(access)
        .returns(result);
  }
}
