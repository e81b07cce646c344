package io.sparkudf.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import io.sparkudf.processor.model.JavaNames;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZonedDateTime;
import java.util.Map;

/** The methods of the cursors. Most scalar types share {@code get} and {@code put}. */
final class CursorMethods {
  private static final Map<TypeName, String> OWN_METHODS =
      Map.of(
          ClassName.get(String.class),
          "String",
          ClassName.get(BigDecimal.class),
          "Decimal",
          ClassName.get(LocalDate.class),
          "Date",
          ClassName.get(Instant.class),
          "Instant",
          ClassName.get(ZonedDateTime.class),
          "ZonedTime",
          ClassName.get(OffsetDateTime.class),
          "OffsetTime");

  private CursorMethods() {}

  static CodeBlock get(TypeName scalar, String cursor, Object index) {
    if (isChar(scalar)) {
      return CodeBlock.of(
          scalar.isPrimitive() ? "(char) $L.<$T>get($L)" : "$L.<$T>get($L)",
          cursor,
          scalar.box(),
          index);
    }
    if (scalar.isBoxedPrimitive()) {
      return CodeBlock.of("$T.valueOf($L)", scalar, get(scalar.unbox(), cursor, index));
    }
    String suffix = suffix(scalar);
    return suffix.isEmpty()
        ? getObject(scalar, cursor, index)
        : CodeBlock.of("$L.get$L($L)", cursor, suffix, index);
  }

  static CodeBlock getObject(TypeName type, String cursor, Object index) {
    return CodeBlock.of("$L.<$T>get($L)", cursor, type, index);
  }

  static CodeBlock put(TypeName scalar, String cursor, CodeBlock value) {
    String suffix = isChar(scalar) ? "" : scalar.isBoxedPrimitive() ? "Box" : suffix(scalar);
    return CodeBlock.of("$L.put$L($L)", cursor, suffix, value);
  }

  /** SQL has no type for a {@code char}, so it is converted as text. */
  private static boolean isChar(TypeName scalar) {
    return scalar.box().equals(TypeName.CHAR.box());
  }

  private static String suffix(TypeName scalar) {
    return scalar.isPrimitive() ? JavaNames.word(scalar) : OWN_METHODS.getOrDefault(scalar, "");
  }
}
