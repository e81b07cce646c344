package io.sparkudf.processor.read;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.TypeName;
import io.sparkudf.processor.model.Default;
import io.sparkudf.processor.model.Family;
import io.sparkudf.processor.model.Form;
import io.sparkudf.processor.model.Javadoc;
import io.sparkudf.processor.model.Markdown;
import io.sparkudf.processor.model.Message;
import io.sparkudf.processor.model.Names;
import io.sparkudf.processor.model.Origin;
import io.sparkudf.processor.model.Parameter;
import io.sparkudf.processor.model.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.Parameterizable;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import org.jspecify.annotations.Nullable;

/** Reads the parts that every kind of function has, and reports the first mistake in each. */
final class SignatureReader {
  private final TypeElement owner;
  private final Scope scope;
  private final Reporter reporter;
  private final TypeReader argumentTypes;
  private final TypeReader resultTypes;

  SignatureReader(Scope scope, Reporter reporter) {
    this.owner = scope.owner();
    this.scope = scope;
    this.reporter = reporter;
    this.argumentTypes = new TypeReader(scope, Direction.FROM_SQL);
    this.resultTypes = new TypeReader(scope, Direction.TO_SQL);
  }

  /** Lets the types that follow have the type variables of some methods or classes. */
  TypeVariables declareVariables(List<? extends Parameterizable> declarers, Origin origin) {
    TypeVariables variables = TypeVariables.of(declarers, origin);
    argumentTypes.declare(variables);
    resultTypes.declare(variables);
    return variables;
  }

  Javadoc javadocOf(Element element) {
    String comment = scope.elements().getDocComment(element);
    return Javadoc.parse(
        comment != null && isMarkdown(element) ? Markdown.toJavadoc(comment) : comment,
        scope.elements().isDeprecated(element));
  }

  /** JDK 23 brought such comments, and the method that tells them. */
  private boolean isMarkdown(Element element) {
    try {
      Object kind =
          Elements.class
              .getMethod("getDocCommentKind", Element.class)
              .invoke(scope.elements(), element);
      return String.valueOf(kind).equals("END_OF_LINE");
    } catch (ReflectiveOperationException olderJdk) {
      return false;
    }
  }

  /** Returns the one way to make the class. If there is none, {@code onObstacle} is told why. */
  @Nullable ExecutableElement constructor(Consumer<String> onObstacle) {
    List<ExecutableElement> usable =
        ElementFilter.constructorsIn(owner.getEnclosedElements()).stream()
            .filter(scope::canSee)
            .toList();
    String obstacle = null;
    if (Members.isAbstract(owner)) {
      obstacle = "is abstract";

    } else if (Members.isInner(owner)) {
      obstacle = "is an inner class";
    } else if (usable.size() != 1 && scope.canSee(owner)) {
      obstacle = "has " + (usable.isEmpty() ? "no" : usable.size()) + " usable constructors";
    }
    if (obstacle != null) {
      onObstacle.accept(owner.getSimpleName() + " " + obstacle);
    }
    return obstacle == null && usable.size() == 1 ? usable.get(0) : null;
  }

  /** {@code types} are those of the called method's parameters, as its class has them. */
  List<Parameter> columns(
      ExecutableElement method,
      @Nullable ReturnedInterface functional,
      List<? extends TypeMirror> types,
      Nullness nullness,
      @Nullable BatchReader batches) {
    ExecutableElement called = functional == null ? method : functional.method();
    List<Parameter> columns = new ArrayList<>();
    for (int i = 0; i < called.getParameters().size(); i++) {
      VariableElement parameter = called.getParameters().get(i);
      String name =
          functional == null ? parameter.getSimpleName().toString() : functional.parameterName(i);
      TypeMirror declared = types.get(i);
      boolean varargs = called.isVarArgs() && i == called.getParameters().size() - 1;
      Element user = functional == null ? parameter : method;
      TypeMirror each =
          varargs
              ? ((ArrayType) declared).getComponentType()
              : batches == null
                  ? declared
                  : batches.columnOfOneRow(declared, user, "Parameter " + name);
      if (each == null) {
        continue;
      }
      try {
        SqlType type = argumentTypes.read(each, List.of());
        SqlType checked =
            nullness.refusesNull(called, i, each, batches != null && batches.takesLists())
                ? type.nonNull()
                : type;
        SqlType whole = varargs ? varargsOf(checked) : checked;
        columns.add(new Parameter(name, whole, true, defaultOf(parameter, whole, user)));
      } catch (Unusable unusable) {
        unusable.report(reporter, user, "Parameter " + name, scope.hasSource());
      }
    }
    return columns;
  }

