package io.sparkudf.processor.python;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.sparkudf.processor.model.PythonFunction;
import io.sparkudf.processor.model.Udf;
import io.sparkudf.processor.python.Slot.Role;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Writes the Python function for one SQL name and its overloads. */
public final class FunctionWriter {
  private static final int WIDTH = 100;
  private static final String INDENT = "    ";

  private final String sqlName;
  private final String name;
  private final List<Udf> overloads;
  private final boolean nullOnFailure;

  private FunctionWriter(List<Udf> overloads, boolean nullOnFailure) {
    this.sqlName = (nullOnFailure ? "try_" : "") + overloads.get(0).options().name();
    this.name = PythonNames.function(sqlName);
    this.overloads = overloads;
    this.nullOnFailure = nullOnFailure;
  }

  /** For the functions of one class, less those with a constant that only Java can give. */
  public static List<PythonFunction> write(List<Udf> udfs) {
    Map<String, List<Udf>> byName =
        udfs.stream()
            .filter(Udf::isCallableInSql)
            .collect(groupingBy(udf -> udf.options().name(), LinkedHashMap::new, toList()));
    List<PythonFunction> functions = new ArrayList<>();
    for (List<Udf> overloads : byName.values()) {
      functions.add(new FunctionWriter(overloads, false).write());
      List<Udf> tried = overloads.stream().filter(udf -> udf.options().tryVariant()).toList();
      if (!tried.isEmpty()) {
        functions.add(new FunctionWriter(tried, true).write());
      }
    }
    return functions;
  }

  private PythonFunction write() {
    String docstring = Docstring.of(sqlName, overloads, nullOnFailure);
    List<List<Slot>> forms = overloads.stream().map(Slot::of).toList();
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
  private String head(List<Slot> slots) {
    List<String> parameters = new ArrayList<>();
    boolean hasDefault = false;
    for (Slot slot : slots) {
      hasDefault |= slot.isOptional();
      String hint =
          slot.role() == Role.CONSTANT ? PythonTypes.hint(slot.parameter()) : "ColumnOrName";
      parameters.add(
          slot.role() == Role.VARARGS
              ? "*" + slot.name() + ": " + hint
              : slot.name() + ": " + hint + (hasDefault ? " = _DEFAULT" : ""));
    }
    return list("", "def " + name + "(", parameters, ") -> Column:");
  }

  private String call(List<Slot> slots) {
    List<String> entries = new ArrayList<>();
    String end = "})";
    for (Slot slot : slots) {
      if (slot.role() == Role.VARARGS) {
        end = "}, " + slot.name() + ")";
      } else {
        entries.add(quoted(slot.parameter().name()) + ": " + value(slot));
      }
    }
    return list(INDENT, "return _call(" + quoted(sqlName) + ", {", entries, end) + "\n";
  }

  private static String value(Slot slot) {
    if (slot.role() != Role.CONSTANT) {
      return slot.name();
    }
    String floats = PythonTypes.floats(slot.parameter().type());
    return "_constant(" + slot.name() + (floats.equals("float") ? ", \"float\")" : ")");
  }

  private String declarations(List<String> heads) {
    // Python wants two overloads or none.
    String declared =
        heads.size() == 1
            ? ""
            : heads.stream().map(head -> "@typing.overload\n" + head + " ...\n").collect(joining());
    return declared + "def " + name + "(*args: Any, **kwargs: Any) -> Column:";
  }

  private String dispatch(List<List<Slot>> forms) {
    List<String> rows = forms.stream().map(FunctionWriter::overload).distinct().toList();
    return list(INDENT, "overloads = [", rows, "]")
        + "\n    return _call_overloaded(%s, overloads, args, kwargs)\n".formatted(quoted(sqlName));
  }

  private static String overload(List<Slot> slots) {
    List<Slot> named = slots.stream().filter(slot -> slot.role() != Role.VARARGS).toList();
    return "_Overload({%s}, [%s], required=%s, varargs=%s)"
        .formatted(
            named.stream()
                .map(slot -> quoted(slot.name()) + ": " + quoted(slot.parameter().name()))
                .collect(joining(", ")),
            named.stream()
                .map(
                    slot ->
                        quoted(
                            slot.role() == Role.CONSTANT
                                ? PythonTypes.floats(slot.parameter().type())
                                : "column"))
                .collect(joining(", ")),
            named.stream().filter(slot -> !slot.isOptional()).count(),
            named.size() < slots.size() ? "True" : "False");
  }

  /** Two Java names and the one Python name that both become, or nothing. */
  private static List<String> clashingParameters(List<List<Slot>> forms) {
    for (List<Slot> slots : forms) {
      Map<String, String> javaNames = new HashMap<>();
      for (Slot slot : slots) {
        String first = javaNames.putIfAbsent(slot.name(), slot.parameter().name());
        if (first != null) {
          return List.of(first, slot.parameter().name(), slot.name());
        }
      }
    }
    return List.of();
  }

  /** On one line if that fits, and otherwise one item a line. */
  private static String list(String indent, String start, List<String> items, String end) {
    String line = indent + start + String.join(", ", items) + end;
    if (line.length() <= WIDTH) {
      return line;
    }
    Stream<String> lines = items.stream().map(item -> indent + INDENT + item + ",\n");
    return indent + start + "\n" + lines.collect(joining()) + indent + end;
  }

  /** For Java identifiers and SQL names, which hold no quote, backslash or line break. */
  private static String quoted(String name) {
    return '"' + name + '"';
  }
}
