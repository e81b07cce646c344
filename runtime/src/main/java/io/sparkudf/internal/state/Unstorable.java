package io.sparkudf.internal.state;

/** An aggregate's state that would not come back as it is. The message quotes no data. */
final class Unstorable extends RuntimeException {
  static final String USE_ADAPTERS = "Write a @ToSql and a @FromSql adapter for it";

  private static final long serialVersionUID = 1L;
  private static final int MAX_PATH_LENGTH = 200;

  private String path = "";

  /** The problem is a predicate, whose subject is the path to the object. */
  Unstorable(String problem) {
    super(problem, null, false, false);
  }

  static Unstorable holding(Class<?> type, String why) {
    return new Unstorable("holds a " + type.getName() + ", " + why);
  }

  /** Records that the object was reached by a step such as {@code .name} or {@code []}. */
  Unstorable under(String step) {
    path = step + path;
    if (path.length() > MAX_PATH_LENGTH) {
      // The ends say the most, and the outer one is still growing.
      path =
          path.substring(0, MAX_PATH_LENGTH / 4)
              + "..."
              + path.substring(path.length() - MAX_PATH_LENGTH / 2);
    }
    return this;
  }

  String describe() {
    return (path.isEmpty() ? "it " : "the field " + path.substring(1) + " ") + getMessage();
  }
}
