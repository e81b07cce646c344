package io.sparkudf.processor;

import io.sparkudf.processor.model.Names;
import io.sparkudf.processor.read.Annotations;
import io.sparkudf.processor.read.UdfReader;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;

/** Finds the owners: the classes that have functions. */
final class Owners {

  private Owners() {}

  /** Returns the user's classes among some elements, each followed by those nested in it. */
  static Stream<TypeElement> withNested(Collection<? extends Element> elements) {
    return ElementFilter.typesIn(elements).stream()
        .filter(type -> !isGenerated(type))
        .flatMap(type -> Stream.concat(Stream.of(type), withNested(type.getEnclosedElements())));
  }

  static boolean isGenerated(TypeElement type) {
    return Annotations.has(type, Names.GENERATED);
  }

  /** Returns the annotated class or method that makes a class an owner, if it is one. */
  static Optional<Element> firstFunction(TypeElement type, ProcessingEnvironment environment) {
    List<TypeElement> aggregates = UdfReader.aggregatesOf(type);
    if (!aggregates.isEmpty()) {
      return Optional.of(aggregates.get(0));
    }
    boolean resolves =
        environment.getElementUtils().getTypeElement(Names.SPARK_UDF.canonicalName()) != null;
    return ElementFilter.methodsIn(type.getEnclosedElements()).stream()
        .filter(
            method ->
                resolves
                    ? Annotations.has(method, Names.SPARK_UDF)
                    : ClassPathCheck.hasUnresolvedSparkUdf(method, environment))
        .map(Element.class::cast)
        .findFirst();
  }
}
