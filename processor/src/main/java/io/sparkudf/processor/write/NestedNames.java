package io.sparkudf.processor.write;

import com.palantir.javapoet.ClassName;
import io.sparkudf.processor.model.Companion;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.function.Predicate;

/** Names the classes inside a companion, apart even on a file system that ignores letter case. */
final class NestedNames {
  private final ClassName companion;
  private final Set<String> taken = new HashSet<>();
  private final Predicate<String> isInUse;

  /** {@code isInUse} tells the simple names that a nested class must not hide. */
  NestedNames(ClassName companion, Predicate<String> isInUse) {
    this.companion = companion;
    this.isInUse = isInUse;
    taken.add(companion.simpleName().toLowerCase(Locale.ROOT));
    taken.add(Companion.PROVIDER.toLowerCase(Locale.ROOT));
  }

  ClassName take(String wanted) {
    return take(wanted, Set.of());
  }

  /** {@code variables} would obscure a class of their name. */
  ClassName take(String wanted, Set<String> variables) {
    String name = wanted;
    for (int i = 2;
        variables.contains(name) || isInUse.test(name) || !taken.add(name.toLowerCase(Locale.ROOT));
        i++) {
      name = wanted + i;
    }
    return companion.nestedClass(name);
  }
}
