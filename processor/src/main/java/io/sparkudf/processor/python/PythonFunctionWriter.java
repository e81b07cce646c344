package io.sparkudf.processor.python;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.sparkudf.processor.model.PythonFunction;
import io.sparkudf.processor.model.Udf;
import io.sparkudf.processor.python.PythonParameter.Role;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Writes the Python function for one SQL name and its overloads. */
public final class PythonFunctionWriter {
  private static final int WIDTH = 100;
  private static final String INDENT = "    ";

  private final String sqlName;
  private final String name;
  private final List<Udf> overloads;
  private final boolean nullOnFailure;

  private PythonFunctionWriter(List<Udf> overloads, boolean nullOnFailure) {
    this.sqlName = (nullOnFailure ? "try_" : "") + overloads.get(0).options().name();
    this.name = PythonNames.function(sqlName);
    this.overloads = overloads;
    this.nullOnFailure = nullOnFailure;
  }

  /** Writes the functions of one class, except those with a constant that only Java can give. */
  public static List<PythonFunction> write(List<Udf> udfs) {
    Map<String, List<Udf>> byName =
        udfs.stream()
            .filter(Udf::isCallableInSql)
            .collect(groupingBy(udf -> udf.options().name(), LinkedHashMap::new, toList()));
    List<PythonFunction> functions = new ArrayList<>();
    for (List<Udf> overloads : byName.values()) {
      functions.add(new PythonFunctionWriter(overloads, false).write());
      List<Udf> tried = overloads.stream().filter(udf -> udf.options().tryVariant()).toList();
      if (!tried.isEmpty()) {
        functions.add(new PythonFunctionWriter(tried, true).write());
      }
    }
    return functions;
  }

  private PythonFunction write() {
    String docstring = Docstring.of(sqlName, overloads, nullOnFailure);
    List<List<PythonParameter>> forms = overloads.stream().map(PythonParameter::of).toList();
    List<String> heads = forms.stream().map(this::head).distinct().toList();
    List<String> calls = forms.stream().map(this::call).distinct().toList();
    String source =
        heads.size() == 1 && calls.size() == 1
            ? heads.get(0) + "\n" + docstring + calls.get(0)
            : declarations(heads) + "\n" + docstring + dispatch(forms);
    return new PythonFunction(
        name, sqlName, overloads.get(0).member(), source, clashingParameters(forms));
  }

  /** Python allows no required parameter after an optional one, so Spark checks those. */
  private String head(List<PythonParameter> parameters) {
    List<String> declarations = new ArrayList<>();
    boolean hasDefault = false;
    for (PythonParameter parameter : parameters) {
      hasDefault |= parameter.isOptional();
      String hint =
          parameter.role() == Role.CONSTANT ? PythonTypes.hint(parameter.source()) : "ColumnOrName";
      declarations.add(
          parameter.role() == Role.VARARGS
              ? "*" + parameter.name() + ": " + hint
              : parameter.name() + ": " + hint + (hasDefault ? " = _DEFAULT" : ""));
    }
    return list("", "def " + name + "(", declarations, ") -> Column:");
  }

  private String call(List<PythonParameter> parameters) {
    List<String> entries = new ArrayList<>();
    String end = "})";
    for (PythonParameter parameter : parameters) {
      if (parameter.role() == Role.VARARGS) {
        end = "}, " + parameter.name() + ")";
      } else {
        entries.add(quoted(parameter.source().name()) + ": " + value(parameter));
      }
    }
    return list(INDENT, "return _call(" + quoted(sqlName) + ", {", entries, end) + "\n";
  }

  private static String value(PythonParameter parameter) {
    if (parameter.role() != Role.CONSTANT) {
      return parameter.name();
    }
    String floats = PythonTypes.floats(parameter.source().type());
    return "_constant(" + parameter.name() + (floats.equals("float") ? ", \"float\")" : ")");
  }

  private String declarations(List<String> heads) {
    // Python wants two overloads or none.
    String declared =
        heads.size() == 1
            ? ""
            : heads.stream().map(head -> "@typing.overload\n" + head + " ...\n").collect(joining());
    return declared + "def " + name + "(*args: Any, **kwargs: Any) -> Column:";
  }

  private String dispatch(List<List<PythonParameter>> forms) {
    List<String> rows = forms.stream().map(PythonFunctionWriter::overload).distinct().toList();
    return list(INDENT, "overloads = [", rows, "]")
        + "\n    return _call_overloaded(%s, overloads, args, kwargs)\n".formatted(quoted(sqlName));
  }

  private static String overload(List<PythonParameter> parameters) {
    List<PythonParameter> named =
        parameters.stream().filter(parameter -> parameter.role() != Role.VARARGS).toList();
    return "_Overload({%s}, [%s], required=%s, varargs=%s)"
        .formatted(
            named.stream()
                .map(
                    parameter ->
                        quoted(parameter.name()) + ": " + quoted(parameter.source().name()))
                .collect(joining(", ")),
            named.stream()
                .map(
                    parameter ->
                        quoted(
                            parameter.role() == Role.CONSTANT
                                ? PythonTypes.floats(parameter.source().type())
                                : "column"))
                .collect(joining(", ")),
            named.stream().filter(parameter -> !parameter.isOptional()).count(),
            named.size() < parameters.size() ? "True" : "False");
  }

  /** Returns two Java names and the one Python name that both become, or nothing. */
  private static List<String> clashingParameters(List<List<PythonParameter>> forms) {
    for (List<PythonParameter> parameters : forms) {
      Map<String, String> javaNames = new HashMap<>();
      for (PythonParameter parameter : parameters) {
        String first = javaNames.putIfAbsent(parameter.name(), parameter.source().name());
        if (first != null) {
          return List.of(first, parameter.source().name(), parameter.name());
        }
      }
    }
    return List.of();
  }

  /** Writes a list on one line if that fits, and otherwise one item on each line. */
  private static String list(String indent, String start, List<String> items, String end) {
    String line = indent + start + String.join(", ", items) + end;
    if (line.length() <= WIDTH) {
      return line;
    }
    Stream<String> lines = items.stream().map(item -> indent + INDENT + item + ",\n");
    return indent + start + "\n" + lines.collect(joining()) + indent + end;
  }

  /** Quotes a Java identifier or an SQL name, which holds no quote, backslash or line break. */
  private static String quoted(String name) {
    return '"' + name + '"';
  }
}
