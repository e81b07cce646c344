package io.sparkudf.processor;

import io.sparkudf.internal.UdfRuntime;
import io.sparkudf.processor.model.Message;
import io.sparkudf.processor.model.Names;
import io.sparkudf.processor.model.Origin;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;

/** Checks that the class path has what generated code will need. */
final class Dependencies {
  private Dependencies() {}

  /**
   * Reports on {@code origin} if the runtime or Spark is missing, or the runtime is another
   * release.
   */
  static boolean arePresent(Elements elements, Origin origin) {
    TypeElement runtime = elements.getTypeElement(Names.RUNTIME.canonicalName());
    if (runtime == null) {
      origin.report(Message.MISSING_RUNTIME, "io.sparkudf:sparkudf-runtime:" + UdfRuntime.VERSION);
      return false;
    }
    Object version =
        ElementFilter.fieldsIn(runtime.getEnclosedElements()).stream()
            .filter(field -> field.getSimpleName().contentEquals("VERSION"))
            .findFirst()
            .map(VariableElement::getConstantValue)
            .orElse("unknown");
    if (!version.equals(UdfRuntime.VERSION)) {
      origin.report(Message.VERSION_MISMATCH, UdfRuntime.VERSION, version);
      return false;
    }
    if (elements.getTypeElement(Names.COLUMN.canonicalName()) == null) {
      origin.report(Message.MISSING_RUNTIME, "spark-sql 3.5 or later");
      return false;
    }
    return true;
  }
}
