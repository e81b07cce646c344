package io.sparkudf.processor;

import io.sparkudf.processor.model.Companion;
import io.sparkudf.processor.model.Limits;
import io.sparkudf.processor.model.Message;
import io.sparkudf.processor.read.Languages;
import io.sparkudf.processor.read.NotYetGenerated;
import io.sparkudf.processor.read.Reporter;
import io.sparkudf.processor.write.CompanionWriter;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import javax.lang.model.element.TypeElement;

/** Reads, checks and writes each class that has functions, once the types that they use exist. */
final class WriteCompanions implements Step {
  private final Compilation compilation;
  private final Reporter reporter;
  private final Set<String> deferred = new TreeSet<>();

  WriteCompanions(Compilation compilation) {
    this.compilation = compilation;
    this.reporter = compilation.reporter();
  }

  @Override
  public void process(Round round) {
    for (TypeElement refused : round.refused()) {
      reporter
          .at(refused)
          .report(
              Languages.isJava(refused) ? Message.COMPACT_SOURCE_FILE : Message.NOT_JAVA,
              refused.getQualifiedName());
    }
    round.owners().stream()
        .filter(compilation::hasSource)
        .forEach(owner -> deferred.add(owner.getQualifiedName().toString()));
    if (deferred.size() > Limits.CLASSES_IN_A_REGISTRY) {
      // The registry's processor reports it.
      return;
    }
    List<TypeElement> owners = deferred.stream().map(compilation::type).toList();
    deferred.clear();
    for (TypeElement owner : owners) {
      compilation.guard(owner, () -> writeOrDefer(owner, round.isLast()));
    }
  }

  private void writeOrDefer(TypeElement owner, boolean isLastRound) {
    int mistakesBefore = reporter.mistakes();
    try {
      compilation
          .read(owner, reporter)
          .ifPresent(functions -> write(owner, functions, reporter.mistakes() == mistakesBefore));
    } catch (NotYetGenerated missing) {
      deferred.add(owner.getQualifiedName().toString());
      if (isLastRound) {
        reporter.at(owner).report(Message.UNRESOLVED_TYPE, owner.getSimpleName(), missing.what());
      }
    }
  }

  /**
   * The companion is written also after mistakes, so that the code which uses the companion adds no
   * errors of its own.
   */
  private void write(TypeElement owner, Compilation.Functions functions, boolean isComplete) {
    Companion companion = functions.companion();
    String source =
        new CompanionWriter(companion, functions.udfs(), functions.plans(), compilation::exists)
            .source(functions.assumptions());
    Output output = compilation.output();
    output.writeSource(companion.name(), source, owner);
    Map<String, String> annotationValues =
        compilation.isGradle() ? AnnotationSnapshot.of(functions.consulted()) : Map.of();
    output.writeResource(
        Metadata.pathOf(companion.owner()),
        isComplete ? Metadata.format(companion, annotationValues) : "",
        owner);
    if (compilation.isGradle()) {
      output.writeCopy(companion.name(), source, owner);
    }
  }
}
