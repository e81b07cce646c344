package io.sparkudf.processor;

import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import io.sparkudf.processor.model.Companion;
import io.sparkudf.processor.model.Helper;
import io.sparkudf.processor.model.PythonFunction;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.IntStream;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;

/**
 * A properties file for each owner, with what the registry needs and class files lose: parameter
 * names and Javadoc. An incremental build reads it for the classes that it does not recompile.
 */
final class Metadata {
  /** The extension counts the files here, to tell whether a shaded jar lists all its providers. */
  static final String FOLDER = "META-INF/sparkudf/classes/";

  private static final String ANNOTATIONS = "annotations.";

  private static final String STATEMENTS = "statements";

  private Metadata() {}

  static String pathOf(ClassName owner) {
    return FOLDER + owner.reflectionName();
  }

  static String format(Companion companion, Map<String, String> annotationValues) {
    Properties values = new Properties();
    values.put(STATEMENTS, companion.statements());
    annotationValues.forEach((type, text) -> values.put(ANNOTATIONS + type, text));
    for (int i = 0; i < companion.functions().size(); i++) {
      Companion.Function function = companion.functions().get(i);
      String key = "function." + i;
      values.put(key, String.join(" ", function.sqlNames()));
      values.put(key + ".member", function.member());
    }
    for (int i = 0; i < companion.helpers().size(); i++) {
      Helper helper = companion.helpers().get(i);
      String key = "helper." + i;
      values.put(key, helper.erasure());
      values.put(key + ".sqlName", helper.sqlName());
      values.put(
          key + ".parameters",
          helper.arguments().stream().map(Helper.Argument::name).collect(joining(" ")));
      values.put(key + ".javadoc", helper.javadoc());
      values.put(key + ".public", Boolean.toString(helper.isPublic()));
    }
    for (int i = 0; i < companion.python().size(); i++) {
      PythonFunction function = companion.python().get(i);
      String key = "python." + i;
      values.put(key, function.name());
      values.put(key + ".sqlName", function.sqlName());
      values.put(key + ".member", function.member());
      values.put(key + ".source", function.source());
      values.put(key + ".clash", String.join(" ", function.clashingParameters()));
    }
    return format(values);
  }

  /** Writes properties without the date and the hash order that {@link Properties} writes. */
  private static String format(Properties values) {
    StringWriter text = new StringWriter();
    try {
      values.store(text, null);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString()
        .lines()
        .filter(line -> !line.startsWith("#"))
        .sorted()
        .collect(joining("\n", "", "\n"));
  }

  /**
   * Returns empty if the text is damaged, or does not describe the classes as they are compiled.
   */
  static Optional<Companion> parse(
      String text, ClassName owner, TypeElement compiled, Elements elements) {
    Properties values = new Properties();
    try {
      values.load(new StringReader(text));
    } catch (IOException | IllegalArgumentException damaged) {
      return Optional.empty();
    }
    for (String key : values.stringPropertyNames()) {
      if (key.startsWith(ANNOTATIONS)
          && !AnnotationSnapshot.in(key.substring(ANNOTATIONS.length()), elements)
              .equals(values.getProperty(key))) {
        return Optional.empty();
      }
    }
    List<Companion.Function> functions = new ArrayList<>();
    for (int i = 0; values.containsKey("function." + i); i++) {
      String key = "function." + i;
      functions.add(
          new Companion.Function(words(values, key), values.getProperty(key + ".member", "")));
    }
    Map<String, ExecutableElement> methods = new HashMap<>();
    for (ExecutableElement method : ElementFilter.methodsIn(compiled.getEnclosedElements())) {
      methods.put(Helper.erasure(method.getSimpleName().toString(), typesOf(method)), method);
    }
    List<Helper> helpers = new ArrayList<>();
    for (int i = 0; values.containsKey("helper." + i); i++) {
      ExecutableElement method = methods.get(values.getProperty("helper." + i));
      if (method == null) {
        return Optional.empty();
      }
      helpers.add(helper(values, "helper." + i, method));
    }
    return helpers.isEmpty()
        ? Optional.empty()
        : Optional.of(
            new Companion(
                owner, functions, helpers, python(values), values.getProperty(STATEMENTS, "")));
  }

  private static List<PythonFunction> python(Properties values) {
    List<PythonFunction> functions = new ArrayList<>();
    for (int i = 0; values.containsKey("python." + i); i++) {
      String key = "python." + i;
      functions.add(
          new PythonFunction(
              values.getProperty(key, ""),
              values.getProperty(key + ".sqlName", ""),
              values.getProperty(key + ".member", ""),
              values.getProperty(key + ".source", ""),
              words(values, key + ".clash")));
    }
    return functions;
  }

  private static Helper helper(Properties values, String key, ExecutableElement method) {
    List<String> names = words(values, key + ".parameters");
    List<TypeName> types = typesOf(method);
    return new Helper(
        method.getSimpleName().toString(),
        values.getProperty(key + ".sqlName", ""),
        method.getReturnType().getKind() == TypeKind.VOID,
        IntStream.range(0, types.size())
            .mapToObj(i -> new Helper.Argument(types.get(i), names.get(i)))
            .toList(),
        method.isVarArgs(),
        values.getProperty(key + ".javadoc", ""),
        Boolean.parseBoolean(values.getProperty(key + ".public")));
  }

  private static List<String> words(Properties values, String key) {
    return Splitter.on(' ').omitEmptyStrings().splitToList(values.getProperty(key, ""));
  }

  private static List<TypeName> typesOf(ExecutableElement method) {
    return method.getParameters().stream()
        .map(parameter -> TypeName.get(parameter.asType()))
        .toList();
  }
}
