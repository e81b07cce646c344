package io.sparkudf.internal.conversion;

import java.util.Optional;
import org.apache.spark.sql.types.DataType;
import org.jspecify.annotations.Nullable;

/** {@code Optional}, which is empty for NULL. */
final class OptionalConversion extends Conversion {
  private final Conversion content;

  OptionalConversion(Conversion content) {
    super(content.sqlType());
    this.content = content;
  }

  @Override
  public String wanted() {
    return content.wanted();
  }

  @Override
  int distanceOfTyped(DataType given, Settings settings) {
    return content.distance(given, settings);
  }

  @Override
  public Reader reader(Source source, Settings settings) {
    Reader reader = content.reader(source, settings);
    return sqlValue -> {
      Object value = reader.read(sqlValue);
      return value == null ? null : Optional.of(value);
    };
  }

  @Override
  public @Nullable Object write(Object value, Sink sink) throws Throwable {
    Optional<?> optional = (Optional<?>) value;
    return optional.isPresent() ? content.write(optional.get(), sink) : null;
  }

  @Override
  public Object whenNull() {
    return Optional.empty();
  }

  @Override
  public boolean mayRefuseNullInside(DataType given, Settings settings) {
    return content.mayRefuseNullInside(given, settings);
  }

  @Override
  public Conversion content() {
    return content;
  }
}
