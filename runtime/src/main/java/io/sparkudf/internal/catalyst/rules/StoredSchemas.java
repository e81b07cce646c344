package io.sparkudf.internal.catalyst.rules;

import static java.util.stream.Collectors.toList;

import java.io.DataInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;

/** Reads the schemas that Spark has recorded for the keys and the values of a stream's state. */
final class StoredSchemas {
  private StoredSchemas() {}

  static List<StructType> in(String checkpoint) {
    Path state = new Path(checkpoint, "state");
    List<StructType> schemas = new ArrayList<>();
    try {
      FileSystem files = state.getFileSystem(SparkSession.active().sessionState().newHadoopConf());
      for (Path operator : foldersIn(state, files)) {
        // They lie in the first partition, and for a join in each of that partition's stores.
        Path partition = new Path(operator, "0");
        read(partition, files, schemas);
        for (Path store : foldersIn(partition, files)) {
          read(store, files, schemas);
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return schemas;
  }

  private static List<Path> foldersIn(Path folder, FileSystem files) throws IOException {
    return files.exists(folder)
        ? Arrays.stream(files.listStatus(folder))
            .filter(FileStatus::isDirectory)
            .map(FileStatus::getPath)
            .collect(toList())
        : Collections.emptyList();
  }

  private static void read(Path store, FileSystem files, List<StructType> schemas)
      throws IOException {
    Path file = new Path(store, "_metadata/schema");
    if (files.exists(file)) {
      try (DataInputStream in = files.open(file)) {
        boolean inPieces = !in.readUTF().equals("v1");
        schemas.add(read(in, inPieces)); // This is the key's schema.
        schemas.add(read(in, inPieces)); // This is the value's schema.
      }
    }
  }

  private static StructType read(DataInputStream in, boolean inPieces) throws IOException {
    StringBuilder json = new StringBuilder();
    for (int pieces = inPieces ? in.readInt() : 1; pieces > 0; pieces--) {
      json.append(in.readUTF());
    }
    return (StructType) DataType.fromJson(json.toString());
  }
}
