package io.sparkudf.internal.portable;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.sparkudf.internal.state.Codec;
import io.sparkudf.internal.state.Sink;
import io.sparkudf.internal.state.Source;
import io.sparkudf.internal.state.SparkValueCodec;
import io.sparkudf.internal.types.SqlTypes;
import java.io.Serializable;
import java.util.Arrays;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.types.UserDefinedType;
import org.jspecify.annotations.Nullable;

/**
 * Carries a row into an {@code Aggregator} as bytes, which Spark cannot cast on the way. A scalar's
 * bytes say what it is. A row with any other value starts with its schema, as JSON.
 */
final class RowBytes implements Serializable {
  private static final long serialVersionUID = 1L;
  private static final Codec SCALAR = SparkValueCodec.of(DataTypes.NullType);

  // Threads may race to set these, since a form is immutable.
  private transient @Nullable Form written;
  private transient @Nullable Form read;

  @SuppressWarnings("ReferenceEquality") // Spark gives the same schema object with every row.
  byte[] write(Row row) {
    Form form = written;
    if (form == null || form.schema != row.schema()) {
      form = new Form(row.schema());
      written = form;
    }
    Sink sink = new Sink();
    if (form.isFlat) {
      sink.unsigned(row.length() + 1L);
      for (int i = 0; i < row.length(); i++) {
        SCALAR.writeNullable(row.get(i), sink);
      }
    } else {
      sink.unsigned(0);
      sink.bytes(form.json);
      form.codec.write(row, sink);
    }
    return sink.toBytes();
  }

  Row read(byte[] bytes) {
    Source source = new Source(bytes);
    int scalars = source.size() - 1;
    if (scalars >= 0) {
      @Nullable Object[] values = new Object[scalars];
      for (int i = 0; i < scalars; i++) {
        values[i] = SCALAR.readNullable(source);
      }
      return RowFactory.create(values);
    }
    byte[] json = source.bytes();
    Form form = read;
    if (form == null || !Arrays.equals(form.json, json)) {
      form = new Form(DataType.fromJson(new String(json, UTF_8)));
      read = form;
    }
    return (Row) form.codec.read(source);
  }

  private static final class Form {
    final DataType schema;
    final boolean isFlat;
    final byte[] json;
    final Codec codec;

    Form(DataType schema) {
      this.schema = schema;
      this.isFlat =
          SqlTypes.children(schema).stream()
              .allMatch(
                  type ->
                      SqlTypes.children(type).isEmpty()
                          && !(type instanceof StructType || type instanceof UserDefinedType));
      this.json = schema.json().getBytes(UTF_8);
      this.codec = SparkValueCodec.of(schema);
    }
  }
}
