package io.sparkudf.processor.write;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import io.sparkudf.processor.model.Companion;
import io.sparkudf.processor.model.Helper;
import io.sparkudf.processor.model.JavaNames;
import io.sparkudf.processor.model.Names;
import io.sparkudf.processor.model.Variables;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import javax.lang.model.element.Modifier;

/**
 * Writes the classes that {@code CREATE FUNCTION} takes. A metastore holds their names, so they
 * must not depend on a function's overloads or on other functions, nor change between releases.
 */
final class FunctionClasses {
  /** No helper has an underscore before a letter, so this gives no other function's class. */
  private static final String SUFFIX = "_Udf";

  private static final int BYTES_IN_A_FILE_NAME = 255;

  /** The class of each function that is yet to be written, by its SQL name. */
  private final Map<String, ClassName> unwritten = new LinkedHashMap<>();

  private final MethodSpec prepareCatalog;

  /** Reserves the names of the classes. */
  FunctionClasses(Companion companion, NestedNames names) {
    Variables methods = new Variables();
    companion.helpers().stream().map(Helper::name).distinct().forEach(methods::take);
    prepareCatalog =
        MethodSpec.methodBuilder(methods.take("prepareCatalog"))
            .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
            .addStatement("$T.prepareCatalog()", Names.RUNTIME)
            .build();
    for (Helper helper : companion.helpers()) {
      unwritten.put(helper.sqlName(), nameOf(companion.name(), helper.sqlName()));
    }
    unwritten.values().forEach(names::reserve);
  }

  /**
   * Where the name could hide a class, it always has the suffix, since that class may come later.
   */
  static ClassName nameOf(ClassName companion, String sqlName) {
    String name = JavaNames.upperCamel(sqlName);
    String file = companion.simpleName() + "$" + name + ".class";
    if (file.getBytes(UTF_8).length > BYTES_IN_A_FILE_NAME) {
      return companion.nestedClass(
          "Udf_" + Hashing.farmHashFingerprint64().hashString(name, UTF_8));
    }
    boolean isTaken =
        name.equalsIgnoreCase(companion.simpleName())
            || name.equalsIgnoreCase(Companion.PROVIDER)
            || NestedNames.canHideAClass(companion);
    return companion.nestedClass(isTaken ? name + SUFFIX : name);
  }

  /** Returns the class of a function, if it has this simple name and is yet to be written. */
  Optional<ClassName> find(String sqlName, String simpleName) {
    return Optional.ofNullable(unwritten.get(sqlName))
        .filter(name -> name.simpleName().equals(simpleName));
  }

  /**
   * Starts a public class for a function, which is the one for {@code CREATE FUNCTION} if it has
   * that name.
   */
  TypeSpec.Builder start(String sqlName, ClassName name, CodeBlock staticStatements) {
    TypeSpec.Builder type =
        TypeSpec.classBuilder(name).addModifiers(Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL);
    if (!unwritten.remove(sqlName, name)) {
      return type.addStaticBlock(staticStatements);
    }
    // A call of the companion's method also makes the companion's checks.
    return type.addJavadoc("{@code $L} for {@code CREATE FUNCTION}.\n", sqlName)
        .addAnnotation(
            AnnotationSpec.builder(Names.FUNCTION_CLASS).addMember("value", "$S", sqlName).build())
        .addStaticBlock(
            CodeBlock.builder().addStatement("$N()", prepareCatalog).add(staticStatements).build());
  }

  /** Adds the classes that are no wrappers, and the method that all of them call. */
  void addRestTo(TypeSpec.Builder companion) {
    MethodSpec constructor = MethodSpec.constructorBuilder().addModifiers(Modifier.PRIVATE).build();
    new LinkedHashMap<>(unwritten)
        .forEach(
            (sqlName, name) ->
                companion.addType(
                    start(sqlName, name, CodeBlock.of("")).addMethod(constructor).build()));
    companion.addMethod(prepareCatalog);
  }
}
