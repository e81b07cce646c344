package io.sparkudf.internal.catalyst.aggregates;

import io.sparkudf.internal.catalyst.compat.Seqs;
import org.apache.spark.sql.catalyst.expressions.UserDefinedExpression;
import org.jspecify.annotations.Nullable;

/**
 * What an aggregate function of ours can inherit from an interface. Each repeats the rest, since a
 * default method cannot override one that Spark's classes declare.
 */
interface AggregateNode extends scala.Product, UserDefinedExpression {
  AggregateContent content();

  @Override
  default String name() {
    return content().name();
  }

  @Override
  default int productArity() {
    return 1;
  }

  @Override
  default Object productElement(int index) {
    return Seqs.toScala(content().children);
  }

  @Override
  default boolean canEqual(Object other) {
    return other.getClass() == getClass();
  }

  default boolean isSameCall(@Nullable Object other) {
    return other != null && canEqual(other) && content().equals(((AggregateNode) other).content());
  }
}
