package io.sparkudf.processor.model;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.TypeName;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A Java type that has an SQL type.
 *
 * @param parts an optional's content, an array's element, or a map's key and value
 * @param detail what its form needs besides
 * @param refusesNull whether a NULL here means that there is no call
 */
public record SqlType(
    TypeName javaType,
    Family family,
    Form form,
    List<SqlType> parts,
    @Nullable Detail detail,
    boolean refusesNull) {

  public static SqlType leaf(TypeName javaType, Family family, Form form) {
    return new SqlType(javaType, family, form, List.of(), null, javaType.isPrimitive());
  }

  public static SqlType container(TypeName javaType, Family family, Form form, SqlType... parts) {
    return new SqlType(javaType, family, form, List.of(parts), null, false);
  }

  public static SqlType of(TypeName javaType, Struct struct) {
    return new SqlType(javaType, Family.STRUCT, Form.STRUCT, List.of(), struct, false);
  }

  public SqlType with(Detail newDetail) {
    return new SqlType(javaType, family, form, parts, newDetail, refusesNull);
  }

  /**
   * Returns this type as it is where its declaration rules null out. An optional takes NULL even
   * so.
   */
  public SqlType nonNull() {
    return new SqlType(javaType, family, form, parts, detail, !isOptional());
  }

  public @Nullable Struct struct() {
    return detail instanceof Struct struct ? struct : null;
  }

  public Detail.UserDefined userDefined() {
    return (Detail.UserDefined) requireNonNull(detail);
  }

  public Detail.Adapter adapter() {
    return (Detail.Adapter) requireNonNull(detail);
  }

  public Detail.Implementation implementation() {
    return (Detail.Implementation) requireNonNull(detail);
  }

  /** Returns the Java type, with a struct's wildcards replaced by their bounds. */
  public TypeName exactType() {
    return detail instanceof Struct struct ? struct.javaType() : javaType;
  }

  public boolean isOptional() {
    return form == Form.OPTIONAL;
  }

  /** Returns whether SQL sees only its part. */
  public boolean isItsPart() {
    return form == Form.OPTIONAL || form == Form.ADAPTED;
  }

  /** Returns whether the cursors copy it in one piece. */
  public boolean isArrayOfPrimitives() {
    return form == Form.ARRAY
        && part(0).javaType().isPrimitive()
        && part(0).family() != Family.STRING;
  }

  public SqlType part(int index) {
    return parts.get(index);
  }

  public List<Struct.Field> fields() {
    return detail instanceof Struct struct ? struct.fields() : List.of();
  }

  /** Returns its parts, or the types of its fields. */
  public Stream<SqlType> children() {
    return Stream.concat(parts.stream(), fields().stream().map(Struct.Field::type));
  }

  /** Returns how many containers deep it goes. */
  public int depth() {
    if (detail instanceof Struct struct) {
      return struct.depth();
    }
    return parts.stream().mapToInt(part -> part.depth() + (isItsPart() ? 0 : 1)).max().orElse(0);
  }

  /** Returns how many struct fields it has, at every depth. */
  public long fieldCount() {
    return detail instanceof Struct struct
        ? struct.fieldCount()
        : parts.stream().mapToLong(SqlType::fieldCount).sum();
  }

  public boolean contains(Family wanted) {
    return withInnerTypes().anyMatch(type -> type.family == wanted);
  }

  /** Returns this type, and all that it is made of. */
  public Stream<SqlType> withInnerTypes() {
    return Stream.concat(Stream.of(this), children().flatMap(SqlType::withInnerTypes));
  }

  /** Returns a text that is equal for two types exactly if no SQL argument prefers one of them. */
  public String shape() {
    if (detail instanceof Struct struct) {
      return struct.fields().stream()
          .map(field -> field.sqlName().toLowerCase(Locale.ROOT) + ":" + field.type().shape())
          .sorted()
          .collect(joining(",", "{", "}"));
    }
    if (isItsPart()) {
      return part(0).shape();
    }
    if (form == Form.VARIABLE || family == Family.ANY) {
      return "any " + JavaNames.erased(javaType);
    }
    return form == Form.JAVA_ONLY || form == Form.USER_DEFINED
        ? javaType.toString()
        : family + parts.stream().map(SqlType::shape).toList().toString();
  }
}
