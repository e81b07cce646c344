package io.sparkudf.internal.catalyst.rules;

import static java.util.stream.Collectors.toList;

import io.sparkudf.internal.types.SqlTypes;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Finds where a row of state holds a function's struct otherwise than a checkpoint has it. */
final class FieldChanges {
  /** The names of the fields of each struct in the function's result. */
  private final Set<List<String>> structs = new HashSet<>();

  FieldChanges(DataType result) {
    addStructsIn(result);
  }

  private void addStructsIn(DataType type) {
    if (type instanceof StructType) {
      structs.add(namesOf(type));
    }
    SqlTypes.children(type).forEach(this::addStructsIn);
  }

  /** Says what has changed. Null if nothing has, or if Spark will see that the types differ. */
  @Nullable String between(StructType stored, StructType row) {
    return DataType.equalsStructurally(stored, row, true) ? find(stored, row, false) : null;
  }

  /** A row's own columns may be renamed freely, so only a move counts there. */
  private @Nullable String find(DataType stored, DataType now, boolean nested) {
    if (now instanceof StructType) {
      List<String> old = namesOf(stored);
      List<String> names = namesOf(now);
      if ((nested && structs.contains(names) && !names.equals(old)) || movesAField(old, names)) {
        return "this query's checkpoint holds the fields "
            + Arrays.toString(((StructType) stored).fieldNames())
            + ", which Spark would now read as "
            + Arrays.toString(((StructType) now).fieldNames());
      }
    }
    List<DataType> parts = SqlTypes.children(now);
    return IntStream.range(0, parts.size())
        .mapToObj(i -> find(SqlTypes.children(stored).get(i), parts.get(i), true))
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(null);
  }

  private boolean movesAField(List<String> old, List<String> names) {
    return IntStream.range(0, names.size())
        .filter(i -> !names.get(i).equals(old.get(i)))
        .mapToObj(names::get)
        .anyMatch(name -> old.contains(name) && structs.stream().anyMatch(s -> s.contains(name)));
  }

  /** Returns the names as a property matches them, without underscores and letter case. */
  private static List<String> namesOf(DataType struct) {
    return Arrays.stream(((StructType) struct).fieldNames())
        .map(name -> name.replace("_", "").toLowerCase(Locale.ROOT))
        .collect(toList());
  }
}
