package io.sparkudf.processor;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.Set;
import java.util.function.Function;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;

/** Generates {@code p.G1}, {@code p.G2} and so on, each named after its round. */
final class OtherProcessor extends AbstractProcessor {
  private final Function<RoundEnvironment, String> members;
  private int rounds;

  /** {@code members} gives those of a round's class, or null for no class. */
  OtherProcessor(Function<RoundEnvironment, String> members) {
    this.members = members;
  }

  @Override
  public Set<String> getSupportedAnnotationTypes() {
    return Set.of("*");
  }

  @Override
  public SourceVersion getSupportedSourceVersion() {
    return SourceVersion.latest();
  }

  @Override
  public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
    rounds++;
    String text = members.apply(round);
    if (text != null) {
      try (Writer out = processingEnv.getFiler().createSourceFile("p.G" + rounds).openWriter()) {
        out.write("package p; public class G%d { %s }".formatted(rounds, text));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return false;
  }
}
