package io.sparkudf.processor.read;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import io.sparkudf.processor.model.Family;
import io.sparkudf.processor.model.JavaNames;
import io.sparkudf.processor.model.Limits;
import io.sparkudf.processor.model.Message;
import io.sparkudf.processor.model.Names;
import io.sparkudf.processor.model.SqlType;
import io.sparkudf.processor.model.Struct;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Finds the SQL type of Java types, either of arguments or of results. */
final class TypeReader {
  /** Past a limit nothing more is read, so that no type can take long. */
  private static final class TooLarge extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  private record KnownStruct(@Nullable Struct struct, Findings findings) {}

  /** Where a type stands, and the precision and scale that hold there, if any. */
  private record Place(String name, @Nullable CodeBlock decimal, Findings findings) {
    @Nullable SqlType refuse(Message message, Object... details) {
      findings.add(message, name, details);
      return null;
    }
  }

  private static final int MAX_PRECISION = 38;
  private static final int MAX_TYPE_PARTS = 500;
  private static final Pattern NEVER_A_STRUCT =
      Pattern.compile("(java|javax|jdk|scala|org\\.apache\\.spark)\\..*");

  private final Scope scope;
  private final boolean arguments;
  private final Map<TypeName, KnownStruct> structs = new HashMap<>();
  private final Set<TypeName> enclosing = new HashSet<>();

  TypeReader(Scope scope, boolean arguments) {
    this.scope = scope;
    this.arguments = arguments;
  }

  /**
   * The type, or null with findings. Any of {@code annotated} may have a {@code @SqlDecimal} for
   * it.
   */
  @Nullable SqlType read(TypeMirror type, List<? extends Element> annotated, Findings findings) {
    try {
      SqlType read = readMember(type, annotated, "", findings);
      return findings.isEmpty() ? read : null;
    } catch (TooLarge e) {
      enclosing.clear();
      findings.add(
          Message.TYPE_TOO_LARGE,
          "",
          Limits.NESTING,
          Limits.FIELDS_IN_A_STRUCT,
          Limits.FIELDS_IN_A_TYPE);
      return null;
    }
  }

  private @Nullable SqlType readMember(
      TypeMirror type, List<? extends Element> annotated, String place, Findings findings) {
    // A generic record that contains itself can double its type at each level.
    if (Scope.partsOf(type).limit(MAX_TYPE_PARTS).count() == MAX_TYPE_PARTS) {
      throw new TooLarge();
    }
    Element decimalOn =
        annotated.stream()
            .filter(e -> Annotations.has(e, Names.SQL_DECIMAL))
            .findFirst()
            .orElse(null);
    CodeBlock decimal = decimalOn == null ? null : decimal(decimalOn, findings);
    SqlType read = read(type, new Place(place, decimal, findings));
    if (read != null
        && (read.depth() > Limits.NESTING || read.fieldCount() > Limits.FIELDS_IN_A_TYPE)) {
      throw new TooLarge();
    }
    if (read != null && decimalOn != null && !hasOwnDecimal(read)) {
      findings.addOn(decimalOn, Message.MISPLACED_DECIMAL, read.javaType());
    }
    return read;
  }

  private static CodeBlock decimal(Element annotated, Findings findings) {
    Map<String, Object> values = Annotations.valuesOf(annotated, Names.SQL_DECIMAL).orElseThrow();
    int precision = Annotations.get(values, "precision", Integer.class, 0);
    int scale = Annotations.get(values, "scale", Integer.class, 0);
    if (precision < 1 || precision > MAX_PRECISION || scale < 0 || scale > precision) {
      findings.addOn(annotated, Message.BAD_DECIMAL, precision, scale);
    }
    return CodeBlock.of("$L, $L", precision, scale);
  }

  private static boolean hasOwnDecimal(SqlType type) {
    return type.family() == Family.DECIMAL
        || type.parts().stream().anyMatch(TypeReader::hasOwnDecimal);
  }

  private @Nullable SqlType read(TypeMirror written, Place place) {
    TypeMirror type = Scope.bound(written, arguments);
    if (type.getKind() == TypeKind.TYPEVAR || type.getKind() == TypeKind.WILDCARD) {
      return place.refuse(Message.TYPE_VARIABLE, type.toString());
    }
    TypeName name = TypeName.get(type);
    SqlType listed = TypeTable.find(name);
    if (listed != null) {
      if (listed.family() == Family.ANY_STRUCT && !arguments) {
        return place.refuse(Message.ROW_RESULT);
      }
      return listed.family() == Family.DECIMAL && place.decimal() != null
          ? SqlType.leaf(name, Family.DECIMAL, "decimal", place.decimal())
          : listed;
    }
    if (type instanceof ArrayType array) {
      SqlType element = read(array.getComponentType(), place);
      return element == null
          ? null
          : SqlType.container(name, Family.ARRAY, "arrayOf", element)
              .withDetails(classOf(element.javaType()));
    }
    return type instanceof DeclaredType declared
        ? readDeclared(declared, name, place)
        : unsupported(name, place);
  }

