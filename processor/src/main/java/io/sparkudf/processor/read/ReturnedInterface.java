package io.sparkudf.processor.read;

import com.palantir.javapoet.ClassName;
import io.sparkudf.processor.model.Message;
import io.sparkudf.processor.model.Origin;
import java.util.List;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** The functional interface that a static method returns, and the one method to call on it. */
record ReturnedInterface(
    DeclaredType type, ExecutableElement method, ExecutableType signature, List<String> names) {
  static @Nullable ReturnedInterface of(TypeMirror result, Scope scope) {
    if (result.getKind() != TypeKind.DECLARED) {
      return null;
    }
    TypeElement element = (TypeElement) ((DeclaredType) result).asElement();
    if (!element.getKind().isInterface()
        || element.getQualifiedName().contentEquals(Iterable.class.getName())
        || TableResults.isTable(result, scope)
        || ValueLibraries.implement(element)
        || Members.isSealed(element)
        || TypeMirrors.isRaw((DeclaredType) result)) {
      return null;
    }
    List<ExecutableElement> all = ElementFilter.methodsIn(scope.elements().getAllMembers(element));
    List<ExecutableElement> abstracts =
        all.stream()
            .filter(
                method -> method.getModifiers().contains(Modifier.ABSTRACT) && !isOfObject(method))
            .filter(
                method ->
                    all.stream()
                        .noneMatch(other -> scope.elements().overrides(other, method, element)))
            .toList();
    if (abstracts.size() != 1 || new Adapters(scope).has(result, Direction.TO_SQL)) {
      return null;
    }
    DeclaredType type = scope.withBounds((DeclaredType) result, true);
    ExecutableElement method = abstracts.get(0);
    // Without parameters, the method could as well be the accessor of a value.
    if (method.getParameters().isEmpty()
        && !Annotations.has(element, ClassName.get(FunctionalInterface.class))) {
      return null;
    }
    return new ReturnedInterface(
        type,
        method,
        (ExecutableType) scope.types().asMemberOf(type, method),
        ParameterNames.of(method, scope));
  }

  /** {@code Comparator} declares {@code equals} again. */
  private static boolean isOfObject(ExecutableElement method) {
    String name = method.getSimpleName().toString();
    return method.getParameters().isEmpty()
        ? name.equals("toString") || name.equals("hashCode")
        : name.equals("equals");
  }

  /** Returns the interface's own name for a parameter, unless the interface is a general one. */
  String parameterName(int index) {
    if (!isGeneral()) {
      return names.get(index);
    }
    return method.getParameters().size() == 1 ? "value" : "value" + (index + 1);
  }

  /**
   * A general interface is one such as {@code Function}. Its names say nothing, and its class file
   * seldom has them.
   */
  private boolean isGeneral() {
    return String.valueOf(method.getEnclosingElement()).startsWith("java.")
        || method.getParameters().stream()
            .allMatch(parameter -> parameter.asType().getKind() == TypeKind.TYPEVAR);
  }

  /** Reports if the interface would give other columns than it does from its source. */
  void checkComplete(Scope scope, Origin origin) {
    if (isGeneral()) {
      return;
    }
    scope.assumptions().addParameters(method, names, scope);
    if (scope.hasSource().test(method)) {
      return;
    }
    if (ParameterNames.areLost(method, scope)) {
      origin.report(
          Message.INCOMPLETE_CLASS_FILE,
          "The result",
          "the names of the parameters of " + method.getEnclosingElement(),
          "Compile that interface with -parameters, or declare one in this class");
    } else if (ClassFile.of(method, scope).isEmpty()) {
      origin.report(
          Message.INCOMPLETE_CLASS_FILE,
          "The result",
          "which parameters of " + method.getEnclosingElement() + " may be null",
          "Put that interface on the class path, or declare one in this class");
    }
  }
}
