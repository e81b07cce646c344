package io.sparkudf.processor.model;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.NameAllocator;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import java.util.Locale;
import java.util.function.IntUnaryOperator;
import javax.lang.model.SourceVersion;

/** Java's names for SQL's. */
public final class JavaNames {
  private JavaNames() {}

  /** {@code firstName} for {@code first_name}, {@code FIRST_NAME} or {@code FirstName}. */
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

  public static TypeName erased(TypeName type) {
    if (type instanceof ArrayTypeName array) {
      return ArrayTypeName.of(erased(array.componentType()));
    }
    return type instanceof ParameterizedTypeName generic ? generic.rawType() : type;
  }

  /**
   * A word for a type, to tell the classes of overloads apart: {@code Long}, {@code StringArray}.
   */
  public static String word(TypeName type) {
    if (type instanceof ArrayTypeName array) {
      return word(array.componentType()) + "Array";
    }
    return withInitial(
        erased(type) instanceof ClassName name ? name.simpleName() : type.toString(),
        Character::toUpperCase);
  }
}
