package io.sparkudf.processor.read;

import static java.util.Objects.requireNonNull;

import com.google.auto.common.MoreTypes;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import io.sparkudf.processor.model.Limits;
import io.sparkudf.processor.model.Message;
import io.sparkudf.processor.model.Names;
import io.sparkudf.processor.model.Origin;
import io.sparkudf.processor.model.Udf;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/** Reads and checks the values of {@code @SparkUdf} and {@code @SparkAggregate}. */
final class OptionsReader {
  private static final Pattern NAME = Pattern.compile("[\\p{L}_][\\p{L}\\p{M}\\p{Nd}_]*");

  /** Words that Spark's parser takes for syntax when a bracket follows. A test asks it for them. */
  private static final Set<String> RESERVED =
      Set.of(
          "all",
          "case",
          "cube",
          "distinct",
          "false",
          "from",
          "having",
          "identifier",
          "join",
          "limit",
          "not",
          "null",
          "offset",
          "qualify",
          "rollup",
          "select",
          "timediff",
          "timestampadd",
          "timestampdiff",
          "true",
          "values",
          "where");

  private static final ClassName HIVE_UDF_TYPE =
      ClassName.get("org.apache.hadoop.hive.ql.udf", "UDFType");

  private OptionsReader() {}

  static Udf.Options read(
      Element annotated, ClassName annotation, String defaultName, Origin origin) {
    AnnotationValues values = Annotations.valuesOf(annotated, annotation).orElseThrow();
    String given = values.get("name", String.class);
    String name = given.isEmpty() ? defaultName : given;
    List<String> aliases = new ArrayList<>();
    Set<String> seen = new HashSet<>(Set.of(name.toLowerCase(Locale.ROOT)));
    for (String alias : values.list("aliases", String.class)) {
      if (seen.add(alias.toLowerCase(Locale.ROOT))) {
        aliases.add(alias);
      }
    }
    boolean isAggregate = annotation.equals(Names.SPARK_AGGREGATE);
    Udf.Options options =
        new Udf.Options(
            name,
            List.copyOf(aliases),
            values.list("order", String.class),
            values.get("skipNulls", Boolean.class),
            isAggregate || values.get("deterministic", Boolean.class),
            !isAggregate && values.get("pure", Boolean.class),
            !isAggregate && values.get("tryVariant", Boolean.class),
            values.isGiven("badRows")
                ? badRowsOf(values).stream().map(TypeName::get).toList()
                : null,
            isAggregate ? 0 : values.get("cacheSize", Integer.class),
            !isAggregate && values.get("shared", Boolean.class));
    checkName(name, origin);
    if (!isAggregate && options.deterministic() && variesInHive(annotated)) {
      origin.report(Message.NONDETERMINISTIC_IN_HIVE);
    }
    if (aliases.size() > Limits.ALIASES) {
      origin.report(
          Message.TOO_MANY_FUNCTIONS, Limits.ALIASES, "aliases of one function", "functions");
    }
    aliases.forEach(alias -> checkName(alias, origin));
    if (options.cacheSize() < 0 || options.cacheSize() > Limits.CACHE_SIZE) {
      origin.report(Message.BAD_CACHE_SIZE, options.cacheSize(), Limits.CACHE_SIZE);
    } else if (options.cacheSize() > 0 && !options.deterministic()) {
      origin.report(Message.CACHE_OF_NONDETERMINISTIC);
    }
    if (options.badRows() != null
        && !options.tryVariant()
        && values.get("batchSize", Integer.class) == 0) {
      origin.report(Message.UNUSED_BAD_ROWS);
    }
    return options;
  }

  static List<TypeMirror> badRowsOf(AnnotationValues values) {
    List<TypeMirror> exceptions = values.list("badRows", TypeMirror.class);
    exceptions.forEach(TypeMirrors::requireResolved);
    return exceptions;
  }

  /**
   * Returns whether a method is a Hive function's, whose class or superclass says that its results
   * vary.
   */
  private static boolean variesInHive(Element method) {
    if (!method.getSimpleName().contentEquals("evaluate")) {
      return false;
    }
    return Stream.iterate(
            requireNonNull(method.getEnclosingElement()).asType(),
            type -> type.getKind() == TypeKind.DECLARED,
            type -> MoreTypes.asTypeElement(type).getSuperclass())
        .flatMap(type -> Annotations.valuesOf(MoreTypes.asElement(type), HIVE_UDF_TYPE).stream())
        .limit(1)
        .anyMatch(
            hive ->
                !hive.get("deterministic", Boolean.class) || hive.get("stateful", Boolean.class));
  }

  private static void checkName(String name, Origin origin) {
    if (name.length() > Limits.NAME_LENGTH || !NAME.matcher(name).matches()) {
      origin.report(Message.BAD_NAME, name, Limits.NAME_LENGTH);
    } else if (RESERVED.contains(name.toLowerCase(Locale.ROOT))) {
      origin.report(Message.RESERVED_NAME, name);
    }
  }
}
