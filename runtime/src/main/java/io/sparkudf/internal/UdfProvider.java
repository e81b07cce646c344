package io.sparkudf.internal;

import io.sparkudf.internal.call.UdfMethod;
import java.util.List;

/** The annotated methods of one class. The extension finds each by {@link ServiceLoader}. */
public interface UdfProvider {
  List<UdfMethod> methods();
}
