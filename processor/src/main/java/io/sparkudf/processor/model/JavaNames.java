package io.sparkudf.processor.model;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.NameAllocator;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeVariableName;
import com.palantir.javapoet.WildcardTypeName;
import java.util.List;
import java.util.Locale;
import java.util.function.IntUnaryOperator;
import javax.lang.model.SourceVersion;

/** Java's names for SQL's. */
public final class JavaNames {
  private JavaNames() {}

  /** Returns {@code firstName} for {@code first_name}, {@code FIRST_NAME} or {@code FirstName}. */
  public static String lowerCamel(String sqlName) {
    StringBuilder name = new StringBuilder();
    for (String word : sqlName.split("_", -1)) {
      String plain =
          word.equals(word.toUpperCase(Locale.ROOT)) ? word.toLowerCase(Locale.ROOT) : word;
      name.append(
          withInitial(plain, name.isEmpty() ? Character::toLowerCase : Character::toUpperCase));
    }
    return name.isEmpty()
        ? "__"
        : NameAllocator.toJavaIdentifier(name.toString())
            + (SourceVersion.isKeyword(name) ? "_" : "");
  }

  public static String upperCamel(String sqlName) {
    return withInitial(lowerCamel(sqlName), Character::toUpperCase);
  }

  private static String withInitial(String word, IntUnaryOperator change) {
    if (word.isEmpty()) {
      return word;
    }
    int initial = word.codePointAt(0);
    return Character.toString(change.applyAsInt(initial))
        + word.substring(Character.charCount(initial));
  }

  /** Returns the type variables that a type is written with. */
  public static List<TypeVariableName> variablesIn(TypeName type) {
    List<TypeName> parts = List.of();
    if (type instanceof TypeVariableName variable) {
      return List.of(variable);
    } else if (type instanceof ArrayTypeName array) {
      parts = List.of(array.componentType());
    } else if (type instanceof ParameterizedTypeName generic) {
      parts = generic.typeArguments();
    } else if (type instanceof WildcardTypeName wildcard) {
      parts = wildcard.lowerBounds().isEmpty() ? wildcard.upperBounds() : wildcard.lowerBounds();
    }
    return parts.stream().flatMap(part -> variablesIn(part).stream()).toList();
  }

  public static TypeName erased(TypeName type) {
    if (type instanceof ArrayTypeName array) {
      return ArrayTypeName.of(erased(array.componentType()));
    }
    if (type instanceof TypeVariableName variable) {
      return variable.bounds().isEmpty() ? ClassName.OBJECT : erased(variable.bounds().get(0));
    }
    return type instanceof ParameterizedTypeName generic ? generic.rawType() : type;
  }

  /**
   * Returns a word for a type, to tell the classes of overloads apart: {@code Long}, {@code
   * StringArray}.
   */
  public static String word(TypeName type) {
    if (type instanceof ArrayTypeName array) {
      return word(array.componentType()) + "Array";
    }
    return withInitial(
        !(type instanceof TypeVariableName) && erased(type) instanceof ClassName name
            ? name.simpleName()
            : type.toString(),
        Character::toUpperCase);
  }
}
