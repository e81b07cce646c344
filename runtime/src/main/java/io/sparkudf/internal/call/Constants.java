package io.sparkudf.internal.call;

import io.sparkudf.internal.conversion.Values;
import java.io.Serializable;
import java.util.List;

/** The arguments of a function's set-up. Equal constants make equal calls. */
public interface Constants extends Serializable {
  /** A copy of the values, which one instance will own. */
  Values open(Signature signature) throws Throwable;

  /** Each value in a few characters, for a column's name and the plan. */
  List<String> labels();
}
