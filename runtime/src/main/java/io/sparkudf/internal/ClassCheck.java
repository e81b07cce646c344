package io.sparkudf.internal;

import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Compares a class with what generated code assumes of it. Incremental builds recompile a class's
 * users only when its API changes, and these facts are not part of that API.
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
      return new ClassCheck(companion, name, ClassOutline.asCompiled(name, companion));
    } catch (NoClassDefFoundError clientWithoutAsm) {
      return new ClassCheck(companion, name, null);
    }
  }

  /** Fields or abstract accessors, in their order, each as {@link #marked} takes it. */
  public ClassCheck inOrder(String... members) {
    if (outline != null) {
      String previous = null;
      for (String member : members) {
        String own = nameOf(member);
        if (outline.positionOf(own) >= 0) {
          if (previous != null && outline.positionOf(own) < outline.positionOf(previous)) {
            throw changed(own + " now comes before " + previous);
          }
          previous = own;
        }
      }
    }
    return marked(members);
  }

  /** Fields, each with all its marks, as in {@code "id transient @SqlName{value=key}"}. */
  public ClassCheck marked(String... fields) {
    for (String field : fields) {
      String marks = outline == null ? null : outline.marksOf(nameOf(field));
      if (marks != null && !field.equals(nameOf(field) + marks)) {
        throw changed("\"" + field + "\" is now \"" + nameOf(field) + marks + "\"");
      }
    }
    return this;
  }

  /** {@code method} is a name, and a descriptor of the parameters without their packages. */
  public ClassCheck parameters(String method, String... names) {
    List<String> found = outline == null ? Collections.emptyList() : outline.parametersOf(method);
    if (found.size() == names.length && !found.equals(Arrays.asList(names))) {
      throw changed("the parameters " + Arrays.asList(names) + " are now " + found);
    }
    return this;
  }

  /** How many fields an aggregate's state has in this class. */
  public ClassCheck state(int fields) {
    if (outline != null && outline.fieldsOfState() > fields) {
      throw changed("it has a new field, which an aggregate would lose");
    }
    return this;
  }

  private static String nameOf(String member) {
    return member.split(" ", 2)[0];
  }

  private LinkageError changed(String how) {
    return new LinkageError(
        name
            + " has changed since "
            + companion.getName()
            + " was generated: "
            + how
            + ". Rebuild the project from clean; in Gradle, with --rerun-tasks.");
  }
}
