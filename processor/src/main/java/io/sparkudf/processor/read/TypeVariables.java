package io.sparkudf.processor.read;

import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeVariableName;
import io.sparkudf.processor.model.Detail;
import io.sparkudf.processor.model.Family;
import io.sparkudf.processor.model.Form;
import io.sparkudf.processor.model.Message;
import io.sparkudf.processor.model.Names;
import io.sparkudf.processor.model.Origin;
import io.sparkudf.processor.model.Parameter;
import io.sparkudf.processor.model.SqlType;
import io.sparkudf.processor.model.Udf;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.Parameterizable;
import javax.lang.model.element.TypeParameterElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import org.jspecify.annotations.Nullable;

/** The type variables of one function, each of which stands for an SQL type that analysis finds. */
final class TypeVariables {
  static final TypeVariables NONE = new TypeVariables();

  /** A variable whose bound cannot be honoured is here too, so that it causes only one error. */
  private final Map<Element, SqlType> types = new LinkedHashMap<>();

  private TypeVariables() {}

  /**
   * Returns those that some methods or classes declare. Reports each bound that SQL cannot honour.
   */
  static TypeVariables of(List<? extends Parameterizable> declarers, Origin origin) {
    TypeVariables variables = new TypeVariables();
    for (Parameterizable declarer : declarers) {
      for (TypeParameterElement declared : declarer.getTypeParameters()) {
        TypeVariableName name = TypeVariableName.get(declared);
        if (!hasUsableBound(name)) {
          origin.report(
              Message.BAD_BOUND,
              name,
              name.bounds().stream().map(TypeName::toString).collect(joining(" & ")));
        }

        variables.types.put(
            declared,
            SqlType.leaf(name, Family.VARIABLE, Form.VARIABLE)
                .with(new Detail.Bounds(name.bounds())));
      }
    }
    return variables.types.isEmpty() ? NONE : variables;
  }

  private static boolean hasUsableBound(TypeVariableName variable) {
    String name = variable.name();
    Set<String> usable =
        Set.of(
            "[]",
            "[java.lang.Comparable<" + name + ">]",
            "[java.lang.Comparable<? super " + name + ">]",
            "[java.lang.Number]",
            "[java.lang.Number, java.lang.Comparable<" + name + ">]",
            "[java.lang.Number, java.lang.Comparable<? super " + name + ">]",
            "[" + Names.ROW + "]");
    return usable.contains(variable.bounds().toString());
  }

  /** Returns null for a variable of some other method or class. */
  @Nullable SqlType find(TypeMirror variable) {
    return types.get(((TypeVariable) variable).asElement());
  }

  /** Reports each variable of a function's types that no column gives an SQL type. */
  void requireInColumns(List<Parameter> columns, TypeMirror returned, Origin origin) {
    Set<TypeVariableName> given = Udf.variablesIn(columns);
    TypeMirrors.partsOf(returned)
        .filter(part -> part.getKind() == TypeKind.TYPEVAR)
        .map(this::find)
        .filter(variable -> variable != null && !given.contains(variable.javaType()))
        .forEach(variable -> origin.report(Message.UNBOUND_VARIABLE, variable.javaType()));
  }
}
