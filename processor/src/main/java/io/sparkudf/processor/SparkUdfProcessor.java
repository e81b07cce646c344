package io.sparkudf.processor;

import com.google.auto.service.AutoService;
import io.sparkudf.processor.model.Message;
import io.sparkudf.processor.model.Names;
import io.sparkudf.processor.read.Annotations;
import io.sparkudf.processor.read.NotYet;
import io.sparkudf.processor.read.Reporter;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** Generates a companion for each class with {@code @SparkUdf} methods, and one registry. */
@AutoService(Processor.class)
public final class SparkUdfProcessor extends AbstractProcessor {
  private final Set<String> sources = new HashSet<>();

  /** The annotated classes that are yet to be written, perhaps waiting for another processor. */
  private final Set<String> waiting = new TreeSet<>();

  private @Nullable Reporter reporter;
  private @Nullable Compilation compilation;

  /** The compiler calls this. */
  public SparkUdfProcessor() {}

  @Override
  public SourceVersion getSupportedSourceVersion() {
    return SourceVersion.latestSupported();
  }

  /** All, so as to run also when the one file being compiled has lost its last annotation. */
  @Override
  public Set<String> getSupportedAnnotationTypes() {
    return Set.of("*");
  }

  @Override
  public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
    List<TypeElement> types = withNested(round.getRootElements()).toList();
    types.forEach(type -> sources.add(type.getQualifiedName().toString()));
    boolean firstRound = compilation == null;
    if (reporter == null || compilation == null) {
      reporter = new Reporter(processingEnv.getMessager());
      compilation =
          new Compilation(
              processingEnv,
              reporter,
              name -> sources.contains(name.topLevelClassName().canonicalName()));
    }
    ElementFilter.packagesIn(round.getRootElements()).forEach(compilation::considerRegistry);
    types.forEach(compilation::considerRegistry);
    for (TypeElement type : types) {
      Optional<ExecutableElement> function = firstFunctionOf(type);
      if (function.isPresent()
          && !Dependencies.arePresent(
              processingEnv.getElementUtils(), reporter.at(function.get()))) {
        return false;
      }
      function.ifPresent(found -> waiting.add(type.getQualifiedName().toString()));
    }
    if (!round.errorRaised()) {
      processWaiting(compilation, reporter, firstRound, round.processingOver());
    }
    return false;
  }

  private void processWaiting(
      Compilation compilation, Reporter reporter, boolean firstRound, boolean lastRound) {
    boolean wrote = false;
    for (String name : List.copyOf(waiting)) {
      TypeElement type = processingEnv.getElementUtils().getTypeElement(name);
      try {
        wrote |= compilation.addClass(type, this::hasSource, firstRound);
        waiting.remove(name);
      } catch (NotYet missing) {
        if (lastRound) {
          reporter.at(type).report(Message.UNRESOLVED_TYPE, type.getSimpleName(), missing.what());
        }
      }
    }
    // Writing brings another round, in which other processors' classes may add functions. What is
    // written in the last round cannot be imported reliably, and a mistake makes the next the last.
    if ((!wrote && waiting.isEmpty()) || lastRound || reporter.mistakes() > 0) {
      compilation.writeRegistry();
    }
  }

  private boolean hasSource(Element member) {
    return member.getEnclosingElement() instanceof TypeElement type
        && sources.contains(type.getQualifiedName().toString());
  }

  private static Stream<TypeElement> withNested(Collection<? extends Element> elements) {
    return ElementFilter.typesIn(elements).stream()
        .filter(type -> !Annotations.has(type, Names.GENERATED))
        .flatMap(type -> Stream.concat(Stream.of(type), withNested(type.getEnclosedElements())));
  }

  private Optional<ExecutableElement> firstFunctionOf(TypeElement type) {
    boolean resolves =
        processingEnv.getElementUtils().getTypeElement(Names.SPARK_UDF.canonicalName()) != null;
    return ElementFilter.methodsIn(type.getEnclosedElements()).stream()
        .filter(
            method ->
                resolves
                    ? Annotations.has(method, Names.SPARK_UDF)
                    : Dependencies.hasUnresolvedSparkUdf(method, processingEnv))
        .findFirst();
  }
}
