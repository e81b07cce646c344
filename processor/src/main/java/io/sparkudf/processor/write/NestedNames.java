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
  private final Predicate<ClassName> exists;

  /** {@code exists} tells the classes that the compilation can see. */
  NestedNames(ClassName companion, Predicate<ClassName> exists) {
    this.companion = companion;
    this.exists = exists;
    taken.add(companion.simpleName().toLowerCase(Locale.ROOT));
    taken.add(Companion.PROVIDER.toLowerCase(Locale.ROOT));
  }

  /**
   * No qualified name could reach a class that a nested class hides, if its package has no name or
   * starts with that of our cursor, as India's domains do.
   */
  static boolean canHideAClass(ClassName companion) {
    return companion.packageName().matches("|in(\\..*)?");
  }

  void reserve(ClassName name) {
    taken.add(name.simpleName().toLowerCase(Locale.ROOT));
  }

  ClassName take(String wanted) {
    return take(wanted, Set.of());
  }

  /** {@code variables} would obscure a class of their name. */
  ClassName take(String wanted, Set<String> variables) {
    String name = wanted;
    for (int i = 2;
        variables.contains(name)
            || (canHideAClass(companion) && exists.test(companion.peerClass(name)))
            || !taken.add(name.toLowerCase(Locale.ROOT));
        i++) {
      name = wanted + i;
    }
    return companion.nestedClass(name);
  }
}
