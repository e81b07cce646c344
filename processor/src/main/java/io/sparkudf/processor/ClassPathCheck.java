package io.sparkudf.processor;

import com.sun.source.tree.MethodTree;
import com.sun.source.util.Trees;
import io.sparkudf.internal.UdfRuntime;
import io.sparkudf.processor.model.Message;
import io.sparkudf.processor.model.Names;
import io.sparkudf.processor.model.Origin;
import java.util.Set;
import java.util.stream.Stream;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;

/** Checks that the class path has what generated code will need. */
final class ClassPathCheck {
  private ClassPathCheck() {}

  /**
   * Reports on {@code origin} if the runtime or Spark is missing, or the runtime has another
   * interface to generated code.
   */
  static boolean arePresent(Elements elements, Origin origin) {
    TypeElement runtime = elements.getTypeElement(Names.RUNTIME.canonicalName());
    if (runtime == null) {
      origin.report(Message.MISSING_RUNTIME, "io.sparkudf:sparkudf-runtime:" + UdfRuntime.VERSION);
      return false;
    }
    if (!constant(runtime, "INTERFACE_VERSION").equals(UdfRuntime.INTERFACE_VERSION)) {
      origin.report(Message.VERSION_MISMATCH, UdfRuntime.VERSION, constant(runtime, "VERSION"));
      return false;
    }
    if (elements.getTypeElement(Names.COLUMN.canonicalName()) == null) {
      origin.report(Message.MISSING_RUNTIME, "spark-sql 3.5 or later");
      return false;
    }
    return true;
  }

  private static Object constant(TypeElement type, String name) {
    return ElementFilter.fieldsIn(type.getEnclosedElements()).stream()
        .filter(field -> field.getSimpleName().contentEquals(name))
        .findFirst()
        .map(VariableElement::getConstantValue)
        .orElse("unknown");
  }

  /** Without the runtime the annotation does not resolve, and only its name as written shows. */
  static boolean hasUnresolvedSparkUdf(
      ExecutableElement method, ProcessingEnvironment environment) {
    Stream<String> unresolved =
        method.getAnnotationMirrors().stream()
            .map(AnnotationMirror::getAnnotationType)
            .filter(type -> type.getKind() == TypeKind.ERROR)
            .map(type -> type.asElement().getSimpleName().toString());
    Set<String> spellings = Set.of(Names.SPARK_UDF.simpleName(), Names.SPARK_UDF.canonicalName());
    return Stream.concat(unresolved, unresolvedInJavac(method, environment))
        .anyMatch(spellings::contains);
  }

  /** javac 17 drops such an annotation from the element, and keeps it in the syntax tree. */
  private static Stream<String> unresolvedInJavac(
      ExecutableElement method, ProcessingEnvironment environment) {
    try {
      MethodTree tree = Trees.instance(environment).getTree(method);
      if (tree == null
          || tree.getModifiers().getAnnotations().size() == method.getAnnotationMirrors().size()) {
        return Stream.empty();
      }
      return tree.getModifiers().getAnnotations().stream()
          .map(annotation -> annotation.getAnnotationType().toString());
    } catch (IllegalArgumentException | LinkageError anotherCompiler) {
      return Stream.empty();
    }
  }
}
