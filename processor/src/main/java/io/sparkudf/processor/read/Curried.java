package io.sparkudf.processor.read;

import java.util.List;
import java.util.regex.Pattern;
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
record Curried(DeclaredType type, ExecutableElement method, ExecutableType signature) {
  private static final Pattern NAME_LOST = Pattern.compile("arg\\d+");

  static @Nullable Curried of(TypeMirror result, Scope scope) {
    if (result.getKind() != TypeKind.DECLARED) {
      return null;
    }
    TypeElement element = (TypeElement) ((DeclaredType) result).asElement();
    if (!element.getKind().isInterface()
        || element.getQualifiedName().contentEquals(Iterable.class.getName())
        || Scope.isRaw((DeclaredType) result)) {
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
    if (abstracts.size() != 1) {
      return null;
    }
    DeclaredType type = scope.withBounds((DeclaredType) result, true);
    return new Curried(
        type, abstracts.get(0), (ExecutableType) scope.types().asMemberOf(type, abstracts.get(0)));
  }

  /** {@code Comparator} declares {@code equals} again. */
  private static boolean isOfObject(ExecutableElement method) {
    String name = method.getSimpleName().toString();
    return method.getParameters().isEmpty()
        ? name.equals("toString") || name.equals("hashCode")
        : name.equals("equals");
  }

  /** The interface's own name for a parameter; the JDK's say nothing, and differ by compiler. */
  String parameterName(int index) {
    String name = method.getParameters().get(index).getSimpleName().toString();
    if (!NAME_LOST.matcher(name).matches()
        && !String.valueOf(method.getEnclosingElement()).startsWith("java.")) {
      return name;
    }
    return method.getParameters().size() == 1 ? "value" : "value" + (index + 1);
  }
}
