package io.sparkudf.internal.conversion;

import org.apache.spark.sql.types.BinaryType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;

/** {@code Row}, which takes any struct and is never a result. */
final class RowConversion extends Conversion {
  RowConversion() {
    super(new StructType());
  }

  @Override
  public String wanted() {
    return "STRUCT";
  }

  @Override
  int distanceOfTyped(DataType given, Settings settings) {
    if (!(given instanceof StructType)) {
      throw wrongType(given);
    }
    // Any record or bean that fits is the better overload.
    return Distance.PARSED;
  }

  @Override
  public Reader reader(Source source, Settings settings) {
    return new StructShapeReader(
        source,
        schema ->
            SqlTypes.contains(schema, BinaryType.class)
                ? struct -> RowBinaries.unshare(source.row(struct))
                : source::row,
        other -> {
          throw wrongType(source.typeOf(other));
        });
  }

  @Override
  public Object write(Object value, Sink sink) {
    throw new UnsupportedOperationException("A Row has no schema to return");
  }
}
