package io.sparkudf.internal.catalyst.expressions;

import static java.util.stream.Collectors.toList;

import io.sparkudf.internal.bind.Binding;
import io.sparkudf.internal.exec.DriverInstances;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.trees.TreePattern;
import org.apache.spark.sql.catalyst.util.GenericArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates a pure call on constants, so that Spark's own rule can fold it. Spark copies a call
 * often, and its copies share this object, so the method runs once for the same values.
 */
final class Folding implements Serializable {
  private static final long serialVersionUID = 1L;

  /** These are bytes, since a literal of 0.0 equals one of -0.0. */
  private transient byte @Nullable [] latestInputs;

  private transient @Nullable Literal latestResult;

  /** A result of hidden constants could show them in the plan. */
  static boolean appliesTo(Binding binding) {
    return binding.callee().signature().isPure() && !binding.callee().constants().areHidden();
  }

  /** Returns null unless all the inputs are constants and the call succeeds. */
  synchronized @Nullable Literal resultOf(Binding binding, List<Expression> inputs) {
    if (!appliesTo(binding) || !inputs.stream().allMatch(Folding::isConstant)) {
      return null;
    }
    try {
      List<Literal> values =
          inputs.stream()
              .map(input -> new Literal(input.eval(null), input.dataType()))
              .collect(toList());
      byte[] bytes = ConstantExpressions.bytesOf(values);
      if (!Arrays.equals(bytes, latestInputs)) {
        latestInputs = bytes;
        latestResult = null;
        latestResult = call(binding, values);
      }
      return latestResult;
    } catch (Throwable failed) {
      // The failure belongs to a row that reaches the call. An executor may also have what the
      // driver lacks, such as a file or a native library.
      return null;
    }
  }

  /** Spark calls the current time foldable, but fixes it anew for each run. */
  private static boolean isConstant(Expression input) {
    return !input.containsPattern(TreePattern.CURRENT_LIKE()) && input.foldable();
  }

  private static @Nullable Literal call(Binding binding, List<Literal> values) {
    try {
      Expression call = new BoundMethodCall(binding, new ArrayList<>(values));
      Object result = call.eval(null);
      // The NULL of a try_ form may stand for a failure.
      return (result == null && binding.callee().isNullOnFailure()) || holdsMinusZero(result)
          ? null
          : new Literal(result, call.dataType());
    } finally {
      DriverInstances.closeThoseOfThisThread();
    }
  }

  /** Spark's rules take a literal of -0.0 for one of 0.0, and put either in the other's place. */
  private static boolean holdsMinusZero(@Nullable Object value) {
    if (value instanceof GenericInternalRow) {
      return Arrays.stream(((GenericInternalRow) value).values()).anyMatch(Folding::holdsMinusZero);
    }
    if (value instanceof GenericArrayData) {
      return Arrays.stream(((GenericArrayData) value).array()).anyMatch(Folding::holdsMinusZero);
    }
    if (value instanceof MapData) {
      return holdsMinusZero(((MapData) value).keyArray())
          || holdsMinusZero(((MapData) value).valueArray());
    }
    return Objects.equals(value, -0.0) || Objects.equals(value, -0.0f);
  }
}
