package io.sparkudf.internal.conversion;

import java.util.IdentityHashMap;
import java.util.function.Function;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/**
 * Reads structs with a reader made for their schema. The portable path learns the schema only from
 * the values, but Spark gives the same object with each.
 */
final class StructShapeReader implements Reader {
  private static final int MAX_SCHEMAS = 64;

  /** One registered wrapper serves all the calls of a query in turn, each with its own schema. */
  private final IdentityHashMap<StructType, Reader> known = new IdentityHashMap<>();

  private final Source source;
  private final Function<StructType, Reader> forSchema;
  private final Reader notAStruct;
  private @Nullable StructType schema;
  private Reader reader;

  StructShapeReader(Source source, Function<StructType, Reader> forSchema, Reader notAStruct) {
    this.source = source;
    this.forSchema = forSchema;
    this.notAStruct = notAStruct;
    this.reader = notAStruct;
  }

  @Override
  @SuppressWarnings("ReferenceEquality")
  public @Nullable Object read(Object sqlValue) throws Throwable {
    StructType given = source.schema(sqlValue);
    if (given != schema) {
      if (known.size() == MAX_SCHEMAS) {
        known.clear();
      }
      reader = given == null ? notAStruct : known.computeIfAbsent(given, forSchema);
      schema = given;
    }
    return reader.read(sqlValue);
  }
}
