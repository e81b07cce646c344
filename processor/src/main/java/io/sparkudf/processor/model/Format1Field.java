package io.sparkudf.processor.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.google.common.hash.Hashing;
import com.palantir.javapoet.TypeName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A field of an aggregate as format 1 stored it. One that is not final may be restored in either
 * way.
 *
 * @param assigned how to read a new value for it, if it can take one
 * @param refilled how to read its elements, if it is a container that can be refilled in place
 */
public record Format1Field(
    String name, TypeName declared, @Nullable SqlType assigned, @Nullable SqlType refilled) {

  public SqlType stored() {
    return refilled != null ? refilled : requireNonNull(assigned);
  }

  /**
   * Returns the first 48 bits of the SHA-256 of the fields' names and types. Checkpoints hold it.
   */
  public static long fingerprint(List<Format1Field> fields) {
    String text =
        fields.stream()
            .map(field -> field.name() + ":" + spell(field.declared(), field.stored()))
            .collect(joining(","));
    return Long.parseLong(Hashing.sha256().hashString(text, UTF_8).toString().substring(0, 12), 16);
  }

  /**
   * Spells a type without what a user may change freely: a package, a struct's name and its fields'
   * order.
   */
  private static String spell(TypeName declared, SqlType type) {
    if (type.struct() != null) {
      return type.fields().stream()
          .map(field -> field.sqlName() + ":" + spell(field.type().javaType(), field.type()))
          .sorted()
          .collect(joining(",", "{", "}"));
    }
    if (type.form() == Form.VARIABLE) {
      return declared.toString();
    }
    String name = JavaNames.erased(declared).toString();
    return (type.form() == Form.ARRAY
            ? "[]"
            : name.startsWith("java.") ? name : name.substring(name.lastIndexOf('.') + 1))
        + (type.parts().isEmpty()
            ? ""
            : type.parts().stream()
                .map(part -> spell(part.javaType(), part))
                .collect(joining(",", "<", ">")));
  }
}
