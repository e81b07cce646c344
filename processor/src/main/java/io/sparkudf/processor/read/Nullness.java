package io.sparkudf.processor.read;

import static java.util.stream.Collectors.toSet;

import com.palantir.javapoet.ClassName;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Whether a parameter's signature lets it receive null. */
final class Nullness {
  private static final Set<String> NON_NULL = Set.of("NonNull", "Nonnull", "NotNull");
  private static final ClassName NULL_MARKED =
      ClassName.get("org.jspecify.annotations", "NullMarked");
  private static final ClassName NULL_UNMARKED = NULL_MARKED.peerClass("NullUnmarked");

  private final Scope scope;
  private final boolean nonNullByDefault;

  Nullness(ExecutableElement method, boolean skipNulls, Scope scope) {
    this.scope = scope;
    this.nonNullByDefault = skipNulls || isNullMarked(method);
  }

  private static boolean isNullMarked(@Nullable Element scope) {
    if (scope == null || Annotations.has(scope, NULL_UNMARKED)) {
      return false;
    }
    return Annotations.has(scope, NULL_MARKED) || isNullMarked(scope.getEnclosingElement());
  }

  /** {@code type} is the parameter's, or for varargs its elements'. */
  boolean refusesNull(ExecutableElement method, int index, TypeMirror type) {
    return refusesNull(method, index, type, false);
  }

  /** With {@code inBatch}, {@code type} is that of the elements of a list or an array. */
  boolean refusesNull(ExecutableElement method, int index, TypeMirror type, boolean inBatch) {
    VariableElement parameter = method.getParameters().get(index);
    List<AnnotationMirror> annotations = new ArrayList<>(parameter.getAnnotationMirrors());
    annotations.addAll(type.getAnnotationMirrors());
    // In "@Nullable byte[]" a type annotation marks the byte, but can only mean the array.
    if (isPrimitiveArray(type)) {
      annotations.addAll(((ArrayType) type).getComponentType().getAnnotationMirrors());
    }
    Set<String> names =
        Stream.concat(
                annotations.stream().map(Nullness::meaning),
                inClassFile(method, index, type, inBatch))
            .collect(toSet());
    return !names.contains("Nullable")
        && (nonNullByDefault || !Collections.disjoint(names, NON_NULL));
  }

  /** Returns the type annotations of a returned interface that is compiled already. */
  private Stream<String> inClassFile(
      ExecutableElement method, int index, TypeMirror type, boolean inBatch) {
    int own = inBatch || (method.isVarArgs() && index == method.getParameters().size() - 1) ? 1 : 0;
    int deepest = own + (isPrimitiveArray(type) ? 1 : 0);
    return ClassFile.of(method, scope).stream()
        .flatMap(member -> member.parameterAnnotations().stream())
        .filter(each -> each.parameter() == index && (inBatch || !each.inTypeArgument()))
        .filter(each -> each.depth() >= own && each.depth() <= deepest)
        .map(ClassFile.TypeAnnotation::simpleName);
  }

  private static boolean isPrimitiveArray(TypeMirror type) {
    return type instanceof ArrayType array && array.getComponentType().getKind().isPrimitive();
  }

  private static String meaning(AnnotationMirror annotation) {
    String name = Annotations.typeOf(annotation).getSimpleName().toString();
    // JSR 305 writes "may be null" as @Nonnull(when = MAYBE).
    boolean isConditional =
        name.equals("Nonnull")
            && annotation.getElementValues().values().stream()
                .anyMatch(
                    when ->
                        when.getValue() instanceof Element constant
                            && !constant.getSimpleName().contentEquals("ALWAYS"));
    return isConditional ? "Nullable" : name;
  }
}
