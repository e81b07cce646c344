package io.sparkudf.processor.python;

import static java.util.stream.Collectors.joining;

import io.sparkudf.processor.model.Parameter;
import io.sparkudf.processor.model.Udf;
import java.util.ArrayList;
import java.util.List;

/** A parameter of a Python function. */
record Slot(String name, Parameter parameter, Role role) {
  enum Role {
    CONSTANT,
    COLUMN,
    VARARGS
  }

  /** In the order of a call's arguments. */
  static List<Slot> of(Udf udf) {
    List<Parameter> parameters = udf.parameters();
    List<Slot> slots = new ArrayList<>();
    for (int i = 0; i < parameters.size(); i++) {
      Role column = udf.varargs() && i == parameters.size() - 1 ? Role.VARARGS : Role.COLUMN;
      slots.add(of(parameters.get(i), udf.isConstant(i) ? Role.CONSTANT : column));
    }
    return slots;
  }

  private static Slot of(Parameter parameter, Role role) {
    return new Slot(PythonNames.parameter(parameter.name()), parameter, role);
  }

  boolean isOptional() {
    return parameter.isOptional();
  }

  static String sqlSignature(String sqlName, Udf udf) {
    return of(udf).stream().map(Slot::sql).collect(joining(", ", sqlName + "(", ") -> "))
        + PythonTypes.sqlResult(udf);
  }

  private String sql() {
    String text =
        switch (role) {
          case CONSTANT -> "constant " + PythonTypes.sql(parameter.type());
          case COLUMN -> PythonTypes.sql(parameter.type());
          case VARARGS -> PythonTypes.sql(parameter.type().part(0)) + "...";
        };
    return isOptional() ? "[" + parameter.name() + " " + text + "]" : parameter.name() + " " + text;
  }
}
