package io.sparkudf.processor;

import com.google.auto.service.AutoService;
import io.sparkudf.processor.model.Names;
import java.util.List;
import java.util.Set;
import javax.annotation.processing.Processor;

/**
 * Generates, under Gradle alone, what sums up a module: the registry, the service file and the
 * Python module. It is <i>aggregating</i>: every build shows it all annotated classes, most of them
 * as class files.
 */
@AutoService(Processor.class)
public final class UdfRegistryProcessor extends StepProcessor {
  /** The compiler calls this. */
  public UdfRegistryProcessor() {}

  /**
   * Returns only ours. Otherwise Gradle would recompile everything because of a single
   * {@code @Override}.
   */
  @Override
  public Set<String> getSupportedAnnotationTypes() {
    return Gradle.drives(processingEnv)
        ? Set.of(
            Names.SPARK_UDF.canonicalName(),
            Names.SPARK_AGGREGATE.canonicalName(),
            Names.UDF_REGISTRY.canonicalName())
        : Set.of();
  }

  @Override
  List<Step> steps(Compilation compilation) {
    return List.of(new WriteRegistry(compilation));
  }
}
