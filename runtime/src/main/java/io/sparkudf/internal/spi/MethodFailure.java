package io.sparkudf.internal.spi;

/**
 * Carries what a user's method, or the object that it returned, has thrown. That tells it from an
 * error in Spark's code or ours, which no {@code try_} form may hide. It never reaches the user.
 */
public final class MethodFailure extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public MethodFailure(Throwable thrown) {
    // It has no stack trace, since a try_ form may meet one on every row.
    super(null, thrown, false, false);
  }

  /** What was thrown, without this carrier. */
  public static Throwable unwrap(Throwable thrown) {
    Throwable carried = thrown instanceof MethodFailure ? thrown.getCause() : null;
    return carried != null ? carried : thrown;
  }
}
