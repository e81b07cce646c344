package io.sparkudf.internal.catalyst.aggregates;

import io.sparkudf.internal.catalyst.compat.Reflection;
import io.sparkudf.internal.catalyst.compat.Subclass;
import java.lang.reflect.Constructor;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;

/**
 * Lets an expression that reads no column stand where Spark demands a {@link Literal}. The literal
 * acts as that expression, and is serialised as it. Its value is the expression too, which matches
 * no constant that a rule may look for.
 *
 * <p>Nothing plainer will do: Spark casts a default result to {@code Literal}, and folds a real one
 * before any rule of ours could replace it. javac rejects every subclass of {@code Literal}.
 */
final class DeferredLiteral {
  private static final Constructor<?> SUBCLASS =
      new Subclass(DeferredLiteral.class, Reflection.constructor(Literal.class, 2))
          .delegate("eval", "doGenCode", "nullable", "sql", "toString")
          .delegate("foldable", "contextIndependentFoldable")
          .giveDelegate("value")
          .giveDelegate("writeReplace")
          .load();

  private DeferredLiteral() {}

  static Literal of(Expression expression) {
    return Reflection.invoke(SUBCLASS, null, expression, expression.dataType());
  }
}
