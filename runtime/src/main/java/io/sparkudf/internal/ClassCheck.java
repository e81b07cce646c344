package io.sparkudf.internal;

import io.sparkudf.internal.bind.Misfit;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Refuses a function whose generated code would leak a property or lose a value, because a class
 * has changed under it. Incremental builds recompile a class's users only when its API changes, and
 * these facts are not part of that API. Each method says what the generated code does.
 *
 * <p>Only a contradiction is refused. A member that is gone may just have been renamed by a tool.
 */
public final class ClassCheck {
  private final Class<?> companion;
  private final String name;
  private final @Nullable ClassOutline outline;

  private ClassCheck(Class<?> companion, String name, @Nullable ClassOutline outline) {
    this.companion = companion;
    this.name = name;
    this.outline = outline;
  }

  /** Takes a binary name, since the companion may have no access to a superclass. */
  public static ClassCheck of(Class<?> companion, String name) {
    try {
      return new ClassCheck(companion, name, ClassOutline.of(name, companion));
    } catch (NoClassDefFoundError clientWithoutAsm) {
      return new ClassCheck(companion, name, null);
    }
  }

  public ClassCheck shows(String... fields) {
    for (String field : fields) {
      if (outline != null && outline.isIgnored(field)) {
        throw changed("its field " + field + " is now to be left out");
      }
    }
    return this;
  }

  public ClassCheck leavesOut(String field) {
    if (outline != null && outline.isUnmarked(field)) {
      throw changed("its field " + field + " is no longer to be left out");
    }
    return this;
  }

  public ClassCheck roundsTo(String field, int scale) {
    if (outline != null && outline.scaleOf(field) > scale) {
      throw changed("its field " + field + " now has a scale of more than " + scale);
    }
    return this;
  }

  /** {@code method} is a name, and a descriptor of the parameters without their packages. */
  public ClassCheck passes(String method, String... parameters) {
    List<String> found = outline == null ? Collections.emptyList() : outline.parametersOf(method);
    for (int i = 0; i < parameters.length && found.size() == parameters.length; i++) {
      if (found.contains(parameters[i]) && !found.get(i).equals(parameters[i])) {
        throw changed("the parameters " + Arrays.asList(parameters) + " are now " + found);
      }
    }
    return this;
  }

  private Misfit changed(String how) {
    return new Misfit(
        name
            + " has changed since "
            + companion.getName()
            + " was generated: "
            + how
            + ". Rebuild the project from clean; in Gradle, with --rerun-tasks.");
  }
}
