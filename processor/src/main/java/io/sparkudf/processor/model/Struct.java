package io.sparkudf.processor.model;

import com.palantir.javapoet.TypeName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A record or a bean, as an argument or as a result. Types share their structs, so this is no
 * record: comparing or measuring one by walking it could take exponential time.
 */
public final class Struct {
  /** A field; {@code setter} is null but for a bean that is an argument. */
  public record Field(String sqlName, SqlType type, String getter, @Nullable String setter) {}

  private final TypeName javaType;
  private final boolean isRecord;
  private final boolean isArgument;
  private final List<Field> fields;
  private final int depth;
  private final long fieldCount;

  public Struct(TypeName javaType, boolean isRecord, boolean isArgument, List<Field> fields) {
    this.javaType = javaType;
    this.isRecord = isRecord;
    this.isArgument = isArgument;
    this.fields = List.copyOf(fields);
    this.depth = 1 + fields.stream().mapToInt(field -> field.type().depth()).max().orElse(0);
    this.fieldCount = fields.stream().mapToLong(field -> 1 + field.type().fieldCount()).sum();
  }

  public TypeName javaType() {
    return javaType;
  }

  public boolean isRecord() {
    return isRecord;
  }

  public boolean isArgument() {
    return isArgument;
  }

  public List<Field> fields() {
    return fields;
  }

  int depth() {
    return depth;
  }

  long fieldCount() {
    return fieldCount;
  }
}