  private @Nullable Default defaultOf(VariableElement parameter, SqlType type, Element user) {
    try {
      Default value = DefaultReader.read(List.of(parameter), type, scope);
      if (value != null && value.text() == null && type.refusesNull()) {
        reporter.at(user).report(Message.DEFAULT_SKIPS_THE_CALL, parameter.getSimpleName());
      }
      return value;
    } catch (Unusable unusable) {
      unusable.report(reporter, user, "Parameter " + parameter.getSimpleName(), user::equals);
      return null;
    }
  }

  /** A NULL array for varargs gives NULL. */
  private static SqlType varargsOf(SqlType element) {
    return SqlType.container(
            ArrayTypeName.of(element.javaType()), Family.ARRAY, Form.ARRAY, element)
        .nonNull();
  }

  List<Parameter> constants(ExecutableElement setUp, Nullness nullness) {
    List<Parameter> constants = new ArrayList<>();
    for (int i = 0; i < setUp.getParameters().size(); i++) {
      VariableElement parameter = setUp.getParameters().get(i);
      String name = parameter.getSimpleName().toString();
      TypeMirror declared = parameter.asType();
      if (!canName(declared, TypeVariables.NONE, parameter, "Parameter " + name)) {
        continue;
      }
      TypeName javaType = TypeName.get(declared);
      SqlType type = argumentTypes.readIfUsable(declared);
      if (type == null) {
        type = SqlType.leaf(javaType, Family.NONE, Form.JAVA_ONLY);
      }
      boolean isPublic = classesIn(declared).allMatch(SignatureReader::isPublic);
      SqlType checked = nullness.refusesNull(setUp, i, declared) ? type.nonNull() : type;
      constants.add(
          new Parameter(name, checked, isPublic, defaultOf(parameter, checked, parameter)));
    }
    return constants;
  }

  /** Returns whether generated code can name a type; reports on {@code user} if not. */
  boolean canName(TypeMirror type, TypeVariables allowed, Element user, String subject) {
    try {
      for (TypeMirror part : TypeMirrors.partsOf(type).toList()) {
        if (part.getKind() == TypeKind.TYPEVAR && allowed.find(part) == null) {
          throw Unusable.because(Message.TYPE_VARIABLE, part.toString());
        }
      }
      scope.requireNameable(type);
      return true;
    } catch (Unusable unusable) {
      unusable.report(reporter, user, subject, scope.hasSource());
      return false;
    }
  }

  private static Stream<Element> classesIn(TypeMirror type) {
    return TypeMirrors.partsOf(type)
        .filter(part -> part.getKind() == TypeKind.DECLARED)
        .map(part -> ((DeclaredType) part).asElement());
  }

  private static boolean isPublic(@Nullable Element element) {
    return !(element instanceof TypeElement)
        || (element.getModifiers().contains(Modifier.PUBLIC)
            && isPublic(element.getEnclosingElement()));
  }

  /** {@code called} is the method itself, or that of the interface which it returns. */
  @Nullable SqlType result(ExecutableElement method, ExecutableElement called, TypeMirror type) {
    List<Element> annotated = List.of(method, called);
    for (Element each : annotated) {
      Stream.of(Names.SQL_NAME, Names.SQL_DEFAULT, Names.SQL_IGNORE)
          .filter(mark -> Annotations.has(each, mark))
          .forEach(
              mark ->
                  reporter
                      .at(method)
                      .report(
                          Message.ANNOTATION_ON_FUNCTION, mark.simpleName(), each.getSimpleName()));
    }
    if (type.getKind() == TypeKind.VOID) {
      reporter.at(method).report(Message.VOID_METHOD, method.getSimpleName());
      return null;
    }
    try {
      return TableResults.isTable(type, scope)
          ? TableResults.read(type, annotated, resultTypes, scope)
          : resultTypes.read(type, annotated);
    } catch (Unusable unusable) {
      unusable.report(reporter, method, "The result", scope.hasSource());
      return null;
    }
  }
}
