package io.sparkudf.internal.state;

import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/** The name by which any JVM finds an object or a lambda's class again: an origin and a path. */
final class Landmark {
  /** The origin of what a new instance of the aggregate holds. Any other is a class's name. */
  static final String NEW_INSTANCE = "";

  /** The origin of the JDK's singletons and of its comparators. */
  static final String JDK = "java";

  final String origin;

  /** A hash, since the path may have a constant's keys in it. */
  final long path;

  Landmark(String origin, long path) {
    this.origin = origin;
    this.path = path;
  }

  /** One step further, by FNV-1a. A step is a field, or has a text that is the same in any JVM. */
  Landmark then(Object step) {
    String text =
        step instanceof Field
            ? ((Field) step).getName()
            : step instanceof Enum ? ((Enum<?>) step).name() : step.toString();
    long hash = path;
    for (int i = 0; i <= text.length(); i++) {
      hash = (hash ^ (i < text.length() ? text.charAt(i) : 0x10000)) * 0x100000001b3L;
    }
    return new Landmark(origin, hash);
  }

  static Landmark of(String origin) {
    return new Landmark(origin, 0xcbf29ce484222325L);
  }

  void write(Sink sink) {
    sink.text(origin);
    sink.fixed(path, Long.BYTES);
  }

  static Landmark read(Source source) {
    return new Landmark(source.text(), source.fixed(Long.BYTES));
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Landmark
        && path == ((Landmark) other).path
        && origin.equals(((Landmark) other).origin);
  }

  @Override
  public int hashCode() {
    return Long.hashCode(path);
  }
}
