package io.sparkudf.internal.direct;

/** Arguments that do not fit an overload, for a reason other than their types. */
final class Misfit extends RuntimeException {
  private static final long serialVersionUID = 1L;

  Misfit(String problem) {
    super(problem, null, false, false);
  }
}
