package io.sparkudf.internal.cursors;

import java.util.List;
import java.util.Map;
import org.apache.spark.sql.catalyst.expressions.GenericRowWithSchema;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** A struct in an {@code Object} parameter. Its arrays and maps are Java's, not Scala's. */
public final class JavaRow extends GenericRowWithSchema {
  private static final long serialVersionUID = 1L;

  public JavaRow(@Nullable Object[] fields, StructType schema) {
    super(fields, schema);
  }

  @Override
  public <T> List<T> getList(int ordinal) {
    return getAs(ordinal);
  }

  @Override
  public <K, V> Map<K, V> getJavaMap(int ordinal) {
    return getAs(ordinal);
  }
}
