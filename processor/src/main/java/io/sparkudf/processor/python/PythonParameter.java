package io.sparkudf.processor.python;

import static java.util.stream.Collectors.joining;

import io.sparkudf.processor.model.Parameter;
import io.sparkudf.processor.model.Udf;
import java.util.ArrayList;
import java.util.List;

/** A parameter of a Python function. */
record PythonParameter(String name, Parameter source, Role role) {
  enum Role {
    CONSTANT,
    COLUMN,
    VARARGS
  }

  /** Returns a function's parameters in the order of a call's arguments. */
  static List<PythonParameter> of(Udf udf) {
    List<Parameter> sources = udf.parameters();
    List<PythonParameter> parameters = new ArrayList<>();
    for (int i = 0; i < sources.size(); i++) {
      Role column = udf.varargs() && i == sources.size() - 1 ? Role.VARARGS : Role.COLUMN;
      parameters.add(of(sources.get(i), udf.isConstant(i) ? Role.CONSTANT : column));
    }
    return parameters;
  }

  private static PythonParameter of(Parameter source, Role role) {
    return new PythonParameter(PythonNames.parameter(source.name()), source, role);
  }

  boolean isOptional() {
    return source.isOptional();
  }

  static String sqlSignature(String sqlName, Udf udf) {
    return of(udf).stream().map(PythonParameter::sql).collect(joining(", ", sqlName + "(", ") -> "))
        + PythonTypes.sqlResult(udf);
  }

  private String sql() {
    String text =
        switch (role) {
          case CONSTANT -> "constant " + PythonTypes.sql(source.type());
          case COLUMN -> PythonTypes.sql(source.type());
          case VARARGS -> PythonTypes.sql(source.type().part(0)) + "...";
        };
    return isOptional() ? "[" + source.name() + " " + text + "]" : source.name() + " " + text;
  }
}
