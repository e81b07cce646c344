package io.sparkudf.processor.model;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.TypeName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A class as a struct, in an argument or in a result. Types share their structs, so this is no
 * record: comparing or measuring one by walking it could take exponential time.
 */
public final class Struct implements Detail {
  /**
   * A field of the struct.
   *
   * @param writer null in a result, and if the construction takes the value
   * @param isUnsetByNull whether the reader gives an optional whose writer cannot take null
   */
  public record Field(
      String sqlName,
      SqlType type,
      Accessor reader,
      @Nullable Accessor writer,
      boolean isUnsetByNull,
      @Nullable Default whenAbsent) {}

  private final TypeName javaType;

  private final @Nullable Construction construction;
  private final List<Field> fields;
  private final int depth;
  private final long fieldCount;

  /** A result has no {@code construction}. */
  public Struct(TypeName javaType, @Nullable Construction construction, List<Field> fields) {
    this.javaType = javaType;

    this.construction = construction;
    this.fields = List.copyOf(fields);
    this.depth = 1 + fields.stream().mapToInt(field -> field.type().depth()).max().orElse(0);
    this.fieldCount = fields.stream().mapToLong(field -> 1 + field.type().fieldCount()).sum();
  }

  public TypeName javaType() {
    return javaType;
  }

  public Construction construction() {
    return requireNonNull(construction);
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
