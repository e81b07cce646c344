package io.sparkudf.processor;

import com.google.auto.service.AutoService;
import java.util.List;
import java.util.Set;
import javax.annotation.processing.Processor;

/**
 * Generates a companion for each class that has functions. To Gradle it is <i>isolating</i>: what
 * it writes for a class depends only on that class and on the types that it uses. In any other
 * build it writes the registry too, so that no function is read twice.
 */
@AutoService(Processor.class)
public final class SparkUdfProcessor extends StepProcessor {
  /** The compiler calls this. */
  public SparkUdfProcessor() {}

  /**
   * Returns all, so that the processor runs also when the runtime is missing and our annotations do
   * not resolve, and when the one file being compiled has lost its last annotation.
   */
  @Override
  public Set<String> getSupportedAnnotationTypes() {
    return Set.of("*");
  }

  @Override
  List<Step> steps(Compilation compilation) {
    return compilation.isGradle()
        ? List.of(new RestoreCompanions(compilation), new WriteCompanions(compilation))
        : List.of(new WriteCompanions(compilation), new WriteRegistry(compilation));
  }
}