  static CodeBlock classOf(TypeName type) {
    return CodeBlock.of("$T.class", JavaNames.erased(type));
  }

  private @Nullable SqlType readDeclared(DeclaredType type, TypeName name, Place place) {
    TypeElement element = (TypeElement) type.asElement();
    String className = element.getQualifiedName().toString();
    if (!scope.canSee(element)) {
      return place.refuse(Message.INACCESSIBLE_TYPE, scope.packageName(), className);
    }
    if (element.getKind() == ElementKind.ENUM) {
      return SqlType.leaf(name, Family.STRING, "enumOf", classOf(name));
    }
    if (name.equals(Names.VECTOR)) {
      return SqlType.leaf(
          name, Family.VECTOR, "userDefined", CodeBlock.of("$T.VectorType()", Names.ML_TYPES));
    }
    String container =
        switch (className) {
          case "java.util.List", "java.util.Collection" -> "listOf";
          case "java.util.Set" -> "setOf";
          case "java.util.Map" -> "mapOf";
          case "java.util.Optional" -> "optionalOf";
          default -> null;
        };
    if (container == null
        && (NEVER_A_STRUCT.matcher(className).matches() || !Members.canBeStruct(element, scope))) {
      return unsupported(name, place);
    }
    if (Scope.isRaw(type)) {
      return place.refuse(Message.RAW_TYPE, className);
    }
    return container != null
        ? readContainer(type, name, container, place)
        : readStruct(type, name, place);
  }

  private static @Nullable SqlType unsupported(TypeName name, Place place) {
    return place.refuse(Message.UNSUPPORTED_TYPE, name, TypeTable.adviceFor(name));
  }

  private @Nullable SqlType readContainer(
      DeclaredType type, TypeName name, String conversion, Place place) {
    SqlType[] parts =
        type.getTypeArguments().stream()
            .map(part -> read(part, place))
            .filter(Objects::nonNull)
            .toArray(SqlType[]::new);
    if (parts.length < type.getTypeArguments().size()) {
      return null;
    }
    SqlType first = parts[0];
    return switch (conversion) {
      case "mapOf" ->
          first.isOptional() || first.contains(Family.MAP)
              ? place.refuse(Message.BAD_MAP_KEY, first.javaType())
              : SqlType.container(name, Family.MAP, conversion, parts);
      case "optionalOf" ->
          first.isOptional()
              ? place.refuse(Message.UNSUPPORTED_TYPE, name, "SQL has one NULL: use one Optional")
              : SqlType.container(name, first.family(), conversion, parts);
      default -> SqlType.container(name, Family.ARRAY, conversion, parts);
    };
  }

  private @Nullable SqlType readStruct(DeclaredType written, TypeName name, Place place) {
    DeclaredType type = scope.withBounds(written, arguments);
    TypeName exact = TypeName.get(type);
    KnownStruct known = structs.get(exact);
    if (known == null) {
      if (!enclosing.add(exact)) {
        return place.refuse(Message.RECURSIVE_TYPE, exact);
      }
      if (enclosing.size() > Limits.NESTING) {
        throw new TooLarge();
      }
      known = readFields(type, exact);
      enclosing.remove(exact);
      structs.put(exact, known);
    }
    place.findings().addAll(known.findings());
    return known.struct() == null ? null : SqlType.of(name, known.struct());
  }

  private KnownStruct readFields(DeclaredType type, TypeName name) {
    Findings findings = new Findings();
    List<Members.Property> properties = new Members(type, scope, findings).properties(arguments);
    if (properties.size() > Limits.FIELDS_IN_A_STRUCT) {
      throw new TooLarge();
    }
    List<Struct.Field> fields = new ArrayList<>();
    for (Members.Property property : properties) {
      String place = type.asElement().getSimpleName() + "." + property.name();
      SqlType fieldType = readMember(property.type(), property.declarations(), place, findings);
      if (fieldType != null) {
        fields.add(
            new Struct.Field(property.sqlName(), fieldType, property.getter(), property.setter()));
      }
    }
    boolean isRecord = type.asElement().getKind() == ElementKind.RECORD;
    return new KnownStruct(
        findings.isEmpty() ? new Struct(name, isRecord, arguments, fields) : null, findings);
  }
}
