package io.sparkudf.internal.catalyst.expressions;

import io.sparkudf.internal.catalyst.compat.Reflection;
import io.sparkudf.internal.catalyst.compat.Seqs;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.List;
import org.apache.spark.sql.catalyst.analysis.Star;
import org.apache.spark.sql.catalyst.expressions.CreateArray;
import org.apache.spark.sql.catalyst.expressions.Expression;

/**
 * Spark expands a star only among the arguments of a few of its own expressions. So a helper's
 * arguments wait in an {@code array(...)} until it has, and leave before it coerces their types.
 */
final class Stars {
  private static final Constructor<?> ARRAY = Reflection.constructor(CreateArray.class, 1);
  private static final Method CHILDREN = Reflection.method(CreateArray.class, "children", 0);

  private Stars() {}

  static boolean areAmong(List<Expression> arguments) {
    return arguments.stream().anyMatch(Star.class::isInstance);
  }

  static Expression wrap(List<Expression> arguments) {
    return Reflection.invoke(ARRAY, null, Seqs.toScala(arguments));
  }

  static List<Expression> unwrap(Expression array) {
    return Reflection.list(CHILDREN, array);
  }
}
