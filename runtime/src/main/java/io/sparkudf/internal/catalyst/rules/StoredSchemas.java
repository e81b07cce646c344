package io.sparkudf.internal.catalyst.rules;

import static java.util.Collections.singletonList;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import java.io.DataInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.MapType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** The schemas of a checkpoint's state. Spark records their names, but checks only their types. */
final class StoredSchemas {
  /** Below the folder of the state: the operator, the first partition, and a join's store. */
  private static final String FILES = "*/0/{_metadata,*/_metadata}/schema";

  /** Those that the query would not store as they are. */
  private final List<DataType> schemas = new ArrayList<>();

  /** What it would store in their place. */
  private final List<DataType> replacements = new ArrayList<>();

  /** {@code current} is what {@link StateRows} gives for the query. */
  StoredSchemas(FileSystem files, Path state, List<DataType> current) throws IOException {
    for (FileStatus file : files.globStatus(new Path(state, FILES))) {
      try (DataInputStream in = files.open(file.getPath())) {
        boolean inPieces = !in.readUTF().equals("v1");
        schemas.add(read(in, inPieces)); // The key's.
        schemas.add(read(in, inPieces)); // The value's.
      }
    }
    for (DataType row : current) {
      Optional<DataType> same =
          schemas.stream().filter(old -> old.catalogString().equals(row.catalogString())).findAny();
      if (same.isPresent()) {
        schemas.remove(same.get());
      } else {
        replacements.add(row);
      }
    }
  }

  private static DataType read(DataInputStream in, boolean inPieces) throws IOException {
    StringBuilder json = new StringBuilder();
    for (int pieces = inPieces ? in.readInt() : 1; pieces > 0; pieces--) {
      json.append(in.readUTF());
    }
    return DataType.fromJson(json.toString());
  }

  /**
   * Whether they hold what looks like a struct of a result, or some of its fields as columns, in
   * another order or with one that the query no longer has.
   */
  boolean holdAnotherFormOf(DataType result, List<DataType> typesInQuery) {
    Set<String> known = namesIn(typesInQuery);
    Set<String> ours = namesIn(singletonList(result));
    return Stream.concat(structsIn(result), structsIn(replacements))
        .anyMatch(
            now -> storedRuns(now.size()).anyMatch(old -> isAnotherForm(old, now, ours, known)));
  }

  private static Set<String> namesIn(List<DataType> types) {
    return structsIn(types).flatMap(List::stream).map(StructField::name).collect(toSet());
  }

  private Stream<List<StructField>> storedRuns(int length) {
    return structsIn(schemas)
        .flatMap(
            fields ->
                IntStream.rangeClosed(length, fields.size())
                    .mapToObj(end -> fields.subList(end - length, end)));
  }

  private static boolean isAnotherForm(
      List<StructField> old, List<StructField> now, Set<String> ours, Set<String> known) {
    List<String> oldNames = old.stream().map(StructField::name).collect(toList());
    List<String> names = now.stream().map(StructField::name).collect(toList());
    return IntStream.range(0, now.size())
            .allMatch(
                i -> old.get(i).dataType().typeName().equals(now.get(i).dataType().typeName()))
        && IntStream.range(0, now.size())
            .anyMatch(i -> ours.contains(names.get(i)) && !names.get(i).equals(oldNames.get(i)))
        && !Collections.disjoint(oldNames, names)
        && (oldNames.containsAll(names) || !known.containsAll(oldNames));
  }

  /** The fields of each struct, at any depth. */
  private static Stream<List<StructField>> structsIn(List<DataType> types) {
    return types.stream().flatMap(StoredSchemas::structsIn);
  }

  private static Stream<List<StructField>> structsIn(DataType type) {
    if (type instanceof StructType) {
      List<StructField> fields = Arrays.asList(((StructType) type).fields());
      return Stream.concat(
          Stream.of(fields), fields.stream().flatMap(field -> structsIn(field.dataType())));
    }
    if (type instanceof MapType) {
      return structsIn(Arrays.asList(((MapType) type).keyType(), ((MapType) type).valueType()));
    }
    return type instanceof ArrayType ? structsIn(((ArrayType) type).elementType()) : Stream.empty();
  }
}
