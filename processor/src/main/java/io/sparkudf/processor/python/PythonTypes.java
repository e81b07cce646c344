package io.sparkudf.processor.python;

import static java.util.stream.Collectors.joining;

import io.sparkudf.processor.model.Family;
import io.sparkudf.processor.model.JavaNames;
import io.sparkudf.processor.model.Parameter;
import io.sparkudf.processor.model.SqlType;
import io.sparkudf.processor.model.Struct;
import io.sparkudf.processor.model.TableKind;
import io.sparkudf.processor.model.Udf;
import java.util.List;
import java.util.stream.Stream;

/** How the module writes a type: as a hint for a constant, and as SQL in a docstring. */
final class PythonTypes {
  private static final int MOST_FIELDS_SHOWN = 12;

  private PythonTypes() {}

  static String hint(Parameter constant) {
    SqlType type = constant.type();
    return hint(type) + " | Column" + orNone(type);
  }

  private static String hint(SqlType type) {
    if (type.isItsPart()) {
      return hint(type.part(0));
    }
    String name = type.family().pythonHint();
    return switch (type.family()) {
      case ARRAY -> name + "[" + nestedHint(type.part(0)) + "]";
      case MAP -> name + "[" + hint(type.part(0)) + ", " + nestedHint(type.part(1)) + "]";
      default -> name;
    };
  }

  private static String nestedHint(SqlType type) {
    return hint(type) + orNone(type);
  }

  private static String orNone(SqlType type) {
    return type.refusesNull() ? "" : " | None";
  }

  /**
   * Returns the SQL type for the Python floats in a constant, or nothing if it takes none. A {@code
   * float} takes no DOUBLE, and any other type would lose digits by a FLOAT.
   */
  static String floats(SqlType type) {
    if (Stream.of(Family.DOUBLE, Family.NUMBER, Family.ANY, Family.ANY_STRUCT)
        .anyMatch(type::contains)) {
      return "double";
    }
    return type.contains(Family.FLOAT) ? "float" : "";
  }

  static String sqlResult(Udf udf) {
    if (!(udf.kind() instanceof TableKind)) {
      return sql(udf.result());
    }
    return "TABLE of " + sql(udf.result().part(0));
  }

  static String sql(SqlType type) {
    if (type.isItsPart()) {
      return sql(type.part(0));
    }
    Struct struct = type.struct();
    if (struct != null) {
      return type.fieldCount() > MOST_FIELDS_SHOWN ? "STRUCT" : sql(struct.fields());
    }
    return switch (type.family()) {
      case USER_DEFINED, VARIABLE -> JavaNames.word(type.javaType());
      case ARRAY, MAP ->
          type.parts().stream()
              .map(PythonTypes::sql)
              .collect(joining(", ", type.family().sqlName() + "<", ">"));
      default -> type.family().sqlName();
    };
  }

  private static String sql(List<Struct.Field> fields) {
    return fields.stream()
        .map(field -> field.sqlName() + ": " + sql(field.type()))
        .collect(joining(", ", "STRUCT<", ">"));
  }
}
