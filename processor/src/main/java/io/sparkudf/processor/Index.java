package io.sparkudf.processor;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import io.sparkudf.processor.model.Companion;
import io.sparkudf.processor.model.Helper;
import io.sparkudf.processor.model.Message;
import io.sparkudf.processor.model.Names;
import io.sparkudf.processor.model.Registry;
import io.sparkudf.processor.read.Reporter;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.TreeSet;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;

/**
 * Notes, beside the class files, of what each annotated class gave the registry. A build of a few
 * files makes the registry whole from them; it cannot read the other classes again, since class
 * files have lost their parameter names and Javadoc.
 */
final class Index {
  private static final String ROOT = "META-INF/sparkudf/";
  private static final String CLASSES = ROOT + "classes/";
  private static final String REGISTRY = ROOT + "registry.properties";
  private static final String SERVICES = "META-INF/services/" + Names.PROVIDER.canonicalName();

  private final Output output;
  private final Elements elements;
  private final Reporter reporter;

  Index(Output output, Elements elements, Reporter reporter) {
    this.output = output;
    this.elements = elements;
    this.reporter = reporter;
  }

  void add(Companion companion, Element origin) {
    Properties note = new Properties();
    note.put("package", companion.owner().packageName());
    note.put("class", String.join(".", companion.owner().simpleNames()));
    note.put("sqlNames", String.join(" ", companion.sqlNames()));
    for (int i = 0; i < companion.helpers().size(); i++) {
      Helper helper = companion.helpers().get(i);
      note.put(i + ".method", helper.erasure());
      note.put(i + ".sqlName", helper.sqlName());
      note.put(
          i + ".parameters",
          helper.arguments().stream().map(Helper.Argument::name).collect(joining(" ")));
      note.put(i + ".javadoc", helper.javadoc());
      note.put(i + ".public", Boolean.toString(helper.isPublic()));
    }
    output.writeResource(CLASSES + companion.owner().reflectionName(), format(note), origin);
  }

  /** What an earlier build knew and this one does not see, and whether anything has gone since. */
  record Earlier(List<Companion> companions, boolean anyGone) {}

  /** Forgets the classes that have been deleted, and those that {@code isBeingCompiled}. */
  Earlier readEarlier(Predicate<ClassName> isBeingCompiled) {
    List<Companion> companions = new ArrayList<>();
    boolean anyGone = false;
    for (Map.Entry<String, String> file : output.readResources(CLASSES).entrySet()) {
      Properties note = parse(file.getValue());
      if (!note.containsKey("class")) {
        reporter.at(null).report(Message.REBUILD, file.getKey() + " is damaged");
        continue;
      }
      String[] names = note.getProperty("class").split("\\.", -1);
      ClassName owner =
          ClassName.get(
              note.getProperty("package", ""),
              names[0],
              Arrays.copyOfRange(names, 1, names.length));
      if (isBeingCompiled.test(owner)
          || !output.hasClass(owner)
          || !output.hasClass(owner.topLevelClassName())) {
        output.deleteResource(file.getKey());
        anyGone = true;
      } else {
        readCompanion(owner, note).ifPresent(companions::add);
      }
    }
    return new Earlier(companions, anyGone);
  }

  private Optional<Companion> readCompanion(ClassName owner, Properties note) {
    TypeElement compiled = elements.getTypeElement(Companion.nameFor(owner).canonicalName());
    Map<String, ExecutableElement> methods = new HashMap<>();
    if (compiled != null) {
      ElementFilter.methodsIn(compiled.getEnclosedElements())
          .forEach(
              method ->
                  methods.put(
                      Helper.erasure(method.getSimpleName().toString(), parameterTypes(method)),
                      method));
    }
    List<Helper> helpers = new ArrayList<>();
    for (int i = 0; note.containsKey(i + ".method"); i++) {
      ExecutableElement method = methods.get(note.getProperty(i + ".method"));
      if (method == null) {
        reporter
            .at(null)
            .report(
                Message.REBUILD,
                Companion.nameFor(owner) + " is missing from the class path, or out of date");
        return Optional.empty();
      }
      String[] names = note.getProperty(i + ".parameters", "").split(" ", -1);
      List<TypeName> types = parameterTypes(method);
      helpers.add(
          new Helper(
              method.getSimpleName().toString(),
              note.getProperty(i + ".sqlName", ""),
              method.getReturnType().getKind() == TypeKind.VOID,
              IntStream.range(0, types.size())
                  .mapToObj(p -> new Helper.Argument(types.get(p), names[p]))
                  .toList(),
              method.isVarArgs(),
              note.getProperty(i + ".javadoc", ""),
              Boolean.parseBoolean(note.getProperty(i + ".public"))));
    }
    return Optional.of(
        new Companion(
            owner,
            new TreeSet<>(List.of(note.getProperty("sqlNames", "").split(" ", -1))),
            helpers));
  }

  private static List<TypeName> parameterTypes(ExecutableElement method) {
    return method.getParameters().stream()
        .map(parameter -> TypeName.get(parameter.asType()))
        .toList();
  }

  Optional<Registry> lastRegistry() {
    return Optional.ofNullable(output.readResources(ROOT).get(REGISTRY))
        .map(Index::parse)
        .filter(note -> note.containsKey("class"))
        .map(
            note ->
                new Registry(
                    ClassName.get(note.getProperty("package", ""), note.getProperty("class")),
                    note.getProperty("placedBy", "")));
  }

  void setRegistry(Registry registry, List<Companion> companions) {
    Properties note = new Properties();
    note.put("package", registry.name().packageName());
    note.put("class", registry.name().simpleName());
    note.put("placedBy", registry.placedBy());
    note.put("contents", fingerprint(companions));
    output.writeResource(REGISTRY, format(note));
    output.writeResource(
        SERVICES,
        companions.stream().map(c -> c.provider().reflectionName() + "\n").collect(joining()));
  }

  /**
   * Whether the registry was last written for these classes. The Eclipse compiler keeps the classes
   * of a failed build, so they can be ahead of it though nothing has changed since.
   */
  boolean isRegistryOf(List<Companion> companions) {
    Properties note = parse(output.readResources(ROOT).getOrDefault(REGISTRY, ""));
    return fingerprint(companions).equals(note.getProperty("contents"));
  }

  private static String fingerprint(List<Companion> companions) {
    String helpers =
        companions.stream()
            .flatMap(c -> c.helpers().stream().map(helper -> c.name() + " " + helper.erasure()))
            .collect(joining("\n"));
    return UUID.nameUUIDFromBytes(helpers.getBytes(UTF_8)).toString();
  }

  void removeRegistry() {
    output.deleteResource(REGISTRY);
    output.deleteResource(SERVICES);
  }

  /** Without the date and the hash order that {@link Properties} writes. */
  private static String format(Properties note) {
    StringWriter text = new StringWriter();
    try {
      note.store(text, null);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text.toString()
        .lines()
        .filter(line -> !line.startsWith("#"))
        .sorted()
        .collect(joining("\n", "", "\n"));
  }

  private static Properties parse(String text) {
    Properties note = new Properties();
    try {
      note.load(new StringReader(text));
    } catch (IOException | IllegalArgumentException damaged) {
      note.clear();
    }
    return note;
  }
}
