package io.sparkudf.processor.read;

import io.sparkudf.processor.model.Origin;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.annotation.processing.Messager;
import javax.lang.model.element.Element;
import javax.tools.Diagnostic;
import org.jspecify.annotations.Nullable;

/** Reports each mistake once, on its element. */
public final class Reporter {
  private final Messager messager;
  private final Set<List<Object>> reported = new HashSet<>();
  private int attempts;

  public Reporter(Messager messager) {
    this.messager = messager;
  }

  /** A place to report on; without an element, the compilation as a whole. */
  public Origin at(@Nullable Element element) {
    return (message, details) -> {
      attempts++;
      String text = message.format(details);
      if (!reported.add(Arrays.asList(element, text))) {
        return;
      }
      if (element == null) {
        messager.printMessage(Diagnostic.Kind.ERROR, text);
      } else {
        messager.printMessage(Diagnostic.Kind.ERROR, text, element);
      }
    };
  }

  /** Grows with every mistake, also one that was reported before. */
  public int mistakes() {
    return attempts;
  }
}
